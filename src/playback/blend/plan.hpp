#pragma once

#include <cstdint>
#include <span>
#include <variant>

#include "playback/blend/clip_source.hpp"
#include "playback/blend/small_vector.hpp"

namespace tactus {
class LocalPose;
}

// A blend plan says what to sample and how to combine it, as operations on a stack of values. The
// stack starts with one value, at rest, and that one ends as the result. What a value is depends on
// the interpreter: a pose, properties, root motion or a crowd's weights.
//
// A walk that fades into a run, under a wave on the arms:
//
//   Push, SampleClip(walk), Push(sibling), SampleClip(run), CrossFade, Replace,
//   Push, SampleClip(wave), Mix(arms)
namespace tactus::detail {

struct GraphNode;

/// One clip at one position.
struct ClipPart {
  std::uint32_t clip = 0;
  Fixed position;

  /// The clip's length while it loops, and otherwise zero.
  Fixed lap;

  /// Null if it animates no joint.
  const JointTracks* joints = nullptr;
};

struct Weight {
  Fixed amount = 1;

  /// A raw Fixed for each joint and morph, which multiplies the amount. Null for no mask.
  const std::int32_t* mask = nullptr;

  [[nodiscard]] bool is_whole() const { return amount == 1 && mask == nullptr; }
  [[nodiscard]] Fixed mask_at(std::size_t joint) const {
    return mask != nullptr ? Fixed::from_raw(mask[joint]) : 1;
  }

  /// The amount times the mask, as a raw Fixed that is rounded towards zero.
  [[nodiscard]] std::int64_t raw_at(std::size_t lane) const {
    return mask != nullptr ? amount.raw() * mask[lane] / Fixed::raw_one : amount.raw();
  }
};

/// Starts a new value. Where its clips animate nothing, it stays as it started.
struct Push {
  enum class Start : std::uint8_t {
    /// As the top value is now.
    top,

    /// As the top value started.
    sibling,

    /// As the reference that an Add will measure it from.
    reference,
  };

  Start start = Start::top;

  /// Null for the rest pose.
  const LocalPose* reference = nullptr;
};

/// Lays a clip, and all that it nests, over the top value.
struct SampleClip {
  /// It has no clip in a fade-out, and then no parts.
  Playhead playhead;
  std::uint32_t first_part = 0;
  std::uint32_t part_count = 0;
  Mixing mixing = Mixing::replace;

  /// With what weight its layer will join those below.
  Weight layer;
  ClipSource source;
};

/// A factor of a clip's weight that depends on the track.
struct MaskFactor {
  /// The next factor in the plan's list, or `none`.
  std::uint32_t outer = none;
  const LibraryMask* mask = nullptr;

  /// The mask's raw Fixed for each joint and morph.
  const std::int32_t* lanes = nullptr;
  Fixed inside = 1;
  Fixed outside = 0;

  [[nodiscard]] Fixed at_lane(std::size_t lane) const {
    return lerp(outside, inside, Fixed::from_raw(lanes[lane]));
  }
};

/// One of the clips that a graph is showing.
struct GraphClip {
  const GraphNode* node = nullptr;

  /// Its rate is the distance of one tick.
  Playhead playhead;
  Fixed weight;

  /// The first of its factors, or `none`.
  std::uint32_t factor = none;
  std::uint32_t first_part = 0;
  std::uint32_t part_count = 0;

  /// For a scripted clip on Euler joints, the operations that give its pose.
  std::uint32_t first_op = 0;
  std::uint32_t op_count = 0;

  /// Whether it is added to the average of the others. Godot's rules fold them all.
  bool is_added = false;
  bool is_heard = false;
  bool has_lapped = false;
};

/// A graph's weights are rounded down, so a total this near to 1 counts as that.
inline constexpr Fixed whole_graph_weight = 1 - Fixed::ratio(1, 2048);

/// Lays all that a graph shows over the top value. Where the weights of the clips that are not
/// added sum to less than 1, the rest is the value as it was.
struct BlendClips {
  const GraphData* graph = nullptr;
  const MaskGroups* mask_groups = nullptr;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
  Mixing mixing = Mixing::replace;

  /// As in SampleClip.
  Weight layer;
  ClipSource source;

  /// How many of the next operations belong to its scripted clips.
  std::uint32_t op_count = 0;
};

// Each of these four pops the top value, and combines it with the one under it.

struct Replace {};

struct Mix {
  Weight weight;
};

/// Adds its difference from its reference.
struct Add {
  Weight weight;
};

struct CrossFade {
  /// How far to go where its clips animate, and where they do not.
  Fixed progress;
  Fixed release;

  /// Whether Euler angles go the shorter way round. Quaternions always do.
  bool by_shortest_path = false;
};

// For properties alone.

/// Gives a property the captured value that a clip was leaving when it went.
struct SetCaptured {
  const HeldProperties* held = nullptr;
};

// For Euler joints alone. A key's Molang may set what a later weight reads, so a weight cannot be
// known until the keys before it have been sampled.

/// Gives the variables that the expressions from here on work on a copy of.
struct BindVariables {
  std::span<const molang::Cell> variables;

  /// In ticks, for `query.life_time`.
  Fixed now;

  /// For a pose with no entity, whose scripts have yet to run.
  bool runs_scripts = false;
};

/// Multiplies the weight of the next `count` operations by an expression, and skips them at zero.
struct ApplyWeight {
  ExpressionIndex expression = none;
  std::uint32_t count = 0;

  /// How long its group has been playing.
  Fixed time;
};

using BlendOp = std::variant<Push, SampleClip, BlendClips, Replace, Mix, Add, CrossFade,
                             SetCaptured, BindVariables, ApplyWeight>;

struct BlendPlan {
  void reset(Fixed at) {
    time = at;
    ops.clear();
    parts.clear();
    graph_clips.clear();
    factors.clear();
  }

  /// Its parts are the next to be added.
  SampleClip& add_sample(SampleClip sample) {
    sample.first_part = static_cast<std::uint32_t>(parts.size());
    return std::get<SampleClip>(ops.add(sample));
  }

  void add_sample(const ClipPart& part, Mixing mixing) {
    add_sample({.part_count = 1, .mixing = mixing});
    parts.add(part);
  }

  /// Later ones override earlier ones.
  template <typename Sampled>
  [[nodiscard]] std::span<const ClipPart> parts_of(const Sampled& sample) const {
    return {parts.begin() + sample.first_part, sample.part_count};
  }

  [[nodiscard]] std::span<const GraphClip> clips_of(const BlendClips& blend) const {
    return {graph_clips.begin() + blend.first, blend.count};
  }

  /// A clip's weight on one track. factor_of(MaskFactor) gives each factor there.
  template <typename FactorOf>
  [[nodiscard]] Fixed weight_by(const GraphClip& clip, FactorOf factor_of) const {
    Fixed weight = clip.weight;
    for (std::uint32_t next = clip.factor; next != none; next = factors[next].outer) {
      weight *= factor_of(factors[next]);
    }
    return std::clamp<Fixed>(weight, -limits::graph_weight, limits::graph_weight);
  }

  [[nodiscard]] Fixed weight_at_lane(const GraphClip& clip, std::size_t lane) const {
    return weight_by(clip, [&](const MaskFactor& factor) { return factor.at_lane(lane); });
  }

  /// For a property, by the id of its name.
  [[nodiscard]] Fixed weight_at_track(const GraphClip& clip, std::uint64_t track) const {
    return weight_by(clip, [&](const MaskFactor& factor) {
      return factor.mask->has_track(track) ? factor.inside : factor.outside;
    });
  }

  /// That which it is resolved for.
  Fixed time;
  SmallVector<BlendOp, 96> ops;
  SmallVector<ClipPart, 32> parts;
  SmallVector<GraphClip, 32> graph_clips;
  SmallVector<MaskFactor, 32> factors;

  /// Scratch for a time between ticks, which needs a graph's next step.
  GraphRun next_step;
};

/// Makes one interpreter out of lambdas.
template <typename... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

template <typename... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

/// Calls interpreter(op), unless that kind means nothing to it.
template <typename Interpreter>
void interpret(const BlendOp& any_op, Interpreter&& interpreter) {
  const auto call = [&](const auto& op) {
    if constexpr (requires { interpreter(op); }) {
      interpreter(op);
    }
  };
  std::visit(call, any_op);
}

template <typename Interpreter>
void interpret(const BlendPlan& plan, Interpreter&& interpreter) {
  for (const BlendOp& op : plan.ops) {
    interpret(op, interpreter);
  }
}

}  // namespace tactus::detail
