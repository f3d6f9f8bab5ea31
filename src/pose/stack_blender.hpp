#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "playback/sample/sample_data.hpp"
#include "pose/kernel/kernel.hpp"
#include "tactus/pack/aligned_vector.hpp"

namespace tactus::detail {

/// Blends a sample's controllers with a kernel's steps.
///
/// No choice here depends on which joints the rig has, and no step mixes one joint with another. So
/// a rig that has been cut down gets the same bits for the joints that are left.
class StackBlender {
 public:
  StackBlender(const RigData& rig, const Kernel& kernel);

  /// Rotations come out with a squared length from 0.4 to 1.
  void blend(const SampleData& sample, const JointAssets& assets, std::int32_t* pose);

 private:
  [[nodiscard]] bool has_joints(std::span<const Part> parts) const;

  /// `below` must not be `pose`.
  void sample_parts(std::span<const Part> parts, bool first_frames, const std::int32_t* below,
                    std::int32_t* pose);
  void sample_entry(std::span<const Part> parts, Mixing mixing, const std::int32_t* base,
                    std::int32_t* pose);

  /// Returns whether it has left the rotations short.
  bool fade_entries(const EvaluatedLayer& stack, const std::int32_t* base, std::int32_t* pose);
  void fade_in(const EvaluatedEntry& showing, std::int32_t* pose);

  void apply_stack(const EvaluatedLayer& stack, const std::int32_t* below, std::int32_t* pose);

  const RigData& rig_;
  const Kernel& kernel_;

  // Of the call in hand.
  const SampleData* sample_ = nullptr;
  const JointAssets* assets_ = nullptr;

  // Poses.
  AlignedVector<std::int32_t> below_;
  AlignedVector<std::int32_t> stacked_;
  AlignedVector<std::int32_t> sampled_;
  AlignedVector<std::int32_t> under_part_;
  std::array<AlignedVector<std::int32_t>, 2> spare_;

  AlignedVector<std::int32_t> shares_;
  std::vector<std::uint8_t> animated_;
};

}  // namespace tactus::detail
