#pragma once

#include <cstddef>
#include <span>

#include "tactus/math/result.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/source/model.hpp"

namespace tactus {

/// How a joint of another skeleton differs from the baked one.
struct JointFit {
  std::size_t joint = 0;
  source::Transform rest;

  /// Multiplies the translations that clips give it, and root motion that was taken from it.
  double motion_scale = 1;
};

/// A pack's clips and skins on a skeleton with the same joints and other rests. What a clip
/// animates stays as it is, and the rest of its pose takes the new rests. Anything for drawing is
/// left out.
Result<Pack> retarget(const Pack& pack, std::span<const JointFit> joints);

}  // namespace tactus
