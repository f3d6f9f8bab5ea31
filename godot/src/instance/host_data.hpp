#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "player/shared_settings.hpp"
#include "tactus/playback/motion.hpp"

namespace tactus::godot {

/// What a player or a crowd saves besides its World. See docs/state-format.md.
struct HostData {
  /// Room for the most that is written. It goes on the stack, since a game saves on every tick.
  using Buffer =
      std::array<std::byte, sizeof(SettingsDigest) + sizeof(std::uint16_t) + sizeof(Motion)>;

  /// Nothing for bytes that no player wrote.
  static std::optional<HostData> read(std::span<const std::byte> bytes);
  std::span<const std::byte> write(Buffer& buffer) const;

  SettingsDigest settings;

  /// The root motion's total before the last advance, unless that was of one tick.
  std::optional<Motion> motion_before;
};

}  // namespace tactus::godot
