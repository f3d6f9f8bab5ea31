#pragma once

#include <memory>
#include <span>

#include "net/sync.hpp"

namespace tactus::godot {

inline constexpr std::int64_t server_peer = 1;

/// The clock of all that this process serves.
inline Tick server_tick() {
  return gd::Engine::singleton().get_physics_frames();
}

/// No packet is longer, so that it is within max_packet_bytes with the engine's header. That may
/// have the path of the node that it is for.
inline std::size_t packet_bytes_for(const gd::Node& node) {
  constexpr std::size_t header_bytes = 32;
  constexpr std::size_t longest_path = 800;
  return max_packet_bytes - header_bytes - std::min(node.get_path().text().size(), longest_path);
}

/// What a ReplicationManager does as a server or as a client, for the length of one connection.
class Role {
 public:
  /// A TactusSync that has a player with animations. A script may free either node.
  struct Member {
    gd::ObjectId sync{};
    gd::ObjectId player{};
    std::shared_ptr<PlayerInstance> instance;
  };

  Role() = default;
  Role(const Role&) = delete;
  Role& operator=(const Role&) = delete;
  virtual ~Role() = default;

  virtual void receive(std::int64_t peer, std::span<const std::byte> packet) = 0;

  /// After every other node's physics.
  virtual void tick(std::span<const Member> members) = 0;
  virtual void remove(Sync& sync) = 0;

  /// The connection has ended.
  virtual void close() {}
  [[nodiscard]] virtual Traffic traffic() const = 0;
  [[nodiscard]] virtual Result<std::uint64_t> checksum(NetId id) const = 0;

  /// The time that it shows. Nothing on a server, or until a client has heard from one.
  [[nodiscard]] virtual std::optional<Fixed> client_time() const { return std::nullopt; }

  [[nodiscard]] virtual Fixed delay() const { return 0; }

  /// Whether a client holds its clock.
  bool is_paused = false;

 protected:
  static void describe_to_instance(const Member& member,
                                   const std::shared_ptr<const NetPolicy>& policy) {
    const gd::Instance<Sync> node(member.sync);
    member.instance->replication = {policy, node.is_multiplayer_authority(),
                                    node->find_moved_node().id()};
  }

  /// Writes the scene and delivers the events, if the player is still there.
  static void show(const Member& member) {
    if (const gd::Instance<Player> player(member.player); player) {
      Player& held = *player;
      held.guard(nullptr, [&] { held.show_replicated(*member.instance); });
    }
  }
};

/// `manager` is the node whose _packet() they call.
std::unique_ptr<Role> make_server_role(const gd::Extends<gd::Node>& manager);
std::unique_ptr<Role> make_client_role(const gd::Extends<gd::Node>& manager);

}  // namespace tactus::godot
