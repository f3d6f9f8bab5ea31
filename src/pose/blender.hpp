#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pose/kernel/kernel.hpp"
#include "tactus/pack/aligned_vector.hpp"
#include "tactus/pose/layer.hpp"

namespace tactus::detail {

/// Carries out the rules of BlendMode with a kernel's steps. Layers must have been checked.
class Blender {
 public:
  Blender(const RigData& rig, const Kernel& kernel);

  /// Rotations come out with a squared length from 0.4 to 1.
  void blend(std::span<const Layer> layers, std::int32_t* pose);

 private:
  void sample(const Layer& layer, const std::int32_t* below, std::int32_t* pose) const;

  // Each writes `pose`, and returns how many mixes have shortened its rotations.
  std::size_t mix_evenly(std::span<const Layer> group, const std::int32_t* below,
                         std::int32_t* pose);
  std::size_t mix_masked(std::span<const Layer> group, const std::int32_t* below,
                         std::int32_t* pose);
  std::size_t add(const Layer& layer, const std::int32_t* below, std::int32_t* pose);

  const RigData& rig_;
  const Kernel& kernel_;

  // Poses.
  AlignedVector<std::int32_t> sampled_;
  AlignedVector<std::int32_t> below_;
  AlignedVector<std::int32_t> reference_;

  // By lane, for masked layers.
  AlignedVector<std::int32_t> shares_;
  std::vector<std::int64_t> totals_;
};

}  // namespace tactus::detail
