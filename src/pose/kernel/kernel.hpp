#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "pack/clip_data.hpp"
#include "pack/rig_data.hpp"
#include "tactus/pack/skin.hpp"
#include "tactus/pose/simd.hpp"

namespace tactus::detail {

/// How much of a layer to take, in `share_bits`: one amount for all, or one for each lane.
struct Shares {
  std::int32_t uniform = 0;
  const std::int32_t* per_lane = nullptr;

  [[nodiscard]] std::int32_t at(std::size_t lane) const {
    return per_lane != nullptr ? per_lane[lane] : uniform;
  }
};

/// Memory that will soon be written. It is fetched into the cache a step for each joint.
struct PrefetchRange {
  const void* start = nullptr;
  std::size_t step = 0;
};

/// What one unit of a joint's matrix is worth, by column.
using ColumnUnits = std::array<float, 4>;

struct ModelTarget {
  std::int32_t* model = nullptr;

  /// The model that will be written next, to fetch into the cache meanwhile, or else this one.
  const std::int32_t* upcoming = nullptr;

  /// Room for `basis_slots` for each joint of each block.
  std::int32_t* scratch = nullptr;
};

/// A straight line between two rotations turns fastest in its middle. With u for the share less a
/// half, v for its square and e for 1 - cos(half the angle), the share that turns evenly is greater
/// by u (v - 1/4) e (a + e (b + c v + e (d + v (f + g v)))). These are fitted, in `share_bits`.
struct EvenTurn {
  static constexpr std::int32_t a = 22'164;
  static constexpr std::int32_t b = 3236;
  static constexpr std::int32_t c = 10'192;
  static constexpr std::int32_t d = 2753;
  static constexpr std::int32_t f = 16'294;
  static constexpr std::int32_t g = 38'594;
};

/// Below this squared length, a rotation is lengthened before it is normalised.
inline constexpr std::int32_t short_rotation = rotation_one / 16 * 7;

/// Enough for the shortest rotation that is not zero.
inline constexpr int max_lengthenings = 32;

/// The arithmetic of posing. kernel/scalar_kernel.cpp defines every result, and the SIMD paths
/// repeat it bit for bit on any input, sensible or not. Poses are laid out as in pack/layout.hpp.
struct Kernel {
  void (*copy)(PoseLayout layout, const std::int32_t* from, std::int32_t* pose);

  /// Overwrites the slots that the tracks move.
  void (*sample)(const NarrowTracks& tracks, const Moment& moment, std::int32_t* pose);

  /// Copies from `below` the slots whose bit in `animated` is clear.
  void (*fill_unanimated)(PoseLayout layout, const std::uint8_t* animated,
                          const std::int32_t* below, std::int32_t* pose);

  /// Moves `pose` towards `target`. Rotations take the shorter way, and are left unnormalised.
  void (*mix)(PoseLayout layout, Shares shares, const std::int32_t* target, std::int32_t* pose);

  /// Applies the difference from `reference` to `target`. Rotations are left unnormalised.
  void (*add)(PoseLayout layout, Shares shares, const std::int32_t* target,
              const std::int32_t* reference, std::int32_t* pose);

  /// The same, but a share of a turn has that share of its angle, to within 0.0002 radians.
  void (*fold)(PoseLayout layout, Shares shares, const std::int32_t* target,
               const std::int32_t* reference, std::int32_t* pose);

  /// Brings rotations that are no longer than 1 to unit length.
  void (*normalize)(PoseLayout layout, std::int32_t* pose);

  /// Applies the hierarchy. Rotations need not be normalised, so long as their squared length is
  /// from 0.4 to 1.
  void (*to_model)(const RigData& rig, const std::int32_t* pose, const ModelTarget& target);

  // The rest are in floats, for drawing. Nothing in a simulation may depend on them.

  /// As to_model, in a little over half the time. It writes whole blocks of joints, and takes
  /// rotations of any length.
  void (*to_matrices)(const RigData& rig, const std::int32_t* pose, Matrix3x4<float>* matrices,
                      PrefetchRange upcoming);

  /// Converts a model pose.
  void (*to_floats)(std::span<const ColumnUnits> units, const std::int32_t* model,
                    Matrix3x4<float>* out);

  /// Multiplies each bound joint's matrix by its inverse bind.
  void (*skin)(const Matrix3x4<float>* matrices, std::span<const Skin::Binding> bindings,
               Matrix3x4<float>* out);
};

extern const Kernel scalar_kernel;

/// Null unless this build has the path and this processor can run it.
const Kernel* find_kernel(SimdPath path);

inline const Kernel& kernel_or_scalar(SimdPath path) {
  const Kernel* kernel = find_kernel(path);
  return kernel != nullptr ? *kernel : scalar_kernel;
}

}  // namespace tactus::detail
