#pragma once

#include <cstdint>

#include "pose/euler/euler_pose.hpp"

namespace tactus::detail {

/// Gives each joint that does not inherit scale the local scale that cancels its parents'. So the
/// local pose says it all, and whoever builds matrices from that needs no rule for such joints.
void cancel_inherited_scale(const RigData& rig, const EulerPose& pose, EulerScratch& scratch,
                            std::int32_t* out);

}  // namespace tactus::detail
