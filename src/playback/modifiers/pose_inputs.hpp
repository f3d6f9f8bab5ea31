#pragma once

#include <vector>

#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// The parameters of the tick after a state's, for a moment between the two. Targets and
/// placements move smoothly from one to the other. A later entry overrides an earlier one.
struct NextInputs {
  bool is_known = false;
  std::vector<ParameterValue> parameters;
};

/// Whether it has any inputs that are interpolated.
bool has_pose_inputs(const LibraryData& library, const EntityState& state);

/// Null if that weight has never faded.
const WeightFade* find_fade(const EntityState& state, std::uint32_t parameter);

/// In place of any that the weight has.
void write_fade(const LibraryData& library, const WeightFade& fade, EntityState& state);

/// How far a weight has got towards the value that it was given.
Fixed faded_weight(const LibraryData& library, const WeightFade& fade, Fixed to, Fixed time);

/// The inputs of a library's modifiers at one moment, by the index of each parameter.
class PoseInputs {
 public:
  void read(const LibraryData& library, const EntityState& state, Fixed time,
            const NextInputs& next);

  [[nodiscard]] Fixed number(std::uint32_t input) const { return values_[input - first_]; }
  [[nodiscard]] Fixed weight(std::uint32_t input) const {
    return std::clamp<Fixed>(number(input), 0, 1);
  }

  [[nodiscard]] Vec3 vector(std::uint32_t input) const {
    return {number(input), number(input + 1), number(input + 2)};
  }

  /// It may be of any length.
  [[nodiscard]] Quat rotation(std::uint32_t input) const {
    return {number(input), number(input + 1), number(input + 2), number(input + 3)};
  }

 private:
  void fill(const LibraryData& library, std::span<const ParameterValue> given,
            std::vector<Fixed>& values) const;
  void move_towards_next(const LibraryData& library, Fixed share);

  std::uint32_t first_ = 0;
  std::vector<Fixed> values_;
  std::vector<Fixed> next_;
};

}  // namespace tactus::detail
