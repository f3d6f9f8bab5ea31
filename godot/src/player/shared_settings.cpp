#include "player/shared_settings.hpp"

#include "errors.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::godot {
namespace {

constexpr std::array<const char*, SharedSetting::group_count> group_names{
    "libraries",   "masks",           "state_machines",      "loop_modes",
    "blend_times", "next_animations", "reset_missing_tracks"};

std::uint32_t weight_of(const SharedSetting& setting) {
  return static_cast<std::uint32_t>(hash_text(setting.name));
}

}  // namespace

SettingsDigest SettingsDigest::of(std::span<const SharedSetting> settings) {
  SettingsDigest digest;
  for (const SharedSetting& setting : settings) {
    const std::uint64_t hash = hash_text(setting.name, setting.hash);
    const auto low = static_cast<std::uint32_t>(hash);
    digest.sum += low;
    digest.weighted_sum += low * weight_of(setting);
    std::uint8_t& group = digest.group_sums[static_cast<std::size_t>(setting.group)];
    group = static_cast<std::uint8_t>(group + (hash >> 32U));
  }
  return digest;
}

std::string describe_difference(std::span<const SharedSetting> own, const SettingsDigest& other) {
  const SettingsDigest digest = SettingsDigest::of(own);
  for (const SharedSetting& setting : own) {
    if ((digest.sum - other.sum) * weight_of(setting) == digest.weighted_sum - other.weighted_sum) {
      return words(group_names[static_cast<std::size_t>(setting.group)], " (", setting.name, ')');
    }
  }
  std::string groups;
  for (std::size_t group = 0; group < group_names.size(); ++group) {
    if (digest.group_sums[group] != other.group_sums[group]) {
      groups += words(groups.empty() ? "" : " and ", group_names[group]);
    }
  }
  return groups.empty() ? "libraries or settings" : groups;
}

}  // namespace tactus::godot
