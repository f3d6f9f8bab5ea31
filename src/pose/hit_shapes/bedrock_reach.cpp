#include "pose/hit_shapes/bedrock_reach.hpp"

#include <algorithm>

namespace tactus::detail {
namespace {

constexpr int pixels_per_block = 16;

bool has_molang(const AxisTerms& terms) {
  return std::ranges::any_of(terms, [](const Term& term) { return term.expression != none; });
}

/// These overshoot by as much as their strength says.
bool has_springy_easing(const EulerKey& key) {
  return key.shape == SegmentShape::eased &&
         (key.curve == Easing::back || key.curve == Easing::elastic || key.curve == Easing::bounce);
}

/// The farthest that any axis of a channel goes from its value at rest.
Fixed greatest_change(std::span<const EulerKey> keys, Fixed at_rest) {
  Fixed of_keys;
  Fixed of_handles;
  bool is_smooth = false;
  for (const EulerKey& key : keys) {
    if (has_molang(key.post) || has_molang(key.arriving()) || has_springy_easing(key)) {
      return Fixed::max();
    }
    for (std::size_t axis = 0; axis < key.post.size(); ++axis) {
      of_keys = std::max({of_keys, abs(key.post[axis].value - at_rest),
                          abs(key.arriving()[axis].value - at_rest)});
    }
    for (const BezierHandles& handles : key.handles) {
      of_handles = std::max({of_handles, abs(handles.first_value), abs(handles.second_value)});
    }
    is_smooth |= key.shape == SegmentShape::smooth;
  }
  // Catmull-Rom overshoots its keys by a quarter at most.
  return of_keys + of_handles + (is_smooth ? of_keys / 4 : 0);
}

MaxJointChange combined(const MaxJointChange& a, const MaxJointChange& b) {
  return {a.position + b.position, a.scale + b.scale + a.scale * b.scale};
}

MaxJointChange change_by_keys(const BedrockClip& clip, std::size_t joint) {
  MaxJointChange change;
  for (const EulerBone& bone : clip.bones) {
    if (bone.joint != joint) {
      continue;
    }
    const auto of_channel = [&](EulerChannel channel, Fixed at_rest) {
      return greatest_change(bone.keys[static_cast<std::size_t>(channel)], at_rest);
    };
    // All three axes together go less than twice as far as one.
    change = combined(change, {of_channel(EulerChannel::position, 0) * 2 / pixels_per_block,
                               of_channel(EulerChannel::scale, 1)});
  }
  return change;
}

}  // namespace

std::vector<MaxJointChange> greatest_changes(const BedrockData& bedrock, std::size_t joint) {
  std::vector<MaxJointChange> changes;
  MaxJointChange of_all;
  for (const BedrockClip& clip : bedrock.clips) {
    of_all = combined(of_all, changes.emplace_back(change_by_keys(clip, joint)));
  }

  // A joint that cancels its parent's scale grows as much as that shrinks.
  const bool has_inverse_scales = !bedrock.unscaled_joints.empty();
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const BedrockClip& clip = bedrock.clips[index];
    // A group's machines may come to any clip.
    const auto [position, scale] = clip.members.empty() ? changes[index] : of_all;
    const bool has_molang_weights = clip.blend_weight != none || !clip.members.empty();
    changes[index] = {
        position != 0 && has_molang_weights ? Fixed::max() : position,
        scale != 0 && (has_molang_weights || has_inverse_scales) ? Fixed::max() : scale};
  }
  return changes;
}

}  // namespace tactus::detail
