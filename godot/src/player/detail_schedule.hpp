#pragma once

#include <optional>

#include "bind/engine.hpp"
#include "scene/scene.hpp"
#include "tactus/pose/level_of_detail.hpp"

namespace tactus::godot {

/// Says on which ticks a distant skeleton is posed.
class DetailSchedule {
 public:
  /// Ticks between poses, by the distance from which that applies.
  [[nodiscard]] const gd::Dictionary& bands() const { return bands_; }
  void set_bands(const gd::Dictionary& bands);

  /// If it is negative, the distance is measured from the camera to the root.
  double distance = -1;

  /// Ask once a tick.
  bool next_is_due(const gd::Node& player, const Scene& scene) {
    return !detail_ || ask(player, scene);
  }

  /// Whether the last two ticks were both posed, so that drawing between them is worth its cost.
  [[nodiscard]] bool is_every_tick() const { return !detail_ || due_in_a_row_ > 1; }

 private:
  bool ask(const gd::Node& player, const Scene& scene);

  gd::Dictionary bands_;
  std::optional<LevelOfDetail> detail_;
  std::uint64_t ticks_ = 0;
  std::uint64_t due_in_a_row_ = 0;
};

}  // namespace tactus::godot
