#pragma once

#include <optional>
#include <string>

#include "tactus/net/policy.hpp"

namespace tactus::godot {

void register_project_settings();

/// Physics ticks a second, which is the rate of every bake and player.
int tick_rate();

/// How far a baked bone may stray from its track, in millimetres for each 2 m of skeleton.
double bone_tolerance_mm();

NetPolicy net_policy();

/// Nothing if a client is to measure it.
std::optional<Fixed> client_delay();

bool draws_hit_shapes();

bool is_in_editor();

/// The names of reset functions: a prefix and a suffix around the name of the function undone.
struct ResetPattern {
  std::string prefix;
  std::string suffix;

  /// Both are empty if reset functions are off.
  static ResetPattern from_project();

  [[nodiscard]] std::string reset_of(const std::string& method) const;

  /// Empty if it is not the name of a reset function.
  [[nodiscard]] std::string undone_by(const std::string& reset) const;
};

}  // namespace tactus::godot
