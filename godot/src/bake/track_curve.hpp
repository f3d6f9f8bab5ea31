#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tactus/source/tracks.hpp"

namespace tactus::godot {

/// A track's curve as Godot defines it. The engine's own results differ between processors, so this
/// makes no call to it.
struct TrackCurve {
  /// As many as a Transform3D has. Those that a type does not use are zero.
  using Numbers = std::array<double, 12>;

  /// A basis is three rows, and perhaps an origin.
  enum class Kind : std::uint8_t { numbers, angle, rotation, basis };
  enum class Interpolation : std::uint8_t { nearest, linear, cubic, bezier };

  /// What lies before the first key and after the last.
  enum class Ends : std::uint8_t { hold, loop, pingpong };

  struct Key {
    double time = 0;
    Numbers numbers{};

    /// The argument of the engine's ease(). Zero holds the key.
    double transition = 1;
    source::Handle in_handle;
    source::Handle out_handle;
  };

  [[nodiscard]] Numbers at(double seconds) const;

  /// The index of the key that a stepping track shows.
  [[nodiscard]] std::size_t key_at(double seconds) const;

  Kind kind = Kind::numbers;
  Interpolation interpolation = Interpolation::linear;
  Ends ends = Ends::hold;
  double length = 0;

  /// At least one, in order.
  std::vector<Key> keys;
};

/// The engine takes times that are this close for the same.
double time_tolerance(double seconds);

}  // namespace tactus::godot
