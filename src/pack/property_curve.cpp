#include "pack/property_curve.hpp"

#include "pack/layout.hpp"

namespace tactus::detail {
namespace {

/// Progress along a segment, in `fine_bits`. Easing may take it a little outside 0 to 1.
using Progress = std::int64_t;

constexpr Progress whole_way = Progress{1} << fine_bits;
constexpr int finer_bits = fine_bits - Fixed::fraction_bits;

Fixed progress_to_fixed(Progress progress) {
  return Fixed::from_raw(saturate(round_shift(progress, finer_bits)));
}

/// The weights of a cubic Bezier's two control points, and of its end with both of them.
struct BezierWeights {
  explicit BezierWeights(Progress t) {
    const Progress spread = 3 * t * (whole_way - t) >> fine_bits;
    second = spread * t >> fine_bits;
    first = spread - second;
    rise = second + ((t * t >> fine_bits) * t >> fine_bits);
  }

  Progress first = 0;
  Progress second = 0;
  Progress rise = 0;
};

/// Where a Bezier reaches a share of its time. Handles within the segment make that rise steadily.
Progress solve_bezier(const Timing& timing, Progress time) {
  Progress found = 0;
  for (Progress bit = whole_way / 2; bit != 0 && time != 0; bit /= 2) {
    const BezierWeights weights(found + bit);
    const Progress bend =
        weights.first * timing.numbers[0] + weights.second * (timing.numbers[1] - whole_way);
    found += weights.rise + (bend >> fine_bits) <= time ? bit : 0;
  }
  return found;
}

Progress apply_timing(const Timing& timing, Progress time) {
  switch (timing.kind) {
    case Timing::Kind::hold:
      return 0;
    case Timing::Kind::bezier:
      return solve_bezier(timing, time);
    case Timing::Kind::power:
      return ease(Fixed::from_raw(timing.numbers[0]), timing.end, progress_to_fixed(time)).raw()
             << finer_bits;
    case Timing::Kind::penner:
      break;
  }
  return timing.curve == Easing::linear
             ? time
             : ease(timing.curve, timing.end, progress_to_fixed(time)).raw() << finer_bits;
}

Numbers value_of_key(const Keys& keys, std::size_t key, std::size_t width) {
  Numbers numbers{};
  for (std::size_t i = 0; i < width; ++i) {
    numbers[i] = keys.values[key * width + i];
  }
  return numbers;
}

Numbers along_line(const Numbers& from, const Numbers& to, std::size_t width, Progress progress) {
  Numbers numbers{};
  for (std::size_t i = 0; i < width; ++i) {
    const Wide moved = wide_multiply(Wide{to[i]} - from[i], progress);
    numbers[i] = saturate(from[i] + round_shift(moved, fine_bits));
  }
  return numbers;
}

Numbers along_bezier(const Keys& keys, std::size_t key, ValueType type, Progress progress) {
  const std::size_t width = width_of(type);
  const int handle_bits = type == ValueType::integer ? Fixed::fraction_bits : 0;
  const BezierWeights weights(progress);
  Numbers numbers = value_of_key(keys, key, width);
  for (std::size_t i = 0; i < width; ++i) {
    const std::size_t index = key * width + i;
    const Wide rise = wide_multiply(Wide{keys.values[index + width]} - numbers[i], weights.rise);
    const Wide bend = wide_multiply(keys.handles[2 * index], weights.first) +
                      wide_multiply(keys.handles[2 * index + 1], weights.second);
    numbers[i] = saturate(numbers[i] + round_shift(rise + (bend >> handle_bits), fine_bits));
  }
  return type == ValueType::rotation ? to_numbers(normalize(to_quat(numbers))) : numbers;
}

Numbers between_keys(const Keys& keys, std::size_t key, ValueType type, Fixed position) {
  const std::int64_t elapsed = (position - keys.times[key]).raw();
  const std::int64_t span = (keys.times[key + 1] - keys.times[key]).raw();
  const bool is_even = keys.timings.empty() || keys.timings[key] == Timing();
  auto progress = static_cast<Progress>(wide_divide(Wide{elapsed} << fine_bits, span));
  if (!is_even) {
    progress = apply_timing(keys.timings[key], progress);
  }
  if (!keys.handles.empty()) {
    return along_bezier(keys, key, type, progress);
  }
  const Numbers from = value_of_key(keys, key, width_of(type));
  const Numbers to = value_of_key(keys, key + 1, width_of(type));
  if (type == ValueType::rotation) {
    return to_numbers(slerp(to_quat(from), to_quat(to), progress_to_fixed(progress)));
  }
  if (type == ValueType::integer && is_even) {
    // Exact in all 64 bits, which a rounded progress would not be.
    return {saturate(from[0] + wide_divide(wide_multiply(Wide{to[0]} - from[0], elapsed), span))};
  }
  return along_line(from, to, width_of(type), progress);
}

/// Whether the very end of a lap, where a loop starts backwards, lies on the way round the seam.
/// Otherwise it has the last key: that is a step, or the lap ends on it and the next jumps away.
bool runs_on_to_the_end(const PropertyCurve& curve, Fixed lap) {
  const KeyTimes& times = curve.seam.times;
  if (curve.steps || lap < times.front()) {
    return false;
  }
  const std::size_t key = times.find(lap);
  return key == 0 || times[key - 1] != lap;
}

}  // namespace

Numbers PropertyCurve::at(Fixed position, Fixed lap) const {
  const Keys* chosen = &keys;
  if (lap != 0 && !seam.values.empty() && (position < lap || runs_on_to_the_end(*this, lap))) {
    if (position >= seam.times.front()) {
      chosen = &seam;
    } else if (position + lap < seam.times.back()) {
      chosen = &seam;
      position += lap;
    }
  }
  const KeyTimes& times = chosen->times;
  const std::size_t key = position < times.front() ? 0 : times.find(position);
  if (steps || position <= times[key] || key + 1 == times.size()) {
    return value_of_key(*chosen, key, width_of(type));
  }
  return between_keys(*chosen, key, type, position);
}

}  // namespace tactus::detail
