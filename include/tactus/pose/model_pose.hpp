#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "tactus/math/vector.hpp"
#include "tactus/pack/aligned_vector.hpp"
#include "tactus/pack/rig.hpp"
#include "tactus/pack/skin.hpp"

namespace tactus {

/// Each joint's transform in the model's own space and source units, and the morph weights.
///
/// Values are held more finely than Fixed, and the getters round them. Indices must be in range.
class ModelPose {
 public:
  /// All zeros, until a Poser fills it.
  explicit ModelPose(Rig rig);

  [[nodiscard]] const Rig& rig() const { return rig_; }

  [[nodiscard]] Vec3 position(std::size_t joint) const;

  /// The joint's x, y and z axes, with their scale.
  [[nodiscard]] std::array<Vec3, 3> basis(std::size_t joint) const;

  [[nodiscard]] Fixed morph_weight(std::size_t morph) const;

  /// Covers every bit of the pose, and is the same on every machine.
  [[nodiscard]] std::uint64_t checksum() const;

  /// The joint's transform without rounding, for tools and renderers.
  [[nodiscard]] Matrix3x4<double> matrix(std::size_t joint) const;

 private:
  friend detail::PoseAccess;

  Rig rig_;
  detail::AlignedVector<std::int32_t> values_;
};

}  // namespace tactus
