#pragma once

#include <cstdint>
#include <string>

#include "tactus/math/result.hpp"
#include "tactus/source/model.hpp"

namespace tactus {

/// Which of a joint's movement carries the character. Axes are the model's, with y up.
struct RootChannels {
  enum class Turning : std::uint8_t { none, yaw, all };

  bool x = true;
  bool y = true;
  bool z = true;
  Turning turning = Turning::all;
  bool scale = true;

  /// For hips: they keep their bounce and sway, and hand over their travel across the ground.
  static constexpr RootChannels ground() { return {true, false, true, Turning::none, false}; }
};

/// Moves a joint's travel from its tracks into each clip's root motion, so that the clips play on
/// the spot where they start. The motion times the new pose is the old pose. Clips that do not
/// animate the joint are left alone, but some clip must. A failure leaves the model as it was.
Result<void> extract_root_motion(source::Model& model, const std::string& joint,
                                 const RootChannels& channels = {});

}  // namespace tactus
