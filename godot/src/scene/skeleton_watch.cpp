#include "scene/skeleton_watch.hpp"

#include <bit>

namespace tactus::godot {
namespace {

/// A NaN is then equal to itself.
std::uint64_t motion_scale_bits_of(const gd::Skeleton3D& skeleton) {
  return std::bit_cast<std::uint64_t>(skeleton.get_motion_scale());
}

}  // namespace

void SkeletonWatch::watch(std::span<const JointTarget> targets, const gd::Callable& on_new_rests) {
  skeletons_.clear();
  for (const gd::Skeleton3D& skeleton : skeletons_of(targets)) {
    skeletons_.push_back({skeleton.id(), motion_scale_bits_of(skeleton)});

    // The signal came with Godot 4.4.
    if (skeleton.has_signal("rest_updated") &&
        !skeleton.is_connected("rest_updated", on_new_rests)) {
      skeleton.connect("rest_updated", on_new_rests);
    }
  }
}

bool SkeletonWatch::has_new_motion_scale() {
  bool is_new = false;
  for (Skeleton& watched : skeletons_) {
    if (const gd::Skeleton3D skeleton(watched.id); skeleton) {
      const std::uint64_t bits = motion_scale_bits_of(skeleton);
      is_new |= std::exchange(watched.motion_scale_bits, bits) != bits;
    }
  }
  return is_new;
}

}  // namespace tactus::godot
