#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "tactus/math/quaternion.hpp"
#include "tactus/math/vector.hpp"
#include "tactus/pack/aligned_vector.hpp"
#include "tactus/pack/rig.hpp"

namespace tactus {

/// A joint of a LocalPose for an engine's scene. The rotation is x, y, z and w, of unit length.
struct RealTransform {
  std::array<float, 4> rotation{};
  std::array<float, 3> translation{};
  std::array<float, 3> scale{};
};

/// Each joint's transform relative to its parent, in source units, and the morph weights.
///
/// Values are held more finely than Fixed, and the getters round them. Indices must be in range.
class LocalPose {
 public:
  /// The rest pose.
  explicit LocalPose(Rig rig);

  [[nodiscard]] const Rig& rig() const { return rig_; }

  [[nodiscard]] Quat rotation(std::size_t joint) const;
  [[nodiscard]] Vec3 translation(std::size_t joint) const;
  [[nodiscard]] Vec3 scale(std::size_t joint) const;
  [[nodiscard]] Fixed morph_weight(std::size_t morph) const;

  /// Writes the first joints, as many as there is room for, without rounding them to Fixed.
  void to_real(std::span<RealTransform> out) const;

  /// For edits that hit shapes do not follow, between Poser::blend and Poser::to_model. The
  /// rotation is normalised, and the others are clamped to the range that the rig was baked with.
  void set_rotation(std::size_t joint, const Quat& rotation);
  void set_translation(std::size_t joint, const Vec3& translation);
  void set_scale(std::size_t joint, const Vec3& scale);

 private:
  friend detail::PoseAccess;

  Rig rig_;
  detail::AlignedVector<std::int32_t> values_;
};

}  // namespace tactus
