#include "playback/library/parameter_grid.hpp"

#include <algorithm>

#include "tactus/math/limits.hpp"
#include "tactus/math/trigonometry.hpp"

namespace tactus::detail {
namespace {

/// From zero to below the divisor, which must be above zero.
std::int64_t modulo(Wide dividend, std::int64_t divisor) {
  const auto remainder = static_cast<std::int64_t>(dividend % divisor);
  return remainder < 0 ? remainder + divisor : remainder;
}

}  // namespace

Result<ParameterGrid> ParameterGrid::of(const Parameter& parameter) {
  const bool wraps = parameter.type == ParameterType::angle;
  const auto [low, high] = parameter.range.value_or(
      wraps ? ParameterRange{-pi, pi} : ParameterRange{Fixed::min(), Fixed::max()});
  if (low >= high) {
    return fail("its range must go from a lower number to a higher one");
  }
  if (wraps && std::max(abs(low), abs(high)) > limits::angle_range) {
    return fail("an angle's range must be within " + std::to_string(limits::angle_range) +
                " of zero");
  }
  if (parameter.step < 0 || parameter.step > high - low) {
    return fail("its step must be from zero to the width of its range");
  }
  ParameterGrid grid;
  grid.low_ = low;
  grid.high_ = high;
  grid.raw_step_ = std::max<std::int64_t>(parameter.step.raw(), 1);
  if (wraps) {
    grid.steps_in_turn_ = ((high - low).raw() + grid.raw_step_ / 2) / grid.raw_step_;
  }
  return grid;
}

std::int64_t ParameterGrid::index_of(Fixed value) const {
  if (steps_in_turn_ != 0) {
    const std::int64_t turn = (high_ - low_).raw();
    const std::int64_t within = modulo(Wide{value.raw()} - low_.raw(), turn);
    return modulo((wide_multiply(within, steps_in_turn_) + turn / 2) / turn, steps_in_turn_);
  }
  value = std::clamp(value, low_, high_);
  if (raw_step_ == 1) {
    return value.raw();
  }
  const std::int64_t below = value.raw() / raw_step_ - (value.raw() % raw_step_ < 0 ? 1 : 0);
  const Fixed down = value - value_at(below);
  const Fixed up = value_at(below + 1) - value;

  // A tie goes away from zero, so that left and right are alike.
  return down < up || (down == up && value <= 0) ? below : below + 1;
}

Fixed ParameterGrid::value_at(std::int64_t index) const {
  if (steps_in_turn_ != 0) {
    const Wide scaled = wide_multiply(modulo(index, steps_in_turn_), (high_ - low_).raw());
    return low_ + Fixed::from_raw(saturate((scaled + steps_in_turn_ / 2) / steps_in_turn_));
  }
  return std::clamp(Fixed::from_raw(saturate(wide_multiply(index, raw_step_))), low_, high_);
}

std::int64_t ParameterGrid::distance(std::int64_t from, std::int64_t to) const {
  const Wide difference = Wide{to} - from;
  if (steps_in_turn_ == 0) {
    // It wraps where it overflows, and so does adding it back.
    return static_cast<std::int64_t>(difference);
  }
  return modulo(difference + steps_in_turn_ / 2, steps_in_turn_) - steps_in_turn_ / 2;
}

}  // namespace tactus::detail
