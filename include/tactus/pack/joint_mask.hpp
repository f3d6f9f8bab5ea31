#pragma once

#include <cstddef>
#include <cstdint>

#include "tactus/math/fixed.hpp"
#include "tactus/pack/aligned_vector.hpp"
#include "tactus/pack/rig.hpp"

namespace tactus {

/// A weight from 0 to 1 for each joint, which scales a layer's weight there. Morph weights follow
/// the joint that carries their mesh. Weights are clamped, and indices must be in range.
class JointMask {
 public:
  explicit JointMask(Rig rig, Fixed weight = 0);

  [[nodiscard]] const Rig& rig() const { return rig_; }
  [[nodiscard]] Fixed weight(std::size_t joint) const;

  void set(std::size_t joint, Fixed weight);

  /// Sets a joint and all that hangs from it.
  void set_branch(std::size_t joint, Fixed weight);

 private:
  friend detail::PoseAccess;

  void update_morphs();

  Rig rig_;
  detail::AlignedVector<std::int32_t> values_;
};

}  // namespace tactus
