#pragma once

#include <ozz/animation/runtime/skeleton.h>
#include <ozz/base/containers/vector.h>
#include <ozz/base/maths/simd_math.h>
#include <ozz/base/maths/soa_transform.h>

#include "peer.hpp"

namespace tactus::bench {

/// ozz's aim and two-bone jobs. After each, only the joints below it are brought to model space.
class OzzIk {
 public:
  struct Pose {
    const ozz::animation::Skeleton* skeleton = nullptr;
    ozz::span<ozz::math::SoaTransform> locals;
    ozz::span<ozz::math::Float4x4> models;
  };

  void set_goals(const Peer::Limbs& limbs, std::span<const Peer::Goals> goals);

  /// Does nothing without goals. Returns false if a job fails.
  [[nodiscard]] bool run(std::size_t character, const Pose& pose) const;

 private:
  struct Goals {
    ozz::math::Float3 gaze;
    std::array<ozz::math::Float3, 2> feet;
  };

  Peer::Limbs limbs_;
  std::vector<Goals> goals_;
};

}  // namespace tactus::bench
