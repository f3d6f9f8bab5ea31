#pragma once

#include <algorithm>
#include <cstdint>

#include "tactus/math/result.hpp"
#include "tactus/playback/parameter.hpp"

namespace tactus::detail {

/// The values that a parameter can have, numbered in order. The wire carries the numbers.
class ParameterGrid {
 public:
  /// Every Fixed, numbered by its raw value.
  ParameterGrid() = default;

  static Result<ParameterGrid> of(const Parameter& parameter);

  /// That of the nearest value.
  [[nodiscard]] std::int64_t index_of(Fixed value) const;

  /// Any index is safe.
  [[nodiscard]] Fixed value_at(std::int64_t index) const;

  [[nodiscard]] Fixed nearest(Fixed value) const {
    const bool has_every_value = raw_step_ == 1 && steps_in_turn_ == 0;
    return has_every_value ? std::clamp(value, low_, high_) : value_at(index_of(value));
  }

  /// From one index to another. For an angle, it goes the shorter way round.
  [[nodiscard]] std::int64_t distance(std::int64_t from, std::int64_t to) const;

 private:
  Fixed low_ = Fixed::min();
  Fixed high_ = Fixed::max();
  std::int64_t raw_step_ = 1;

  /// How many an angle has in one turn. Zero for any other.
  std::int64_t steps_in_turn_ = 0;
};

}  // namespace tactus::detail
