#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pack/property_curve.hpp"
#include "tactus/pack/loop_mode.hpp"

namespace tactus::detail {

/// An index that refers to nothing.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// Of an expression in the pack's program, or `none`.
using ExpressionIndex = std::uint32_t;

struct Argument {
  ValueType type = ValueType::boolean;
  Numbers numbers{};
};

/// An event or a sound, of the clip itself or unrolled from a nested one.
struct EventKey {
  enum class Kind : std::uint8_t { game, cosmetic, sound };

  Fixed time;
  Kind kind = Kind::game;
  bool undo_on_stop = false;
  std::string name;

  /// What undoes it, or nothing.
  std::string undo;

  /// The nested tracks and clips that it comes from, as "track/clip/track/clip".
  std::string path;

  /// For a sound: how long it lasts, and how far in it starts.
  Fixed length;
  Fixed offset;

  std::vector<Argument> arguments;

  // The rest is derived on reading.
  std::vector<Value> values;

  /// Hashes of the name and of the undo, each with the arguments. They outlast a new bake.
  std::uint64_t signature = 0;
  std::uint64_t undo_signature = 0;
};

struct NestedKey {
  Fixed time;

  /// In the same pack, or `none` to end the clip before.
  std::uint32_t clip = none;
  LoopMode loop = LoopMode::hold;
};

/// In order of time.
using NestedKeys = std::vector<NestedKey>;

/// Where the character is. A 2D clip has a vec2, an angle and a vec2.
struct MotionCurves {
  /// The joint whose mask weight applies.
  std::uint32_t joint = none;
  std::optional<PropertyCurve> position;
  std::optional<PropertyCurve> rotation;
  std::optional<PropertyCurve> scale;

  [[nodiscard]] bool exist() const { return position || rotation || scale; }
};

/// All that a clip has besides joints. Values point into `texts`, so move it and do not copy it.
struct Tracks {
  /// For a play that names none.
  LoopMode loop = LoopMode::loop;

  std::vector<std::string> texts;
  std::vector<PropertyCurve> properties;

  /// In order of time.
  std::vector<EventKey> events;
  std::vector<NestedKeys> nested;
  MotionCurves motion;

  /// Whether a pack can leave it out.
  [[nodiscard]] bool is_default() const {
    return loop == LoopMode::loop && properties.empty() && events.empty() && nested.empty() &&
           !motion.exist();
  }
};

Bytes encode_tracks(const Tracks& tracks);
Result<Tracks> decode_tracks(ByteSpan bytes, Fixed clip_length, std::size_t joint_count);

struct NestingFault {
  std::size_t clip = 0;
  std::string cause;
};

/// Finds a clip that nests a missing clip, itself, or too much. There is an entry for every clip.
std::optional<NestingFault> check_nesting(std::span<const std::vector<NestedKeys>* const> clips);

}  // namespace tactus::detail
