#pragma once

namespace tactus::detail {

/// The library's way to the raw values of a LocalPose, ModelPose or JointMask.
struct PoseAccess {
  template <typename Holder>
  static auto* values(Holder& holder) {
    return holder.values_.data();
  }
};

}  // namespace tactus::detail
