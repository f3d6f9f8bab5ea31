#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "tactus/math/result.hpp"
#include "tactus/pack/pack.hpp"
#include "tactus/source/model.hpp"

namespace tactus {

struct BakeOptions {
  static constexpr double finest_tolerance_mm = 0.01;
  static constexpr double coarsest_tolerance_mm = 100;

  int tick_rate = 60;

  /// How far a joint may stray from the source's curve at any instant, in mm per 2 m of rig.
  double tolerance_mm = 0.25;

  /// Events, step keys and clip lengths within 0.01 tick of a whole tick always move onto it.
  /// This does the same for every key.
  bool snap_all_keys = false;

  /// Called often, with the current clip and the fraction of the whole bake that is done.
  std::function<void(std::string_view clip, double done)> on_progress;
};

struct Baked {
  Pack pack;

  /// The length, in source units, that counts as 2 m. A Bedrock model is baked without loss, and
  /// has zero for this and for its errors.
  double rig_size = 0;

  /// For each clip, the worst error found by playing it back, in mm per 2 m of rig.
  std::vector<double> errors_mm;
};

/// Fails rather than miss the tolerance. The same model and options give the same pack on every
/// machine.
Result<Baked> bake(const source::Model& model, const BakeOptions& options = {});

/// Where a bake puts an event that is this far into its clip. For a host's own markers.
Result<Fixed> event_tick(double seconds, int tick_rate);

}  // namespace tactus
