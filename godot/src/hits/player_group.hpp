#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "instance/compiled_library.hpp"
#include "tactus/pose/hit_scene.hpp"

namespace tactus::godot {

class Player;

/// The players that share a MultiplayerAPI and a World3D, and so can hit and carry one another.
/// Each has a World and a clock of its own, so a query is in the ticks of the player that asks.
class PlayerGroup : public EntitySource {
 public:
  /// That of a node in the tree.
  static std::shared_ptr<PlayerGroup> of(const gd::Node& node);

  /// Those that have a player in the tree.
  static std::vector<std::shared_ptr<PlayerGroup>> all();

  [[nodiscard]] const std::map<Entity, Player*>& players() const { return players_; }
  void add(Entity handle, Player& player) { players_[handle] = &player; }
  void remove(Entity handle, const Player& player);

  /// Null if there is none.
  [[nodiscard]] Player* find(Entity handle) const;

  struct Viewpoint {
    /// The asker's present tick.
    Tick now = 0;
    Tick max_rewind = 0;

    /// Whether that is a server's tick. Other players with such ticks are then found at the same
    /// one, whether or not they have stepped yet in this frame.
    bool is_shared = false;

    /// For a view of what is drawn: the tick that is shown by whatever does not draw between ticks.
    std::optional<Tick> drawn_tick;
  };

  /// Holds for all calls until the next.
  HitScene& look_from(const Viewpoint& viewpoint);

  /// How far past its tick a client has last drawn.
  Fixed drawn_ahead;

  [[nodiscard]] ClientView present() const override { return {viewpoint_.now}; }
  [[nodiscard]] Tick oldest() const override { return viewpoint_.now - viewpoint_.max_rewind; }
  void list(const ClientView& view, std::vector<Entity>& out) override;
  bool sample(Entity entity, const ClientView& view, Sample& out) override;
  HitShapes* own_shapes(Entity entity) override;

 private:
  std::map<Entity, Player*> players_;
  Viewpoint viewpoint_;
  std::optional<HitScene> scene_;

  /// Those that the scene has met. It is made again once one has gone, since it would keep them
  /// all.
  std::map<const CompiledLibrary*, std::weak_ptr<const CompiledLibrary>> libraries_;
};

}  // namespace tactus::godot
