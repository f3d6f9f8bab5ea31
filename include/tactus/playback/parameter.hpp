#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tactus/math/vector.hpp"

namespace tactus {

enum class ParameterType : std::uint8_t {
  number,

  /// Each component is also a parameter of its own, such as "move.x".
  vector2,
  vector3,

  /// It wraps from the top of its range to the bottom. Unless given, that is -pi to pi.
  angle,

  /// A Quat, which starts as no turn. It has no range.
  rotation,
};

/// How many numbers it has.
constexpr std::uint32_t size_of(ParameterType type) {
  switch (type) {
    case ParameterType::vector2:
      return 2;
    case ParameterType::vector3:
      return 3;
    case ParameterType::rotation:
      return 4;
    default:
      return 1;
  }
}

struct ParameterRange {
  Fixed low;
  Fixed high;
};

/// A value that the game sets on an entity, as often as every tick. State machines read it.
///
/// It is rounded as it is set, so every peer has the same bits. A coarser step takes fewer bytes to
/// replicate. One with no range and no step stays exact.
struct Parameter {
  std::string name;
  Fixed initial = 0;

  /// A trigger goes back to `initial` when a transition that reads it is taken.
  bool is_trigger = false;

  ParameterType type = ParameterType::number;

  /// For a vector, that of each component.
  std::optional<ParameterRange> range;

  /// A value becomes the nearest multiple of this, or an end of the range if that is nearer. An
  /// angle's step is adjusted to divide its range evenly.
  Fixed step = 0;

  /// For a vector whose components do not all start at `initial`.
  std::optional<Vec3> initial_vector;
};

}  // namespace tactus
