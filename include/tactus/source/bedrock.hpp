#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tactus/molang/program.hpp"
#include "tactus/pack/segment_shape.hpp"
#include "tactus/source/tracks.hpp"

// What a Bedrock, GeckoLib or Blockbench model has that others do not. Its clips are kept as keys
// and Molang, and add their Euler angles. Values have the signs of an .animation.json: positions
// are in sixteenths of a block with x reversed, and rotations in degrees with x and y reversed.
// An empty expression stands for the default.
namespace tactus::source {

/// A number, or else an expression.
struct Term {
  double number = 0;
  std::string expression;

  /// Whether the expression's result changes sign.
  bool is_negated = false;

  friend bool operator==(const Term&, const Term&) = default;
};

struct EulerKey {
  double time = 0;

  /// The value on arriving, and on leaving.
  std::array<Term, 3> pre;
  std::array<Term, 3> post;

  // Of the segment that starts here.
  SegmentShape shape = SegmentShape::linear;
  Easing curve = Easing::linear;
  EaseEnd curve_end = EaseEnd::in;

  /// GeckoLib's argument for the curve, or the number of stairs.
  Term strength{1};

  std::array<Handle, 3> in_handles;
  std::array<Handle, 3> out_handles;
};

struct Bone {
  std::size_t joint = 0;

  // In order of time. A channel with no keys is left alone.
  std::vector<EulerKey> rotation;
  std::vector<EulerKey> position;
  std::vector<EulerKey> scale;

  /// Whether it does not inherit its parent's rotation.
  bool is_detached = false;
};

struct BedrockClip {
  std::vector<Bone> bones;

  /// Whether its bones go back to rest before it applies.
  bool overrides = false;

  std::string time_update;
  std::string blend_weight;
  std::string start_delay;
  std::string loop_delay;

  /// The names of those of its events that are Molang, to be run as they fire.
  std::vector<std::string> timeline;
};

/// Clips and controllers that play together, each on its own clock.
struct ClipGroup {
  struct Member {
    /// Of a clip of the model, or of a controller.
    std::size_t index = 0;
    bool is_controller = false;
    std::string weight;
  };

  /// It becomes a clip, which a pack does not list.
  std::string name;
  std::vector<Member> members;
  std::string each_tick;

  /// They fire as it starts.
  std::vector<Event> events;

  /// As it fades out: its weight at shares of the fade, in order. With none, that falls evenly.
  std::vector<Vector2> fade_curve;
  bool fades_by_shortest_path = false;
};

/// It becomes a state machine, which begins in its first state.
struct AnimationController {
  struct Transition {
    std::size_t to = 0;
    std::string condition;
  };

  struct State {
    std::string name;
    ClipGroup group;
    std::vector<Transition> transitions;
    double fade_out = 0;
    std::string on_entry;
    std::string on_exit;

    /// They fire as it is left.
    std::vector<Event> exit_events;
  };

  std::string name;
  std::vector<State> states;
};

struct Bedrock {
  /// For each joint. They apply about x, then y, then z, and must agree with its rest rotation.
  std::vector<Vector> rest_angles;

  /// A controller may be a member of one clip group only, which must not belong to it or a later
  /// one.
  std::vector<AnimationController> controllers;

  // From the entity file.
  std::string initialize;
  std::string pre_animation;
  std::optional<ClipGroup> animate;

  /// Of two with one name, the first counts.
  std::vector<molang::Default> defaults;

  /// Locators that follow their parent, but do not inherit its scale.
  std::vector<std::size_t> unscaled_joints;
};

}  // namespace tactus::source
