#include "net/sync.hpp"

#include "errors.hpp"
#include "net/replication_manager.hpp"
#include "net/request_record.hpp"
#include "player/while_set.hpp"
#include "project_settings.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

template <auto Field>
void set_field(Sync& sync,
               const std::remove_cvref_t<decltype(std::declval<Sync>().*Field)>& value) {
  sync.*Field = value;
  sync.has_new_viewers = true;
}

template <auto Field>
void bind_field(gd::ClassBinder& binder, const char* name, const char* help,
                const gd::PropertyStyle& style = {}) {
  binder.property<Field, &set_field<Field>>(name, help, style);
}

void set_visibility_for(Sync& sync, std::int64_t peer, bool is_visible) {
  (peer == 0 ? sync.is_public : sync.visibility[peer]) = is_visible;
  sync.has_new_viewers = true;
}

bool get_visibility_for(Sync& sync, std::int64_t peer) {
  return peer == 0 ? sync.is_public : sync.is_visible_to(peer);
}

int checked_priority(std::int64_t priority) {
  if (priority < 1 || priority > Server::max_priority) {
    refuse("a priority must be from 1 to ", Server::max_priority);
  }
  return static_cast<int>(priority);
}

void set_priority(Sync& sync, std::int64_t priority) {
  sync.has_new_viewers |= std::exchange(sync.priority, checked_priority(priority)) != priority;
}

void set_priority_for(Sync& sync, std::int64_t peer, std::int64_t priority) {
  const int checked = checked_priority(priority);
  sync.has_new_viewers |= std::exchange(sync.priorities[peer], checked) != checked;
}

/// In the order of Input::Kind.
constexpr std::array input_kinds{"weight", "speed", "speed_scale", "seek", "parameter", "variable"};

bool is_following(Sync& sync) {
  const std::shared_ptr<PlayerInstance> instance = sync.instance.lock();
  return instance && instance->remote() != nullptr;
}

gd::PackedStringArray get_warnings(Sync& sync) {
  const std::array warning{
      std::string("Put it under a TactusPlayer or beside one, or set Player.")};
  return sync.find_player() ? gd::PackedStringArray() : gd::PackedStringArray(warning);
}

gd::Variant find_player_node(Sync& sync) {
  return sync.find_player();
}

}  // namespace

gd::ObjectId connection_of(const gd::MultiplayerAPI& multiplayer) {
  const gd::MultiplayerPeer peer = multiplayer.get_multiplayer_peer();
  const bool is_connected =
      peer && !peer.is_class("OfflineMultiplayerPeer") &&
      peer.get_connection_status() == gd::MultiplayerPeer::ConnectionStatus::connected;
  return is_connected ? peer.id() : gd::ObjectId();
}

void stop_throttling(const gd::MultiplayerAPI& multiplayer, std::int64_t peer) {
  constexpr int usual_interval_ms = 5000;
  constexpr int full_scale = 32;
  const gd::MultiplayerPeer connection = multiplayer.get_multiplayer_peer();
  if (connection && connection.is_class("ENetMultiplayerPeer")) {
    if (const auto link = connection.call("get_peer", peer).as<gd::Object>()) {
      link.call("throttle_configure", usual_interval_ms, full_scale, 0);
    }
  }
}

void allow_remote_calls(const gd::Node& node, const char* method, bool is_reliable) {
  // The engine's RPC_MODE_ANY_PEER, and TRANSFER_MODE_RELIABLE or UNRELIABLE.
  const gd::Dictionary config{{"rpc_mode", 1}, {"transfer_mode", is_reliable ? 2 : 0}};
  node.rpc_config(method, config);
}

void Sync::on_notification(int what) {
  if (what == gd::Node::notification_enter_tree && !is_in_editor()) {
    allow_remote_calls(self(), "_announce", true);
    allow_remote_calls(self(), "_welcome", true);

    // The manager's parent may be busy adding its children.
    self().call_deferred("_join_manager");
  } else if (what == gd::Node::notification_exit_tree) {
    if (const gd::Instance<ReplicationManager> manager(std::exchange(manager_, {})); manager) {
      manager->remove(*this);
    }
  }
}

void Sync::join_manager() {
  if (self().is_inside_tree() && !gd::Object(manager_)) {
    const gd::Instance<ReplicationManager> manager = ReplicationManager::of(self());
    manager_ = manager.id();
    manager->add(*this);
    // The game may have given its branch another MultiplayerAPI since it entered the tree.
    if (const gd::Instance<Player> player = find_player()) {
      player->on_new_path();
    }
  }
}

std::int64_t Sync::get_checksum() const {
  const gd::Instance<ReplicationManager> manager(manager_);
  const Role* role = manager ? manager->role() : nullptr;
  return role != nullptr && id ? static_cast<std::int64_t>(role->checksum(*id).value_or(0)) : 0;
}

gd::Instance<Player> Sync::find_player() const {
  using Found = gd::Instance<Player>;
  if (!player_path.text().empty()) {
    return self().get_node_or_null(player_path).as<Found>();
  }
  const gd::Node parent = self().get_parent();
  auto found = parent.as<Found>();
  for (std::int64_t child = 0; parent && !found && child < parent.get_child_count(false); ++child) {
    found = parent.get_child(child).as<Found>();
  }
  return found;
}

gd::Node3D Sync::find_moved_node() const {
  return self().get_node_or_null(moved_path).as<gd::Node3D>();
}

bool Sync::is_visible_to(std::int64_t peer) const {
  const auto own = visibility.find(peer);
  return own != visibility.end() ? own->second : is_public;
}

void Sync::complain(const std::string& cause) {
  if (std::exchange(complaint_, cause) != cause && !is_freed()) {
    gd::print_error(words(describe(), ": ", cause));
  }
}

int Sync::priority_for(std::int64_t peer) const {
  const auto own = priorities.find(peer);
  return own != priorities.end() ? own->second : static_cast<int>(priority);
}

bool Sync::approves(const Request& request) {
  const WhileSet asking(request_, &request);
  is_approved_ = false;
  self().emit_signal("prediction_requested", std::int64_t{request.client},
                     gd::StringName(std::string(request.controller)),
                     gd::StringName(std::string(animation_in(request.command))));
  return is_approved_;
}

gd::Dictionary Sync::get_request() const {
  if (request_ == nullptr) {
    refuse("there is a request only while prediction_requested is being emitted");
  }
  return record_of(*request_);
}

bool Sync::allows(const Input& input) {
  const WhileSet asking(input_, &input);
  std::array<Fixed, 4> values{};
  std::ranges::copy(input.values, values.begin());
  is_approved_ = true;
  self().emit_signal(
      "input_received", std::int64_t{input.client},
      gd::StringName(input_kinds[static_cast<std::size_t>(input.kind)]),
      gd::StringName(std::string(input.name)),
      ParameterNumbers{{values[0], values[1], values[2]}, input.values.size(), values[3]}
          .to_variant());
  return is_approved_;
}

void Sync::limit_input(const gd::Variant& value) {
  const ParameterNumbers numbers = ParameterNumbers::of(value);
  if (input_ == nullptr || numbers.size != input_->values.size()) {
    refuse("call it while input_received is being emitted, with a value of the same type");
  }
  const std::array values{numbers.values.x, numbers.values.y, numbers.values.z, numbers.w};
  std::copy_n(values.begin(), numbers.size, input_->values.begin());
}

void Sync::refuse_input() {
  if (input_ == nullptr) {
    refuse("there is an input only while input_received is being emitted");
  }
  is_approved_ = false;
}

Tick Sync::get_input_tick() const {
  if (input_ == nullptr) {
    refuse("an input has a tick only while input_received is being emitted");
  }
  return input_->tick;
}

void Sync::report(std::span<const Correction> corrections, std::uint64_t events_lost) {
  for (const Correction& correction : corrections) {
    if (!is_freed()) {
      const std::string_view name =
          correction.controller.empty() ? correction.parameter : correction.controller;
      self().emit_signal("prediction_corrected", gd::StringName(std::string(name)),
                         correction.is_refusal, to_engine(correction.motion.position),
                         to_engine(correction.motion.rotation));
    }
  }
  if (events_lost == 0 || is_freed()) {
    return;
  }
  if (self().call("get_signal_connection_list", "events_lost").as<gd::Array>().items().empty()) {
    gd::print_error(words(describe(), ": this client has fallen too far behind, and has lost ",
                          events_lost, " events; connect events_lost to handle that"));
  }
  self().emit_signal("events_lost", static_cast<std::int64_t>(events_lost));
}

void Sync::forget_peers() {
  if (const std::shared_ptr<PlayerInstance> held = std::exchange(instance, {}).lock()) {
    held->follow(nullptr);
    held->replication = {};
  }
  id.reset();
  is_welcomed = false;
  peers.clear();
}

std::optional<std::uint64_t> Sync::own_hash() const {
  const std::shared_ptr<PlayerInstance> held = instance.lock();
  return held ? std::optional(held->compiled()->library().simulation_hash()) : std::nullopt;
}

void Sync::welcome(std::int64_t peer) {
  if (const std::optional<std::uint64_t> hash = own_hash(); hash && id) {
    self().rpc_id(peer, "_welcome", std::int64_t{*id}, static_cast<std::int64_t>(*hash));
  }
}

void Sync::take_announcement(std::int64_t hash) {
  const gd::MultiplayerAPI multiplayer = self().get_multiplayer();
  if (multiplayer.is_server() && id && own_hash()) {
    const std::int64_t peer = multiplayer.get_remote_sender_id();
    peers[peer] = static_cast<std::uint64_t>(hash);
    has_new_viewers = true;
    welcome(peer);
  }
}

void Sync::take_welcome(std::int64_t given_id, std::int64_t hash) {
  if (self().get_multiplayer().get_remote_sender_id() != server_peer || !own_hash()) {
    return;
  }
  is_welcomed = own_hash() == static_cast<std::uint64_t>(hash);
  if (is_welcomed) {
    id = static_cast<NetId>(given_id);
  } else {
    complain("the server's player has other animations, masks or state machines; share one bake");
  }
}

void Sync::bind() {
  auto binder = gd::ClassBinder::add<Sync>(
      "Replicates a [TactusPlayer] from the server to its clients.",
      "Put it under the player or beside it, in a scene that every peer has at the same path, as "
      "for a [MultiplayerSynchronizer]. Give the player commands on the server. Only those are "
      "sent, and each client works out the same pose from a shared clock.\n"
      "On a client the player ignores commands, except for the controllers in the project settings "
      "[code]tactus/network/client_controllers[/code] and "
      "[code]tactus/network/predicted_controllers[/code]. Only this node's multiplayer authority "
      "may predict.");
  bind_field<&Sync::player_path>(
      binder, "player", "The player. If empty, it is the parent, or else the parent's first one.",
      {gd::PropertyStyle::Hint::node_types, Player::class_name});
  bind_field<&Sync::moved_path>(
      binder, "moved_node",
      "The node that carries the model, such as the character's body. If it is set, the server "
      "sends where the model is along with its animation, and clients move this node to suit. Hit "
      "queries then find the model exactly where a client drew it. The owner moves its own.",
      {gd::PropertyStyle::Hint::node_types, "Node3D"});
  bind_field<&Sync::is_public>(
      binder, "public_visibility",
      "Whether it is sent to peers that have no visibility of their own.",
      {.getter = "is_visibility_public", .setter = "set_visibility_public"});
  binder.property<&Sync::priority, &set_priority>(
      "priority",
      "When a client's link cannot carry everything, it is updated in proportion to this, from 1 "
      "to 1000. A client's own players come first in any case.");
  bind_field<&Sync::server_methods>(
      binder, "server_methods",
      "The methods that keys call only on the server. Their reset functions go with them.");
  bind_field<&Sync::client_methods>(binder, "client_methods",
                                    "The methods that keys do not call on a dedicated server.");
  binder.method<&set_visibility_for>("set_visibility_for", {"peer", "visible"},
                                     "On the server, puts it in or out of a peer's range. Peer 0 "
                                     "sets [member public_visibility].");
  binder.method<&get_visibility_for>("get_visibility_for", {"peer"},
                                     "Returns whether it is in a peer's range.");
  binder.method<&set_priority_for>(
      "set_priority_for", {"peer", "priority"},
      "On the server, gives it another [member priority] for one peer.");
  binder.method<&is_following>("is_following", {},
                               "Returns whether the player is showing what a server has sent.");
  binder.method<&Sync::get_checksum>(
      "get_checksum", {},
      "Returns a hash of the player's replicated state, or 0 if there is none. A client has the "
      "server's for the same tick, once that tick's changes have come. Call it after the physics "
      "frame, or with a [member Node.process_physics_priority] above the [TactusSyncHub]'s.");
  binder.method<&Sync::approve>("approve", {},
                                "In [signal prediction_requested], lets the command through.");
  binder.signal<std::int64_t, std::string, std::string>(
      "prediction_requested", {"peer", "controller", "anim_name"},
      "Emitted on the server when the owner has given a predicted controller a command. It is "
      "refused unless a handler calls [method approve]. The name is empty unless it is a play or a "
      "queue. Call [method get_request] for the rest, such as its speed.");
  binder.method<&Sync::get_request>(
      "get_request", {},
      "In [signal prediction_requested], returns all that is being asked. It always has "
      "[code]kind[/code], [code]animation[/code], [code]speed[/code] and [code]tick[/code]. A play "
      "also has its [code]start[/code], section, fades and loop mode. A speed is fixed-point, and "
      "times are ticks.");
  binder.signal<std::int64_t, std::string, std::string, gd::Variant>(
      "input_received", {"peer", "kind", "name", "value"},
      "Emitted on the server for each value that the owner sets, as a float or a vector that is "
      "already in its declared range. The kind is [code]weight[/code], [code]speed[/code], "
      "[code]speed_scale[/code], [code]seek[/code], [code]parameter[/code] or "
      "[code]variable[/code]. Speeds and seeks then go on to [signal prediction_requested].");
  binder.method<&Sync::limit_input>("limit_input", {"value"},
                                    "In [signal input_received], uses another value.");
  binder.method<&Sync::refuse_input>("refuse_input", {}, "In [signal input_received], refuses it.");
  binder.method<&Sync::get_input_tick>(
      "get_input_tick", {},
      "In [signal input_received], returns the tick that the owner was showing when it set the "
      "value. [method TactusPlayer.get_tick] less this is how many ticks ago to give [method "
      "TactusPlayer.swing], for an attack that the input starts.");
  binder.signal<std::string, bool, gd::Vector3, gd::Quaternion>(
      "prediction_corrected", {"name", "refused", "position", "rotation"},
      "Emitted on the owner when the server has not followed what it predicted for a controller or "
      "a parameter. The position and the rotation take back the root motion that the server did "
      "not make: apply them as you do [method TactusPlayer.get_root_motion_position].");
  binder.signal<std::int64_t>(
      "events_lost", {"count"},
      "Emitted on a client that has fallen so far behind that it will never get some of the "
      "player's method keys and signals. If nothing is connected, that is an error.");
  binder.override<&get_warnings>("_get_configuration_warnings");
  binder.method<&find_player_node>("_find_player", {}, "");
  binder.method<&Sync::join_manager>("_join_manager", {}, "");
  binder.method<&Sync::take_announcement>("_announce", {"hash"}, "");
  binder.method<&Sync::take_welcome>("_welcome", {"id", "hash"}, "");
}

}  // namespace tactus::godot
