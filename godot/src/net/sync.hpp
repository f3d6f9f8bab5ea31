#pragma once

#include <map>
#include <optional>
#include <string>

#include "player/player.hpp"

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
  [[nodiscard]] bool is_visible_to(std::int64_t peer) const;

  /// Prints it, unless it was the last one printed.
  void complain(const std::string& cause);

  /// Asks the game, through the signal.
  bool approves(std::int64_t peer, std::string_view controller, std::string_view animation);

  /// For a new connection.
  void forget_peers();

  gd::NodePath player_path;
  bool is_public = true;
  std::map<std::int64_t, bool> visibility;
  gd::PackedStringArray server_methods;
  gd::PackedStringArray client_methods;

  /// The instance that the manager last added.
  std::weak_ptr<PlayerInstance> instance;

  /// Given by the server. A client has none until it has been welcomed.
  std::optional<NetId> id;

  /// On a server: the hash of the animations of each peer that has this node.
  std::map<std::int64_t, std::uint64_t> peers;

  /// Whether the manager has yet to act on a change of those or of the visibility.
  bool has_new_viewers = false;

 private:
  void join_manager();
  void take_announcement(std::int64_t hash);
  void take_welcome(std::int64_t given_id, std::int64_t hash);
  void approve() { is_approved_ = true; }
  [[nodiscard]] std::int64_t get_checksum() const;

  /// Nothing if the player has no animations yet.
  [[nodiscard]] std::optional<std::uint64_t> own_hash() const;

  gd::ObjectId manager_{};
  bool is_approved_ = false;
  std::string complaint_;
};

/// Its peer, or zero while there is no connection.
gd::ObjectId connection_of(const gd::MultiplayerAPI& multiplayer);

/// Lets any peer call a method, which must check who has.
void allow_remote_calls(const gd::Node& node, const char* method, bool is_reliable);

}  // namespace tactus::godot
