#include "net/hub.hpp"

#include "errors.hpp"

namespace tactus::godot {
namespace {

/// The engine's PROCESS_MODE_ALWAYS. The link must outlast a pause.
constexpr std::int64_t always = 3;

}  // namespace

gd::Instance<Hub> Hub::find(const gd::Node& node) {
  const gd::Node root = multiplayer_root(node);
  return (root ? root.get_node_or_null(gd::NodePath(class_name)) : root).as<gd::Instance<Hub>>();
}

gd::Instance<Hub> Hub::of(const gd::Node& node) {
  if (auto hub = find(node)) {
    return hub;
  }
  auto hub = gd::construct<gd::Instance<Hub>>();
  hub.set("name", class_name);
  hub.set("process_physics_priority", physics_priority);
  hub.set("process_mode", always);
  allow_remote_calls(hub, "_packet", false);

  // As an internal node, so that a game that lists the root's children does not meet it.
  multiplayer_root(node).call("add_child", hub, false, 2);
  hub.set_physics_process_internal(true);
  return hub;
}

void Hub::on_notification(int what) {
  if (what == gd::Node::notification_internal_physics_process) {
    tick();
  }
}

void Hub::add(Sync& sync) {
  syncs_.push_back(sync.self().id());
}

void Hub::remove(Sync& sync) {
  std::erase(syncs_, sync.self().id());
  if (role_) {
    role_->remove(sync);
  }
  sync.forget_peers();
}

void Hub::choose_role() {
  const gd::MultiplayerAPI multiplayer = self().get_multiplayer();
  const gd::MultiplayerPeer peer = multiplayer.get_multiplayer_peer();
  const bool is_connected =
      peer && !peer.is_class("OfflineMultiplayerPeer") &&
      peer.get_connection_status() == gd::MultiplayerPeer::ConnectionStatus::connected;
  const gd::ObjectId connection = is_connected ? peer.id() : gd::ObjectId();
  if (std::exchange(connection_, connection) == connection) {
    return;
  }
  role_.reset();
  for (const gd::ObjectId id : syncs_) {
    gd::Instance<Sync>(id)->forget_peers();
  }
  if (is_connected) {
    role_ = multiplayer.is_server() ? make_server_role(*this) : make_client_role(*this);
  }
}

std::optional<Role::Member> Hub::prepare(Sync& sync, bool is_server) const {
  const gd::Instance<Player> player = sync.find_player();
  if (!player) {
    sync.complain("it has no TactusPlayer; put it under one or beside one, or set its player");
    return std::nullopt;
  }
  static const bool is_dedicated = gd::OS::singleton().has_feature("dedicated_server");
  const gd::PackedStringArray& others = is_server ? sync.client_methods : sync.server_methods;
  const std::vector<std::string> unheard =
      is_server && !is_dedicated ? std::vector<std::string>() : others.items();
  player->settings.unheard_methods = {unheard.begin(), unheard.end()};
  std::shared_ptr<Session> session = player->present_session();
  return session ? std::optional<Role::Member>({sync.self().id(), player.id(), std::move(session)})
                 : std::nullopt;
}

void Hub::tick() {
  choose_role();
  if (const std::shared_ptr<Role> role = role_) {
    const bool is_server = self().get_multiplayer().is_server();
    std::vector<Role::Member> members;
    for (const gd::ObjectId id : syncs_) {
      Sync& sync = *gd::Instance<Sync>(id);
      if (std::optional<Role::Member> member = prepare(sync, is_server)) {
        members.push_back(std::move(*member));
      } else {
        role->remove(sync);
        sync.forget_peers();
      }
    }
    role->is_paused = is_paused_;
    role->tick(members);
  }
}

void Hub::take_packet(const gd::PackedByteArray& packet) {
  if (role_) {
    role_->receive(self().get_multiplayer().get_remote_sender_id(), packet.items());
  }
}

gd::Dictionary Hub::get_traffic() const {
  const Traffic traffic = role_ ? role_->traffic() : Traffic();
  gd::Dictionary counts;
  for (const auto& [name, count] : {std::pair("packets_sent", traffic.packets_sent),
                                    {"bytes_sent", traffic.bytes_sent},
                                    {"packets_received", traffic.packets_received},
                                    {"malformed_packets", traffic.malformed_packets},
                                    {"resyncs", traffic.resyncs}}) {
    counts.set(name, static_cast<std::int64_t>(count));
  }
  return counts;
}

void Hub::bind() {
  auto binder = gd::ClassBinder::add<Hub>(
      "Carries the packets of every [TactusSync].",
      "The first [TactusSync] adds one to the root of its [MultiplayerAPI], usually as "
      "[code]/root/TactusSyncHub[/code].");
  binder.property<&Hub::is_paused, &Hub::set_paused>(
      "paused",
      "On a client, holds the clock of its players and replicated crowds. The server and the link "
      "go on, and afterwards it jumps to the present.",
      {.getter = "is_paused"});
  binder.method<&Hub::get_traffic>(
      "get_traffic", {},
      "Returns this connection's [code]packets_sent[/code], [code]bytes_sent[/code], "
      "[code]packets_received[/code], [code]malformed_packets[/code] and [code]resyncs[/code].");
  binder.method<&Hub::take_packet>("_packet", {"packet"}, "");
}

}  // namespace tactus::godot
