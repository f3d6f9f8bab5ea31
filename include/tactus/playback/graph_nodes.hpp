#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tactus/playback/state_machine.hpp"

// The nodes of a Graph. Times are in ticks. An input names another node, or else a clip. Masks and
// parameters are the library's.
namespace tactus::graph {

/// What the inputs of a blend have in common.
enum class Sync : std::uint8_t {
  /// Nothing. One with no weight stands still.
  none,

  /// They all run, each at its own pace, even with no weight.
  clock,

  /// They keep in step: between their markers, or else by their lengths. Only one fires events.
  phase,
};

/// Its fields are those of a Cue. A clip that ends holds its last frame. With no `loop`, it takes
/// the clip's own mode, unless a one-shot or an `at_end` transition is waiting for it to end.
struct Clip {
  std::string clip;
  std::optional<LoopMode> loop;
  Fixed rate = 1;
  std::optional<Fixed> offset;
  Fixed begin = 0;
  std::optional<Fixed> end;
};

/// Goes from one input to another as a parameter goes from 0 to 1.
struct Blend {
  std::string from;
  std::string to;

  /// With none, the amount is 1.
  std::string parameter;

  /// Outside it, `from` stays whole.
  std::string mask;
  Sync sync = Sync::none;
};

/// Shows its three inputs at -1, 0 and 1.
struct Blend3 {
  std::string low;
  std::string middle;
  std::string high;
  std::string parameter;
  Sync sync = Sync::none;
};

/// Adds an input's difference from the rest pose, times a parameter.
struct Add {
  std::string base;
  std::string added;

  /// With none, the amount is 1.
  std::string parameter;
  std::string mask;

  /// If it is given, this is added for an amount below zero. Otherwise `added` is then taken away.
  std::string added_below;
  Sync sync = Sync::none;
};

/// Takes away what an Add would add.
struct Subtract {
  std::string base;
  std::string subtracted;
  std::string parameter;
  std::string mask;
  Sync sync = Sync::none;
};

enum class SpaceMode : std::uint8_t {
  blend,

  /// Cuts to the nearest point, which goes on from the time of the one before.
  nearest,

  /// Godot's carry mode: the same, with a ping-pong's direction too.
  nearest_with_carry,
};

/// Blends the two points on either side of a number. Beyond the ends, it shows the last.
struct BlendSpace1D {
  struct Point {
    std::string input;
    Fixed position;
  };

  std::string parameter;
  std::vector<Point> points;
  Sync sync = Sync::phase;
  SpaceMode mode = SpaceMode::blend;
};

/// Blends the three points around a 2D vector. Outside them all, it blends along the nearest edge.
struct BlendSpace2D {
  struct Point {
    std::string input;
    Vec2 position;
  };

  /// The indices of three points.
  using Triangle = std::array<std::uint32_t, 3>;

  std::string parameter;
  std::vector<Point> points;
  Sync sync = Sync::phase;
  SpaceMode mode = SpaceMode::blend;

  /// Unless they are given, the shortest edges that do not cross make them.
  std::optional<std::vector<Triangle>> triangles;
};

/// Multiplies its input's speed by a parameter.
struct TimeScale {
  std::string input;
  std::string parameter;
};

/// Has a parameter of its own name. It jumps to the time that that is set to, and sets it to -1.
struct TimeSeek {
  std::string input;

  /// Whether the jump gives root motion.
  bool moves_root = false;
};

/// Plays an input once over another. Request "fire", "abort" or "fade_out" by the node's name.
struct OneShot {
  std::string base;
  std::string shot;
  Fixed fade_in = 0;
  Fixed fade_out = 0;

  /// Outside it, the base stays whole.
  std::string mask;

  /// Whether the shot is added to the base, and does not replace it.
  bool adds = false;
  FadeCurve fade_in_curve;
  FadeCurve fade_out_curve;

  /// If it is given, the shot fires again this long after it ends, and up to `repeat_jitter` later.
  std::optional<Fixed> repeat_after;
  Fixed repeat_jitter = 0;
};

/// Shows one input, at first the first. Request another by the node's name.
struct Switch {
  struct Case {
    std::string name;
    std::string input;

    /// Whether to go on to the next case when this one ends.
    bool advances = false;
  };

  std::vector<Case> cases;
  Fixed blend = 0;
  FadeCurve curve;
  bool is_inertial = false;
  Transition::Entry entry = Transition::Entry::restart;
};

}  // namespace tactus::graph
