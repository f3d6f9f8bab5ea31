#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "pose/kernel.hpp"
#include "tactus/pack/aligned_vector.hpp"
#include "tactus/pose/layer.hpp"

namespace tactus::detail {

/// Carries out the rules of BlendMode with a kernel's steps. Layers must have been checked.
class Blender {
 public:
  Blender(const RigData& rig, const Kernel& kernel);

  void blend(std::span<const Layer> layers, std::int32_t* pose);

 private:
  void sample(const Layer& layer, const std::int32_t* below, std::int32_t* pose) const;
  void mix_evenly(std::span<const Layer> group, const std::int32_t* below, std::int32_t* pose);
  void mix_masked(std::span<const Layer> group, const std::int32_t* below, std::int32_t* pose);
  void add(const Layer& layer, std::int32_t* pose);

  const RigData& rig_;
  const Kernel& kernel_;

  // Poses.
  AlignedVector<std::int32_t> sampled_;
  AlignedVector<std::int32_t> below_;

  // By lane, for masked layers.
  AlignedVector<std::int32_t> shares_;
  std::vector<std::int64_t> totals_;
};

}  // namespace tactus::detail
