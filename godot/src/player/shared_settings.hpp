#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tactus::godot {

/// One thing that peers must have alike, and that is no part of the state.
struct SharedSetting {
  /// The player's property that holds it.
  enum class Group : std::uint8_t {
    libraries,
    masks,
    state_machines,
    loop_modes,
    blend_times,
    next_animations,
    reset_missing_tracks,
  };
  static constexpr std::size_t group_count = 7;

  Group group = Group::libraries;

  /// For a message, such as: mask "upper".
  std::string name;
  std::uint64_t hash = 0;
};

/// All of a player's shared settings, in few enough bytes to go with every saved state.
struct SettingsDigest {
  static SettingsDigest of(std::span<const SharedSetting> settings);

  /// The sum of the settings' hashes, and their sum with each weighted by its name. If only one
  /// differs between two digests, the two differences give its weight, and so its name.
  std::uint32_t sum = 0;
  std::uint32_t weighted_sum = 0;

  /// For when there are more.
  std::array<std::uint8_t, SharedSetting::group_count> group_sums{};

  friend auto operator<=>(const SettingsDigest&, const SettingsDigest&) = default;
};

/// Names what differs from the settings of another player's digest.
std::string describe_difference(std::span<const SharedSetting> own, const SettingsDigest& other);

}  // namespace tactus::godot
