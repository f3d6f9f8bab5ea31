#pragma once

#include <memory>
#include <vector>

#include "net/role.hpp"

namespace tactus::godot {

/// TactusSyncHub: the one node, for each MultiplayerAPI, through which all its players' packets go.
class ReplicationManager : public gd::Extends<gd::Node> {
 public:
  static constexpr const char* class_name = "TactusSyncHub";
  static void bind();

  /// So that it runs after the game's commands and the players' own steps.
  static constexpr std::int64_t physics_priority = 1 << 30;

  /// That of a node's MultiplayerAPI, or null.
  static gd::Instance<ReplicationManager> find(const gd::Node& node);

  /// The same, but it is made if there is none.
  static gd::Instance<ReplicationManager> of(const gd::Node& node);

  void on_notification(int what) override;
  void add(Sync& sync);
  void remove(Sync& sync);

  /// Null while there is no connection.
  [[nodiscard]] const Role* role() const { return role_.get(); }
  [[nodiscard]] bool is_paused() const { return is_paused_; }

 private:
  void tick();
  void choose_role();
  [[nodiscard]] std::optional<Role::Member> prepare(Sync& sync, bool is_server) const;
  void take_packet(const gd::PackedByteArray& packet);
  [[nodiscard]] gd::Dictionary get_traffic() const;
  [[nodiscard]] double get_delay() const;
  void set_paused(bool is_paused) { is_paused_ = is_paused; }

  /// In the order that they came.
  std::vector<gd::ObjectId> syncs_;

  /// Null while there is no connection. A script can end that within the role's own tick.
  std::shared_ptr<Role> role_;
  gd::ObjectId connection_{};
  bool is_paused_ = false;
};

}  // namespace tactus::godot
