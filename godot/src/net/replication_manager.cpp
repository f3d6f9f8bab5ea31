#include "net/replication_manager.hpp"

#include "debug/recorder.hpp"
#include "tactus/math/real.hpp"

namespace tactus::godot {
namespace {

/// The engine's PROCESS_MODE_ALWAYS. The link must outlast a pause.
constexpr std::int64_t always = 3;

}  // namespace

gd::Instance<ReplicationManager> ReplicationManager::find(const gd::Node& node) {
  const gd::Node root = multiplayer_root(node);
  return (root ? root.get_node_or_null(gd::NodePath(class_name)) : root)
      .as<gd::Instance<ReplicationManager>>();
}

gd::Instance<ReplicationManager> ReplicationManager::of(const gd::Node& node) {
  if (auto manager = find(node)) {
    return manager;
  }
  auto manager = gd::construct<gd::Instance<ReplicationManager>>();
  manager.set("name", class_name);
  manager.set("process_physics_priority", physics_priority);
  manager.set("process_mode", always);
  allow_remote_calls(manager, "_packet", false);

  // As an internal node, so that a game that lists the root's children does not meet it.
  add_hidden_child(multiplayer_root(node), manager);
  manager.set_physics_process_internal(true);
  return manager;
}

void ReplicationManager::on_notification(int what) {
  if (what == gd::Node::notification_internal_physics_process) {
    tick();
  }
}

void ReplicationManager::add(Sync& sync) {
  syncs_.push_back(sync.self().id());
}

void ReplicationManager::remove(Sync& sync) {
  std::erase(syncs_, sync.self().id());
  if (role_) {
    role_->remove(sync);
  }
  sync.forget_peers();
}

void ReplicationManager::choose_role() {
  const gd::MultiplayerAPI multiplayer = self().get_multiplayer();
  const gd::ObjectId connection = connection_of(multiplayer);
  if (std::exchange(connection_, connection) == connection) {
    return;
  }
  if (const std::shared_ptr<Role> ended = std::exchange(role_, nullptr)) {
    ended->close();
  }
  if (is_freed()) {
    return;
  }
  for (const gd::ObjectId id : syncs_) {
    gd::Instance<Sync>(id)->forget_peers();
  }
  if (connection != gd::ObjectId()) {
    role_ = multiplayer.is_server() ? make_server_role(*this) : make_client_role(*this);
  }
}

std::optional<Role::Member> ReplicationManager::prepare(Sync& sync, bool is_server) const {
  const gd::Instance<Player> player = sync.find_player();
  if (!player) {
    sync.complain("it has no TactusPlayer; put it under one or beside one, or set its player");
    return std::nullopt;
  }
  static const bool is_dedicated = gd::OS::singleton().has_feature("dedicated_server");
  const gd::PackedStringArray& others = is_server ? sync.client_methods : sync.server_methods;
  const std::vector<std::string> skipped =
      is_server && !is_dedicated ? std::vector<std::string>() : others.items();
  player->settings.skipped_methods = {skipped.begin(), skipped.end()};
  std::shared_ptr<PlayerInstance> instance = player->present_instance();
  return instance
             ? std::optional<Role::Member>({sync.self().id(), player.id(), std::move(instance)})
             : std::nullopt;
}

void ReplicationManager::tick() {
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
    if (Recorder* recorder = Recorder::active()) {
      recorder->bytes_received.try_emplace(self().id());
      for (const Role::Member& member : members) {
        recorder->players[member.player].link = self().id();
      }
    }
    role->is_paused = is_paused_;
    role->tick(members);
  }
}

void ReplicationManager::take_packet(const gd::PackedByteArray& packet) {
  if (Recorder* recorder = Recorder::active()) {
    recorder->bytes_received[self().id()] += packet.items().size();
  }
  if (role_) {
    role_->receive(self().get_multiplayer().get_remote_sender_id(), packet.items());
  }
}

gd::Dictionary ReplicationManager::get_traffic() const {
  const Traffic traffic = role_ ? role_->traffic() : Traffic();
  gd::Dictionary counts;
  for (const auto& [name, count] : {std::pair("packets_sent", traffic.packets_sent),
                                    {"bytes_sent", traffic.bytes_sent},
                                    {"packets_received", traffic.packets_received},
                                    {"malformed_packets", traffic.malformed_packets},
                                    {"resyncs", traffic.resyncs},
                                    {"events_lost", traffic.events_lost}}) {
    counts.set(name, static_cast<std::int64_t>(count));
  }
  return counts;
}

double ReplicationManager::get_delay() const {
  return role_ ? to_double(role_->delay()) : 0;
}

void ReplicationManager::bind() {
  auto binder = gd::ClassBinder::add<ReplicationManager>(
      "Carries the packets of every [TactusSync].",
      "The first [TactusSync] adds one to the root of its [MultiplayerAPI], usually as "
      "[code]/root/TactusSyncHub[/code].");
  binder.property<&ReplicationManager::is_paused, &ReplicationManager::set_paused>(
      "paused",
      "On a client, holds the clock of its players and replicated crowds. The server and the link "
      "go on, and afterwards it jumps to the present.",
      {.getter = "is_paused"});
  binder.method<&ReplicationManager::get_traffic>(
      "get_traffic", {},
      "Returns this connection's [code]packets_sent[/code], [code]bytes_sent[/code], "
      "[code]packets_received[/code], [code]malformed_packets[/code], [code]resyncs[/code] and "
      "[code]events_lost[/code].");
  binder.method<&ReplicationManager::get_delay>(
      "get_delay", {}, "On a client, returns how many ticks it is running behind the server.");
  binder.method<&ReplicationManager::take_packet>("_packet", {"packet"}, "");
}

}  // namespace tactus::godot
