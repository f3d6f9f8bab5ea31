#include "pose/hit_shapes/pruned_library.hpp"

#include "pack/pose_access.hpp"

namespace tactus::detail {
namespace {

using Indices = std::vector<std::optional<std::size_t>>;

Indices number_needed_joints(const Rig& rig, std::span<const std::size_t> wanted,
                             std::optional<std::size_t> origin) {
  Indices indices(rig.joint_count());
  for (const std::size_t leaf : wanted) {
    for (std::optional joint = leaf; joint && joint != origin && !indices[*joint];
         joint = rig.parent(*joint)) {
      indices[*joint] = 0;
    }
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
    : indices_(number_needed_joints(*library.rig, wanted, origin)),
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
