#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "tactus/source/model.hpp"

// Godot's animation data, read without the engine. Its own results differ between processors, and
// these do not.
namespace tactus::godot {

/// A track's curve as Godot defines it.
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

using Curve = std::function<source::Value(double seconds)>;

/// For the few curves that a pack has no form for: straight lines from `start` to the end of the
/// animation, along a curve made of these tracks. A jump is two keys at one time.
std::vector<source::PropertyKey> resample(const Curve& curve,
                                          std::span<const TrackCurve* const> tracks, double start,
                                          int tick_rate);

/// The engine blends a boolean as a number, so it changes between two keys.
std::vector<source::PropertyKey> find_flips(const Curve& curve, const TrackCurve& track,
                                            int tick_rate);

/// A track of an Animation that has been compressed.
struct CompressedTrack {
  enum class Kind : std::uint8_t { vector, rotation, blend_shape };

  Kind kind = Kind::vector;

  /// Among the animation's compressed tracks.
  std::size_t index = 0;
  double frames_a_second = 0;

  /// The box that a vector's keys lie in.
  source::Vector low{};
  source::Vector size{};
};

/// The track's keys in the page that begins at `start` seconds. It fails if that is damaged.
Result<std::vector<TrackCurve::Key>> unpack_keys(const CompressedTrack& track,
                                                 std::span<const std::byte> page, double start);

/// From two axes and an origin, to the origin, rotation, scale and skew.
std::vector<source::Value> split_transform_2d(std::span<const float, 6> numbers);

/// From three rows and an origin. Any shear is lost, and a flat basis has no rotation.
source::Transform split_transform_3d(std::span<const float, 12> numbers);

}  // namespace tactus::godot
