#include "pose/hit_shapes/reach.hpp"

#include <algorithm>

#include "pack/units.hpp"
#include "playback/blend/small_vector.hpp"
#include "playback/graph/graph_data.hpp"
#include "playback/step/machine.hpp"
#include "pose/hit_shapes/bedrock_reach.hpp"

namespace tactus::detail {
namespace {

struct ShapeExtent {
  Fixed operator()(const Sphere& sphere) const { return length(sphere.center) + sphere.radius; }
  Fixed operator()(const Box& box) const { return length(box.center) + length(box.half_size); }
  Fixed operator()(const Capsule& capsule) const {
    return std::max(length(capsule.from), length(capsule.to)) + capsule.radius;
  }
};

/// The least and the greatest stored value of each slot, at rest and in one clip.
class SlotRanges {
 public:
  SlotRanges(const RigData& rig, const JointTracks* clip)
      : rest_(rig.rest_pose), low_(rest_.begin(), rest_.end()), high_(low_) {
    if (clip != nullptr) {
      include(*clip);
    }
  }

  // Of each component of a joint's channel, rounded up.
  [[nodiscard]] Vec3 largest(std::size_t joint, std::size_t row, int bits) const {
    return farthest(joint, row, bits, false);
  }
  [[nodiscard]] Vec3 change(std::size_t joint, std::size_t row, int bits) const {
    return farthest(joint, row, bits, true);
  }

 private:
  void include(const JointTracks& clip) {
    for (const auto& [slot, value] : clip.constants) {
      include(slot, value);
    }
    const NarrowTracks& narrow = clip.narrow;
    for (std::size_t key = 0; key < narrow.keys.size(); ++key) {
      const std::size_t track = key % narrow.slots.size();
      include(narrow.slots[track], std::int64_t{narrow.bases[track]} +
                                       (narrow.keys[key] * share_one >> narrow.shifts[track]));
    }
    for (std::size_t key = 0; key < clip.wide.keys.size(); ++key) {
      include(clip.wide.slots[key % clip.wide.slots.size()], clip.wide.keys[key]);
    }
  }

  void include(std::size_t slot, std::int64_t value) {
    low_[slot] = std::min(low_[slot], value);
    high_[slot] = std::max(high_[slot], value);
  }

  [[nodiscard]] Vec3 farthest(std::size_t joint, std::size_t row, int bits, bool from_rest) const {
    const auto component = [&](std::size_t axis) {
      const std::size_t slot = joint_slot(joint, row + axis);
      const std::int64_t from = from_rest ? rest_[slot] : 0;
      const std::int64_t stored = std::max(high_[slot] - from, from - low_[slot]);
      return Fixed::from_raw(scale_by_power_of_two(stored, Fixed::fraction_bits - bits)) +
             Fixed::from_raw(stored != 0 ? 1 : 0);
    };
    return {component(0), component(1), component(2)};
  }

  std::span<const std::int32_t> rest_;
  std::vector<std::int64_t> low_;
  std::vector<std::int64_t> high_;
};

Fixed largest_component(const Vec3& v) {
  return std::max({abs(v.x), abs(v.y), abs(v.z)});
}

/// With one to spare, for the step that is tried between ticks and for a negative weight.
std::int64_t gain_of(const GraphRun& run, const GraphData& graph) {
  Fixed sum;
  Fixed covers = 1;
  for (const ShownNode& shown : run.shown) {
    if (graph.nodes[shown.node].is_clip) {
      sum += abs(shown.weight);
    } else {
      covers *= std::max<Fixed>(abs(shown.weight), 1);
    }
  }
  return ceil(sum * covers) + 1;
}

std::int64_t gain_of(const LibraryData& library, const EntityState& state) {
  std::int64_t total = 1;
  for (const Controller& controller : state.controllers) {
    std::int64_t own = library.has_graphs ? 2 : 1;
    for (const GraphRun& run : controller.graphs) {
      own = std::max(own, gain_of(run, *graph_of(library, controller, run.entry)));
    }
    // A clip's first frame may be as far from rest on one side as the clip is on the other.
    own *= controller.settings.mixing == Mixing::add_motion ? 2 : 1;
    // A graph may add its clips to what the controllers below have left.
    const bool replaces =
        controller.settings.mixing == Mixing::replace && (controller.graphs.empty() || total == 1);
    total = replaces ? std::max(total, own) : total + own;
  }
  return total;
}

using ClipList = SmallVector<std::uint32_t, max_entries>;

/// Those that a state may show with no further command. One past the last stands for them all.
void list_clips_to_come(const LibraryData& library, const EntityState& state, ClipList& clips) {
  for (const std::uint32_t clip : library.reset_clips) {
    clips.add(clip);
  }
  bool may_play_any = !state.deferred.empty();
  for (const Controller& controller : state.controllers) {
    may_play_any |= !controller.queue.empty() || !controller.next_clips.empty() ||
                    controller.run.machine != none;
    for (const BlendEntry& entry : controller.entries) {
      if (const std::uint32_t clip = entry.playhead.clip; clip != none) {
        clips.add(clip);
        may_play_any |= library.clips[clip].next.playhead.clip != none;
      }
    }
  }
  if (may_play_any) {
    clips.add(static_cast<std::uint32_t>(library.clips.size()));
  }
}

}  // namespace

Fixed extent_of(const Shape& shape) {
  return std::visit(ShapeExtent(), shape);
}

ReachMeter::ReachMeter(const LibraryData& library, std::span<const Shape> shapes,
                       std::span<const std::size_t> joints)
    : library_(library) {
  const RigData& rig = library.rig->data();
  std::vector<std::optional<std::size_t>> bone_of(rig.joints.size());
  for (const std::size_t leaf : joints) {
    for (std::optional joint = leaf; joint && !bone_of[*joint];
         joint = library.rig->parent(*joint)) {
      bone_of[*joint] = 0;
    }
  }

  for (std::size_t joint = 0; joint < bone_of.size(); ++joint) {
    if (!bone_of[joint]) {
      continue;
    }
    const std::optional<std::size_t> parent = library.rig->parent(joint);
    bone_of[joint] = bones_.size();
    bones_.push_back({static_cast<Joint>(joint), parent ? bone_of[*parent] : std::nullopt});
    add_modifiers_of(bones_.back());
  }
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    std::optional<Fixed>& extent = bones_[bone_of[joints[index]].value_or(0)].extent;
    extent = std::max(extent.value_or(0), extent_of(shapes[index]));
  }
  add_sizes();
}

void ReachMeter::add_sizes() {
  const std::size_t count = library_.clips.size();
  for (std::size_t clip = 0; clip <= count; ++clip) {
    add_own_sizes(clip);
  }
  for (Bone& bone : bones_) {
    bone.at_rest = bone.by_clip.back();
    add_bedrock_sizes(bone);
  }
  const auto include = [&](std::size_t whole, std::size_t part) {
    for (Bone& bone : bones_) {
      bone.by_clip[whole].include(bone.by_clip[part]);
    }
  };
  std::vector<bool> has_nested_sizes(count);
  const auto include_nested = [&](std::uint32_t clip, const auto& recurse) -> void {
    if (has_nested_sizes[clip]) {
      return;
    }
    has_nested_sizes[clip] = true;
    for (const NestedKeys& keys : library_.clips[clip].nested) {
      for (const NestedKey& key : keys) {
        if (key.clip != none) {
          const std::uint32_t child = library_.clips[clip].first_of_pack + key.clip;
          recurse(child, recurse);
          include(clip, child);
        }
      }
    }
  };
  // Graphs come after the clips that they play.
  for (std::uint32_t clip = 0; clip < count; ++clip) {
    include_nested(clip, include_nested);
    include(count, clip);
    if (const GraphData* graph = library_.clips[clip].graph.get()) {
      for (const std::uint32_t node : graph->clip_nodes) {
        const std::uint32_t own = graph->nodes[node].clip.playhead.clip;
        include(clip, own != none ? own : clip);
      }
    }
  }
}

void ReachMeter::add_own_sizes(std::size_t clip) {
  const RigData& rig = library_.rig->data();
  const bool is_rest = clip == library_.clips.size();

  const SlotRanges ranges(rig, is_rest ? nullptr : library_.joint_assets.clips[clip]);
  for (Bone& bone : bones_) {
    const auto joint = static_cast<std::size_t>(bone.joint);
    const int length_bits = translation_bits_of(rig, joint);
    const int own_scale_bits = scale_bits_of(rig, joint);
    const Sizes sizes{{length(ranges.largest(joint, translation_row, length_bits)),
                       length(ranges.change(joint, translation_row, length_bits))},
                      {largest_component(ranges.largest(joint, scale_row, own_scale_bits)),
                       largest_component(ranges.change(joint, scale_row, own_scale_bits))}};
    bone.by_clip.push_back(sizes);
  }
}

void ReachMeter::add_bedrock_sizes(Bone& bone) const {
  const RigData& rig = library_.rig->data();
  if (!rig.bedrock) {
    return;
  }
  const std::vector<MaxJointChange> changes =
      greatest_changes(*rig.bedrock, static_cast<std::size_t>(bone.joint));
  for (std::size_t clip = 0; clip < library_.clips.size(); ++clip) {
    if (const std::uint32_t index = library_.clips[clip].bedrock_index; index != none) {
      const auto [position, scale] = changes[index];
      Sizes& sizes = bone.by_clip[clip];
      sizes.include({{sizes.length.largest + position, position}, {0, scale}});
    }
  }
}

Fixed ReachMeter::scale_under(const Size& scale, std::int64_t gain) const {
  if (!library_.rig->data().bedrock || scale.change == 0) {
    return scale.largest + scale.change * (gain - 1);
  }
  // Bedrock's scales multiply.
  Fixed product = 1;
  for (; gain > 0 && product != Fixed::max(); --gain) {
    product += product * scale.change + Fixed::from_raw(1);
  }
  return std::max(scale.largest, product);
}

void ReachMeter::add_modifiers_of(Bone& bone) {
  for (const LibraryModifier& modifier : library_.modifiers) {
    const auto* given = std::get_if<OverrideData>(&modifier.kind);
    if (given != nullptr && given->joint == bone.joint &&
        given->channel != modifier::Override::Channel::rotation) {
      bone.overrides.push_back(given);
    }
    if (const auto* feet = std::get_if<FeetData>(&modifier.kind);
        feet != nullptr && feet->hips == bone.joint) {
      bone.drop += stored_to_fixed(
          static_cast<std::int32_t>(std::min<q28::Number>(feet->max_drop, value_limit)),
          library_.rig->data().position_bits);
    }
  }
}

Reach ReachMeter::of(const EntityState& state) const {
  const std::int64_t gain = gain_of(library_, state);
  ClipList clips;
  list_clips_to_come(library_, state, clips);
  constexpr std::size_t usual_bones = 64;
  SmallVector<Reach, usual_bones> of_bones;
  Reach whole;
  for (const Bone& bone : bones_) {
    Sizes sizes = bone.at_rest;
    for (const std::uint32_t clip : clips) {
      sizes.include(bone.by_clip[clip]);
    }
    Fixed own_length = sizes.length.largest + sizes.length.change * (gain - 1);
    Fixed own_scale = scale_under(sizes.scale, gain);
    for (const OverrideData* given : bone.overrides) {
      const auto component = [&](std::uint32_t axis) {
        return abs(read_parameter(library_, state, given->value + axis));
      };
      if (given->channel == modifier::Override::Channel::position) {
        own_length += component(0) + component(1) + component(2);
      } else {
        const Fixed value = largest_component({component(0), component(1), component(2)});
        own_scale = std::max(own_scale, given->adds ? own_scale * value : value);
      }
    }
    const Reach above = bone.parent ? of_bones[*bone.parent] : Reach{0, 1};
    const Reach own{above.distance + above.scale * own_length + bone.drop,
                    above.scale * own_scale + Fixed::from_raw(1)};
    of_bones.add(own);
    if (bone.extent) {
      whole = {std::max(whole.distance, own.distance + own.scale * *bone.extent),
               std::max(whole.scale, own.scale)};
    }
  }
  // For rounding.
  return {whole.distance + whole.distance / 64 + Fixed::ratio(1, 256), whole.scale};
}

}  // namespace tactus::detail
