#pragma once

#include <memory>

#include "hits/player_group.hpp"
#include "hits/transform_history.hpp"
#include "instance/player_instance.hpp"

namespace tactus::godot {

/// Where a player's model is in the world, now and in the past. Usually the game moves it, and this
/// takes note. While the player is attached, or a server sends its place, this moves it.
class PlayerPlacement {
 public:
  explicit PlayerPlacement(Player& player) : player_(player) {}
  PlayerPlacement(const PlayerPlacement&) = delete;
  PlayerPlacement& operator=(const PlayerPlacement&) = delete;
  ~PlayerPlacement() { leave_group(); }

  /// For a player that has come into the tree, or has a new path.
  void join_group();
  void leave_group();

  /// It throws outside the tree.
  [[nodiscard]] PlayerGroup& group() const;

  /// The same on every peer.
  [[nodiscard]] Entity handle() const { return handle_; }

  /// For a client that has moved on to another tick.
  void forget_drawing() const;

  void forget_model() { model_ = {}; }

  /// Takes note of where the model is in the present tick. `is_new_tick` is false for a later look.
  void record(PlayerInstance& instance, bool is_new_tick);

  /// Has the next record count as a jump.
  void mark_teleport() { is_teleporting_ = true; }

  /// On a server, puts the model's place in the state, if its TactusSync moves a node.
  void publish(PlayerInstance& instance);

  /// Whether the state holds the model's placement for that time. If not, use at().
  [[nodiscard]] static bool is_in_state(const PlayerInstance& instance, Fixed time);
  [[nodiscard]] Placement at(Fixed time);
  [[nodiscard]] bool is_drawn_between_ticks() { return is_interpolated_by_engine(model()); }

  /// The offset is that of the root node.
  void attach(PlayerInstance& instance, Player& parent, const std::string& bone,
              const gd::Transform3D& offset);
  void detach(PlayerInstance& instance);

  /// Null unless it is attached to a player that is there.
  [[nodiscard]] Player* find_parent(PlayerInstance& instance) const;
  [[nodiscard]] bool has_lost_parent(PlayerInstance& instance) const {
    return group_ && find_parent(instance) == nullptr;
  }

  /// Moves the node that follows a parent or a server, if there is one, to its place at some time.
  void move_node(PlayerInstance& instance, Fixed ahead = 0);

  /// Whether it is moving one.
  [[nodiscard]] bool has_moved_node() const { return moved_ != gd::ObjectId(); }

 private:
  /// The node whose space the rig is in. Null if there is no 3D one.
  gd::Node3D model();
  gd::Transform3D present_transform();
  void take_node(const gd::Node3D& node);

  Player& player_;
  std::shared_ptr<PlayerGroup> group_;
  Entity handle_;
  gd::ObjectId model_{};
  TransformHistory history_;
  bool is_teleporting_ = false;

  gd::ObjectId moved_{};

  /// The moved node's own `physics_interpolation_mode`, if this has turned that off.
  std::optional<std::int64_t> interpolation_mode_;
};

}  // namespace tactus::godot
