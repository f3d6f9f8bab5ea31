#include "player/detail_schedule.hpp"

#include <cmath>

#include "errors.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/real.hpp"

namespace tactus::godot {
namespace {

/// Zero if there is no camera, or the root is not in 3D.
double distance_from_camera(const gd::Node& player, const Scene& scene) {
  const auto root = scene.root().as<gd::Node3D>();
  if (!root || !root.is_inside_tree() || !player.is_inside_tree()) {
    return 0;
  }
  const gd::Camera3D camera = player.get_viewport().get_camera_3d();
  if (!camera) {
    return 0;
  }
  const gd::Vector3 from = camera.get_global_position();
  const gd::Vector3 to = root.get_global_position();
  return static_cast<double>(std::hypot(to.x - from.x, to.y - from.y, to.z - from.z));
}

}  // namespace

void DetailSchedule::set_bands(const gd::Dictionary& bands) {
  constexpr std::int64_t longest_interval = 1 << 16;
  std::vector<LevelOfDetail::Band> converted;
  for (const auto& [from, ticks] : bands.entries()) {
    const auto interval = ticks.as<std::int64_t>();
    const bool is_number = from.is<double>() || from.is<std::int64_t>();
    if (!is_number || interval < 1 || interval > longest_interval) {
      refuse("each key must be a distance, and each value from 1 to ", longest_interval, " ticks");
    }
    converted.push_back({to_fixed(from.as<double>()), static_cast<std::uint32_t>(interval)});
  }
  bands_ = bands;
  detail_ = converted.empty() ? std::nullopt : std::optional(LevelOfDetail(std::move(converted)));
}

bool DetailSchedule::ask(const gd::Node& player, const Scene& scene) {
  // Each player counts from a place of its own, so that distant ones take turns.
  if (ticks_ == 0) {
    ticks_ = hash_combine(0, static_cast<std::uint64_t>(player.id())) >> 32U;
  }
  const double away = distance >= 0 ? distance : distance_from_camera(player, scene);
  const bool is_due = detail_->is_due({0, 1}, to_fixed(away), ++ticks_);
  due_in_a_row_ = is_due ? due_in_a_row_ + 1 : 0;
  return is_due;
}

}  // namespace tactus::godot
