#pragma once

#include <optional>
#include <span>

#include "bind/engine.hpp"
#include "tactus/pose/hit_scene.hpp"

namespace tactus::godot {

class Player;

/// Tells addon/debug/shape_drawer.gd where the hit shapes are, and what queries have done.
class ShapeDrawing {
 public:
  /// The node with that script. None while the switch is off.
  static inline gd::ObjectId drawer{};

  [[nodiscard]] static bool is_on() { return drawer != gd::ObjectId(); }

  /// For each group of players, its `world` and its `shapes`.
  static gd::Array present_shapes();

  struct Query {
    /// Nothing for a swing.
    std::optional<Ray> path;

    /// For a shape that moves along the path, where it starts.
    std::optional<Shape> moved;
    std::span<const SceneHit> hits;
  };

  /// `scene` must still be as the query had it.
  static void add_query(Player& asker, HitScene& scene, const HitQuery& asked, const Query& query);

  // For shapes that a script has placed itself.
  static void add_rewound(const Player& player, std::span<const Shape> shapes);
  static void add_ray(const Player& player, const Ray& ray, const HitShapes& shapes,
                      const std::optional<Hit>& hit);
};

}  // namespace tactus::godot
