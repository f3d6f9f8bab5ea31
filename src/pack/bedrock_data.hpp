#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "pack/bezier.hpp"
#include "pack/tracks.hpp"
#include "tactus/molang/program.hpp"
#include "tactus/pack/segment_shape.hpp"

// The baked form of source/bedrock.hpp, in the same signs and units. Times are in ticks.
namespace tactus::detail {

/// A constant, or else the factor for an expression's result.
struct Term {
  Fixed value;
  ExpressionIndex expression = none;
};

using AxisTerms = std::array<Term, 3>;

/// One axis of a Bezier segment. The values are relative to the two keys.
struct BezierHandles {
  Progress first_time = 0;
  Progress second_time = 0;
  Fixed first_value;
  Fixed second_value;
};

struct EulerKey {
  Fixed time;
  AxisTerms post;

  /// Nothing unless it differs.
  std::optional<AxisTerms> pre;
  SegmentShape shape = SegmentShape::linear;
  Easing curve = Easing::linear;
  EaseEnd curve_end = EaseEnd::in;
  Term strength;

  /// Three for a Bezier, and otherwise none.
  std::vector<BezierHandles> handles;

  [[nodiscard]] const AxisTerms& arriving() const { return pre ? *pre : post; }
};

enum class EulerChannel : std::uint8_t { rotation, position, scale };
inline constexpr std::size_t euler_channels = 3;

struct EulerBone {
  std::uint32_t joint = 0;
  bool is_detached = false;

  /// By channel.
  std::array<std::vector<EulerKey>, euler_channels> keys;
};

struct Member {
  /// Of a clip that is not a clip group, or of a machine.
  std::uint32_t index = 0;
  bool is_machine = false;
  ExpressionIndex weight = none;
};

struct FadePoint {
  Fixed share;
  Fixed weight;
};

struct BedrockClip {
  /// Whether Molang sets its time or delays it.
  [[nodiscard]] bool has_own_clock() const {
    return time_update != none || start_delay != none || loop_delay != none;
  }

  std::vector<EulerBone> bones;
  bool overrides = false;

  /// Whether a smooth segment at either end takes its neighbour from the other.
  bool wraps = false;

  ExpressionIndex time_update = none;
  ExpressionIndex blend_weight = none;
  ExpressionIndex start_delay = none;
  ExpressionIndex loop_delay = none;

  /// Each runs with the events that have its text as their name.
  std::vector<ExpressionIndex> timeline;

  // For a clip group.
  std::vector<Member> members;
  ExpressionIndex each_tick = none;
  std::vector<FadePoint> fade_curve;
  bool fades_by_shortest_path = false;

  // These come from the clip's other sections.
  Fixed length;
  LoopMode loop = LoopMode::loop;
};

struct BedrockTransition {
  std::uint32_t to = 0;
  ExpressionIndex condition = none;
};

struct BedrockState {
  std::string name;

  /// A clip group.
  std::uint32_t clip = 0;
  std::vector<BedrockTransition> transitions;
  Fixed fade_out;
  ExpressionIndex on_entry = none;
  ExpressionIndex on_exit = none;

  /// A clip group with no members, whose events fire as the state is left, or `none`.
  std::uint32_t exit_clip = none;
};

struct BedrockMachine {
  std::string name;
  std::vector<BedrockState> states;
};

/// What `this` reads at rest.
struct EulerRest {
  std::array<Fixed, 3> angles;
  std::array<Fixed, 3> position;
};

struct BedrockRecord {
  std::vector<std::string> expressions;

  /// By joint, and by clip.
  std::vector<EulerRest> rest;
  std::vector<BedrockClip> clips;

  /// The clips from this one on are clip groups, which the pack does not list.
  std::uint32_t first_group = 0;
  std::vector<BedrockMachine> machines;
  ExpressionIndex initialize = none;
  ExpressionIndex pre_animation = none;

  /// The clip group of the entity file, or `none`.
  std::uint32_t animate = none;

  std::vector<molang::Default> defaults;

  /// In rising order.
  std::vector<std::uint32_t> unscaled_joints;
};

/// A checked record.
struct BedrockData : BedrockRecord {
  molang::Program program;
  int tick_rate = 0;
};

inline constexpr std::size_t max_members = 250;
inline constexpr std::size_t max_nested_machines = 48;
inline constexpr std::size_t deepest_machine = 8;

/// Each machine is a member at most once, and they make shallow trees within the limits above.
Result<void> check_machine_nesting(const BedrockRecord& record);

Bytes encode_bedrock(const BedrockRecord& record);
Result<BedrockData> decode_bedrock(ByteSpan bytes, std::size_t joint_count, int tick_rate);

}  // namespace tactus::detail
