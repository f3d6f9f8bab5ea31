#pragma once

#include <map>
#include <optional>
#include <string>

#include "player/player.hpp"
#include "tactus/net/server.hpp"

namespace tactus::godot {

/// TactusSync. It holds one player's settings and introduces it between peers. A
/// ReplicationManager does the rest.
class Sync : public gd::Extends<gd::Node> {
 public:
  static constexpr const char* class_name = "TactusSync";
  static void bind();

  void on_notification(int what) override;
  [[nodiscard]] std::string describe() const override { return describe_node(self()); }

  /// Null if there is none.
  [[nodiscard]] gd::Instance<Player> find_player() const;
  [[nodiscard]] gd::Node3D find_moved_node() const;
  [[nodiscard]] bool is_visible_to(std::int64_t peer) const;
  [[nodiscard]] int priority_for(std::int64_t peer) const;

  /// Prints it, unless it was the last one printed.
  void complain(const std::string& cause);

  // Each asks the game, through a signal.
  bool approves(const Request& request);
  bool allows(const Input& input);

  /// Tells the game, on a client.
  void report(std::span<const Correction> corrections, std::uint64_t events_lost);

  /// On a server, tells a peer its id and the hash of its animations.
  void welcome(std::int64_t peer);

  /// For a new connection.
  void forget_peers();

  gd::NodePath player_path;
  gd::NodePath moved_path;
  bool is_public = true;
  std::map<std::int64_t, bool> visibility;
  std::int64_t priority = 1;
  std::map<std::int64_t, int> priorities;
  gd::PackedStringArray server_methods;
  gd::PackedStringArray client_methods;

  /// The instance that the manager last added.
  std::weak_ptr<PlayerInstance> instance;

  /// Given by the server. A client has none until it has been welcomed.
  std::optional<NetId> id;

  /// On a client: whether the server has the same animations as that instance.
  bool is_welcomed = false;

  /// On a server: when its instance last changed.
  Tick changed_at = 0;

  /// On a server: the hash of the animations of each peer that has this node.
  std::map<std::int64_t, std::uint64_t> peers;

  /// Whether the manager has yet to act on a change of those or of the visibility.
  bool has_new_viewers = false;

 private:
  void join_manager();
  void take_announcement(std::int64_t hash);
  void take_welcome(std::int64_t given_id, std::int64_t hash);
  void approve() { is_approved_ = true; }
  [[nodiscard]] gd::Dictionary get_request() const;
  void limit_input(const gd::Variant& value);
  void refuse_input();
  [[nodiscard]] Tick get_input_tick() const;
  [[nodiscard]] std::int64_t get_checksum() const;

  /// Nothing if the player has no animations yet.
  [[nodiscard]] std::optional<std::uint64_t> own_hash() const;

  gd::ObjectId manager_{};

  // While the game is being asked about one.
  const Request* request_ = nullptr;
  const Input* input_ = nullptr;
  bool is_approved_ = false;

  std::string complaint_;
};

/// Its peer, or zero while there is no connection.
gd::ObjectId connection_of(const gd::MultiplayerAPI& multiplayer);

/// ENet takes jitter for congestion, and then drops unreliable packets itself. This stops that, at
/// both ends. Other kinds of peer are left alone.
void stop_throttling(const gd::MultiplayerAPI& multiplayer, std::int64_t peer);

/// Lets any peer call a method, which must check who has.
void allow_remote_calls(const gd::Node& node, const char* method, bool is_reliable);

}  // namespace tactus::godot
