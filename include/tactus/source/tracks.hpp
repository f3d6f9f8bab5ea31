#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tactus/math/easing.hpp"
#include "tactus/pack/loop_mode.hpp"

// What a clip can hold besides joints. Times are in seconds, and keys may come in any order: those
// with equal times keep theirs.
namespace tactus::source {

using Vector2 = std::array<double, 2>;
using Vector = std::array<double, 3>;

/// A color, a rectangle or any other four numbers.
using Vector4 = std::array<double, 4>;

/// x, y, z, w. It need not have unit length.
using Rotation = std::array<double, 4>;

struct Quaternion {
  Rotation xyzw{0, 0, 0, 1};
};

/// Bytes that only the host understands.
struct Resource {
  std::string bytes;
};

/// It bakes to the same alternative of tactus::Value.
using Value = std::variant<bool, std::int64_t, double, Vector2, Vector, Vector4, Quaternion,
                           std::string, Resource>;

/// Shapes the segment that starts at its key.
struct KeyEasing {
  Easing curve = Easing::linear;
  EaseEnd end = EaseEnd::in;

  /// For the linear curve: raises progress to this power. Zero holds the key until the next.
  double power = 1;
};

/// A Bezier control point, relative to its key. Its time is clamped to the segment.
struct Handle {
  double seconds = 0;
  double value = 0;
};

struct PropertyKey {
  double time = 0;
  Value value;
  KeyEasing easing;
  Handle in_handle;
  Handle out_handle;
};

struct PropertyTrack {
  /// Booleans, text and resources always step. Angles are real numbers in radians, and take the
  /// shorter way. `cubic` is Catmull-Rom with the keys' own spacing, and is flat at a clamped end.
  /// `bezier` takes real numbers, and uses handles instead of easings.
  enum class Interpolation : std::uint8_t {
    nearest,
    linear,
    cubic,
    linear_angle,
    cubic_angle,
    bezier,
  };

  enum class Update : std::uint8_t {
    continuous,

    /// Steps, gives nothing before its first key, and switches at once instead of blending.
    discrete,

    /// Moves to its first key from the value that the property had when the clip began.
    capture,
  };

  std::string name;

  /// All of one type.
  std::vector<PropertyKey> keys;
  Interpolation interpolation = Interpolation::linear;
  Update update = Update::continuous;

  /// Whether a loop runs from the last key round to the first. Otherwise each end holds.
  bool wraps = false;
};

struct Event {
  double time = 0;
  std::string name;
  std::vector<Value> arguments;

  /// For sounds and particles: it plays once, however often its tick is replayed.
  bool cosmetic = false;

  /// The name of the event that undoes this one after a rollback, with the same arguments.
  std::string undo;

  /// Whether the undo also runs if the clip stops or changes before a key of that name comes.
  bool undo_on_stop = false;
};

struct Sound {
  double time = 0;
  std::string name;
  double length = 0;

  /// How far into the sound it starts.
  double offset = 0;
  std::vector<Value> arguments;
};

/// Plays other clips of the same model, each from its key until the next.
struct NestedTrack {
  struct Key {
    double time = 0;

    /// Empty to play nothing.
    std::string clip;

    /// That clip's own, unless given.
    std::optional<LoopMode> loop;
  };

  std::string name;
  std::vector<Key> keys;
};

/// Where the clip takes the character. A track with no keys is left out.
struct RootMotion {
  /// Vector2 or Vector.
  PropertyTrack position;

  /// An angle in the plane, or a Quaternion.
  PropertyTrack rotation;

  /// Vector2 or Vector.
  PropertyTrack scale;

  /// A controller's mask weighs the motion as it does this joint.
  std::optional<std::size_t> joint;
};

}  // namespace tactus::source
