#include "net/sync.hpp"

#include "errors.hpp"
#include "net/replication_manager.hpp"
#include "project_settings.hpp"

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

bool is_following(Sync& sync) {
  const std::shared_ptr<PlayerInstance> instance = sync.instance.lock();
  return instance && instance->remote() != nullptr;
}

gd::PackedStringArray get_warnings(Sync& sync) {
  const std::array warning{
      std::string("Put it under a TactusPlayer or beside one, or set Player.")};
  return sync.find_player() ? gd::PackedStringArray() : gd::PackedStringArray(warning);
}

}  // namespace

gd::ObjectId connection_of(const gd::MultiplayerAPI& multiplayer) {
  const gd::MultiplayerPeer peer = multiplayer.get_multiplayer_peer();
  const bool is_connected =
      peer && !peer.is_class("OfflineMultiplayerPeer") &&
      peer.get_connection_status() == gd::MultiplayerPeer::ConnectionStatus::connected;
  return is_connected ? peer.id() : gd::ObjectId();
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

bool Sync::is_visible_to(std::int64_t peer) const {
  const auto own = visibility.find(peer);
  return own != visibility.end() ? own->second : is_public;
}

void Sync::complain(const std::string& cause) {
  if (std::exchange(complaint_, cause) != cause && !is_freed()) {
    gd::print_error(words(describe(), ": ", cause));
  }
}

bool Sync::approves(std::int64_t peer, std::string_view controller, std::string_view animation) {
  is_approved_ = false;
  self().emit_signal("prediction_requested", peer, gd::StringName(std::string(controller)),
                     gd::StringName(std::string(animation)));
  return is_approved_;
}

void Sync::forget_peers() {
  if (const std::shared_ptr<PlayerInstance> held = std::exchange(instance, {}).lock()) {
    held->follow(nullptr);
  }
  id.reset();
  peers.clear();
}

std::optional<std::uint64_t> Sync::own_hash() const {
  const std::shared_ptr<PlayerInstance> held = instance.lock();
  return held ? std::optional(held->compiled()->library().simulation_hash()) : std::nullopt;
}

void Sync::take_announcement(std::int64_t hash) {
  const gd::MultiplayerAPI multiplayer = self().get_multiplayer();
  if (multiplayer.is_server() && id && own_hash()) {
    const std::int64_t peer = multiplayer.get_remote_sender_id();
    peers[peer] = static_cast<std::uint64_t>(hash);
    has_new_viewers = true;
    self().rpc_id(peer, "_welcome", std::int64_t{*id}, static_cast<std::int64_t>(*own_hash()));
  }
}

void Sync::take_welcome(std::int64_t given_id, std::int64_t hash) {
  if (self().get_multiplayer().get_remote_sender_id() != server_peer || !own_hash()) {
    return;
  }
  if (own_hash() == static_cast<std::uint64_t>(hash)) {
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
  bind_field<&Sync::is_public>(
      binder, "public_visibility",
      "Whether it is sent to peers that have no visibility of their own.",
      {.getter = "is_visibility_public", .setter = "set_visibility_public"});
  bind_field<&Sync::server_methods>(binder, "server_methods",
                                    "The methods that keys call only on the server.");
  bind_field<&Sync::client_methods>(binder, "client_methods",
                                    "The methods that keys do not call on a dedicated server.");
  binder.method<&set_visibility_for>("set_visibility_for", {"peer", "visible"},
                                     "On the server, puts it in or out of a peer's range. Peer 0 "
                                     "sets [member public_visibility].");
  binder.method<&get_visibility_for>("get_visibility_for", {"peer"},
                                     "Returns whether it is in a peer's range.");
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
      "queue.");
  binder.override<&get_warnings>("_get_configuration_warnings");
  binder.method<&Sync::join_manager>("_join_manager", {}, "");
  binder.method<&Sync::take_announcement>("_announce", {"hash"}, "");
  binder.method<&Sync::take_welcome>("_welcome", {"id", "hash"}, "");
}

}  // namespace tactus::godot
