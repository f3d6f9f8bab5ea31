#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "pack/bytes.hpp"
#include "pack/layout.hpp"
#include "pack/name_index.hpp"
#include "tactus/pack/aligned_vector.hpp"

namespace tactus::detail {

struct BedrockData;

inline constexpr std::int32_t no_parent = -1;

/// The bound on `position_bits` and `scale_exponent`, in either direction.
inline constexpr int exponent_limit = 96;

struct JointRecord {
  std::string name;
  std::int32_t parent = no_parent;

  /// The joint's true basis is its stored basis times 2^scale_exponent. This keeps stored scales
  /// near 1 when an armature is scaled by 100 or 0.01.
  std::int8_t scale_exponent = 0;

  /// By row of the block.
  std::array<std::int32_t, block_rows> rest{};
};

struct MorphRecord {
  std::string name;
  std::uint32_t joint = 0;
  std::int32_t rest = 0;
};

/// A rig as a pack stores it.
struct RigRecord {
  /// A position in source units is its stored value over 2^position_bits.
  std::int8_t position_bits = 0;
  std::vector<JointRecord> joints;
  std::vector<MorphRecord> morphs;
};

inline int parent_exponent(const RigRecord& rig, std::size_t joint) {
  const std::int32_t parent = rig.joints[joint].parent;
  return parent == no_parent ? 0 : rig.joints[static_cast<std::size_t>(parent)].scale_exponent;
}

inline int translation_bits_of(const RigRecord& rig, std::size_t joint) {
  return rig.position_bits + parent_exponent(rig, joint);
}

inline int scale_bits_of(const RigRecord& rig, std::size_t joint) {
  return scale_bits + parent_exponent(rig, joint) - rig.joints[joint].scale_exponent;
}

inline int basis_bits_of(const RigRecord& rig, std::size_t joint) {
  return basis_bits - rig.joints[joint].scale_exponent;
}

/// What one stored unit is worth: 2^-bits, or the nearest that a float can hold.
inline float unit_of(int bits) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(127 - std::clamp(bits, -126, 126)) << 23);
}

/// One step of the hierarchy: the slots where a joint's parts lie, worked out in advance.
struct Link {
  std::uint32_t parent_matrix = 0;
  std::uint32_t matrix = 0;
  std::uint32_t basis = 0;
  std::uint32_t translation = 0;
};

/// A checked rig, with what the runtime derives from it.
struct RigData : RigRecord {
  PoseLayout layout;
  AlignedVector<std::int32_t> rest_pose;

  /// What one stored unit of each translation and scale is worth. Those of rotations are 1.
  AlignedVector<float> slot_units;

  /// Sorted by depth, so that neighbouring steps rarely wait for each other. Roots come first.
  std::vector<Link> links;
  std::size_t root_count = 0;

  NameIndex joint_names;

  /// Null unless its clips add Euler angles. It then has only the clips that it was baked with.
  std::shared_ptr<const BedrockData> bedrock;

  /// Equal for rigs whose clips and poses can be exchanged.
  std::uint64_t signature = 0;
};

Bytes encode_rig(const RigRecord& rig);
Result<RigData> decode_rig(ByteSpan bytes);

}  // namespace tactus::detail
