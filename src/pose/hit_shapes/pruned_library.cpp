#include "pose/hit_shapes/pruned_library.hpp"

#include "pack/pose_access.hpp"

namespace tactus::detail {
namespace {

using Indices = std::vector<std::optional<std::size_t>>;

void keep_with_parents(const Rig& rig, std::size_t leaf, Indices& indices) {
  for (std::optional joint = leaf; joint && !indices[*joint]; joint = rig.parent(*joint)) {
    indices[*joint] = 0;
  }
}

void keep_joints_of(const LibraryModifier& modifier, const Rig& rig, Indices& indices) {
  for (const std::vector<Joint>* joints : {&modifier.changed, &modifier.read}) {
    for (const Joint joint : *joints) {
      keep_with_parents(rig, static_cast<std::size_t>(joint), indices);
    }
  }
}

/// From the last to the first, since one may need the joints that an earlier one changes.
std::vector<bool> find_needed_modifiers(const LibraryData& library,
                                        std::span<const std::size_t> wanted) {
  Indices kept(library.rig->joint_count());
  for (const std::size_t leaf : wanted) {
    keep_with_parents(*library.rig, leaf, kept);
  }
  const auto is_kept = [&](Joint joint) {
    return kept[static_cast<std::size_t>(joint)].has_value();
  };
  const auto matters = [&](const LibraryModifier& one) {
    return std::ranges::any_of(one.changed, is_kept);
  };
  const std::span modifiers(library.modifiers.begin(), library.modifiers.end());
  std::vector<bool> is_needed(modifiers.size());
  for (std::size_t end = modifiers.size(); end > 0;) {
    // Those that are joined stay together.
    std::size_t first = end - 1;
    while (first > 0 && modifiers[first].joins_previous) {
      --first;
    }
    const bool is_group_needed =
        std::ranges::any_of(modifiers.subspan(first, end - first), matters);
    for (std::size_t index = first; index < end && is_group_needed; ++index) {
      is_needed[index] = true;
      keep_joints_of(modifiers[index], *library.rig, kept);
    }
    end = first;
  }
  return is_needed;
}

Indices number_needed_joints(const LibraryData& library, std::span<const std::size_t> wanted,
                             const std::vector<bool>& needed_modifiers,
                             std::optional<std::size_t> origin) {
  const Rig& rig = *library.rig;
  Indices indices(rig.joint_count());
  for (std::size_t index = 0; index < needed_modifiers.size(); ++index) {
    if (needed_modifiers[index]) {
      keep_joints_of(library.modifiers[index], rig, indices);
    }
  }
  for (const std::size_t leaf : wanted) {
    keep_with_parents(rig, leaf, indices);
  }
  // Modifiers work in the model's space, and so need the joints from the origin up.
  const bool keeps_upper = std::ranges::count(needed_modifiers, true) != 0;
  for (std::optional joint = origin; joint && !keeps_upper; joint = rig.parent(*joint)) {
    indices[*joint].reset();
  }
  std::size_t count = 0;
  for (std::optional<std::size_t>& index : indices) {
    if (index) {
      index = count++;
    }
  }
  return indices;
}

Rig prune_rig(const RigData& rig, const Indices& indices, std::optional<std::size_t> origin) {
  // The origin's scale goes into the unit, so that stored values keep their meaning.
  const int shift = origin ? rig.joints[*origin].scale_exponent : 0;
  const auto exponent = [](int value) {
    return static_cast<std::int8_t>(std::clamp(value, -exponent_limit, exponent_limit));
  };
  RigRecord record{.position_bits = exponent(rig.position_bits + shift)};
  for (std::size_t joint = 0; joint < indices.size(); ++joint) {
    if (indices[joint]) {
      JointRecord& kept = record.joints.emplace_back(rig.joints[joint]);
      const std::optional<std::size_t> parent =
          kept.parent != no_parent ? indices[static_cast<std::size_t>(kept.parent)] : std::nullopt;
      kept.parent = parent ? static_cast<std::int32_t>(*parent) : no_parent;
      kept.scale_exponent = exponent(kept.scale_exponent - shift);
    }
  }
  // Part of a valid rig is valid.
  return Rig(std::make_shared<const RigData>(*decode_rig(encode_rig(record))));
}

/// Of values that lie frame after frame, those of some tracks.
template <typename Value>
std::vector<Value> columns_of(const std::vector<Value>& values, std::size_t track_count,
                              std::span<const std::size_t> tracks) {
  std::vector<Value> kept;
  for (std::size_t frame_start = 0; frame_start < values.size(); frame_start += track_count) {
    for (const std::size_t track : tracks) {
      kept.push_back(values[frame_start + track]);
    }
  }
  return kept;
}

}  // namespace

PrunedLibrary::PrunedLibrary(const LibraryData& library, std::span<const std::size_t> wanted,
                             std::optional<std::size_t> origin)
    : needed_modifiers_(find_needed_modifiers(library, wanted)),
      indices_(number_needed_joints(library, wanted, needed_modifiers_, origin)),
      kept_origin_(origin ? indices_[*origin] : std::nullopt),
      rig_(prune_rig(library.rig->data(), indices_, origin)) {
  const JointAssets& whole = library.joint_assets;
  clips_.reserve(whole.clips.size());
  for (const JointTracks* clip : whole.clips) {
    assets_.clips.push_back(clip != nullptr ? &clips_.emplace_back(prune(*clip)) : nullptr);
  }
  masks_.reserve(whole.masks.size());
  for (const std::int32_t* mask : whole.masks) {
    JointMask& pruned = masks_.emplace_back(rig_);
    for (std::size_t joint = 0; joint < indices_.size(); ++joint) {
      if (indices_[joint]) {
        pruned.set(*indices_[joint], Fixed::from_raw(mask[joint]));
      }
    }
    assets_.masks.push_back(PoseAccess::values(pruned));
  }
  assets_.mask_groups = {assets_.masks, rig_.data().layout.lanes()};
}

std::vector<std::uint32_t> PrunedLibrary::slots() const {
  std::vector<std::uint32_t> slots(indices_.size());
  std::ranges::transform(indices_, slots.begin(), [](const std::optional<std::size_t>& index) {
    return static_cast<std::uint32_t>(joint_slot(index.value_or(0), 0));
  });
  return slots;
}

void PrunedLibrary::clear_upper_joints(std::int32_t* local) const {
  for (std::optional joint = kept_origin_; joint; joint = rig_.parent(*joint)) {
    for (std::size_t row = 0; row < block_rows; ++row) {
      local[joint_slot(*joint, row)] = identity_joint[row];
    }
  }
}

std::optional<std::uint32_t> PrunedLibrary::new_slot(std::size_t slot) const {
  // Morph weights lie after the last block, and so come out past the last joint.
  const std::size_t joint = slot / block_slots * row_width + slot % row_width;
  if (joint >= indices_.size() || !indices_[joint]) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(joint_slot(*indices_[joint], slot % block_slots / row_width));
}

JointTracks PrunedLibrary::prune(const JointTracks& clip) const {
  JointTracks pruned{.frames = clip.frames};
  for (const Constant& constant : clip.constants) {
    if (const std::optional<std::uint32_t> slot = new_slot(constant.slot)) {
      pruned.constants.push_back({*slot, constant.value});
    }
  }
  const auto keep_tracks = [&](const std::vector<std::uint32_t>& slots,
                               std::vector<std::uint32_t>& kept_slots) {
    std::vector<std::size_t> tracks;
    for (std::size_t track = 0; track < slots.size(); ++track) {
      if (const std::optional<std::uint32_t> slot = new_slot(slots[track])) {
        kept_slots.push_back(*slot);
        tracks.push_back(track);
      }
    }
    return tracks;
  };
  const std::vector<std::size_t> narrow = keep_tracks(clip.narrow.slots, pruned.narrow.slots);
  pruned.narrow.bases = columns_of(clip.narrow.bases, clip.narrow.slots.size(), narrow);
  pruned.narrow.shifts = columns_of(clip.narrow.shifts, clip.narrow.slots.size(), narrow);
  pruned.narrow.keys = columns_of(clip.narrow.keys, clip.narrow.slots.size(), narrow);
  const std::vector<std::size_t> wide = keep_tracks(clip.wide.slots, pruned.wide.slots);
  pruned.wide.keys = columns_of(clip.wide.keys, clip.wide.slots.size(), wide);

  pruned.animated.resize(rig_.data().layout.rows());
  for (std::size_t old_slot = 0; old_slot < clip.animated.size() * row_width; ++old_slot) {
    const std::optional<std::uint32_t> slot = new_slot(old_slot);
    if (slot && clip.animates(old_slot)) {
      pruned.animated[*slot / row_width] |= static_cast<std::uint8_t>(1U << *slot % row_width);
    }
  }
  return pruned;
}

}  // namespace tactus::detail
