#pragma once

#include <span>

#include "playback/bedrock/scope.hpp"
#include "pose/euler/euler_angles.hpp"

namespace tactus::detail {

/// What a channel's keys are added to.
struct ChannelBase {
  /// What `this` reads on each axis.
  Axes so_far;

  /// The joint's rest angles, for spherical segments.
  const Axes& rest_angles;
};

/// A channel's value at a position in its clip. There must be a key.
Axes sample_keys(std::span<const EulerKey> keys, Fixed position, bool wraps,
                 const ChannelBase& base, Scope& scope);

}  // namespace tactus::detail
