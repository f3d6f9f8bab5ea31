#include "pack/property_curve.hpp"

#include "pack/bezier.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

constexpr int extra_bits = fine_bits - Fixed::fraction_bits;

Fixed progress_to_fixed(Progress progress) {
  return Fixed::from_raw(saturate(round_shift(progress, extra_bits)));
}

Progress apply_timing(const Timing& timing, Progress time) {
  switch (timing.kind) {
    case Timing::Kind::hold:
      return 0;
    case Timing::Kind::bezier:
      return solve_bezier(timing.numbers[0], timing.numbers[1], time);
    case Timing::Kind::power:
      return ease(Fixed::from_raw(timing.numbers[0]), timing.end, progress_to_fixed(time)).raw()
             << extra_bits;
    case Timing::Kind::penner:
      break;
  }
  return timing.curve == Easing::linear
             ? time
             : ease(timing.curve, timing.end, progress_to_fixed(time)).raw() << extra_bits;
}

void read_key(const Keys& keys, std::size_t key, std::size_t width, Numbers& out) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = i < width ? keys.values[key * width + i] : 0;
  }
}

/// The same as in 128 bits, for which compilers make several times as much code.
Progress even_progress(std::int64_t elapsed, std::int64_t span) {
  if (span >> 32 != 0) [[unlikely]] {
    return static_cast<Progress>(wide_divide(Wide{elapsed} << fine_bits, span));
  }
  return ((elapsed << fine_bits) + span / 2) / span;
}

/// This too uses 128 bits only if 64 would overflow.
std::int64_t along_line(std::int64_t from, std::int64_t to, Progress progress) {
  std::int64_t rise = 0;
  std::int64_t moved = 0;
  if (subtract_overflows(to, from, rise) || multiply_overflows(rise, progress, moved) ||
      add_overflows(moved, whole_way / 2 - (moved < 0 ? 1 : 0), moved)) [[unlikely]] {
    return saturate(from + round_shift(wide_multiply(Wide{to} - from, progress), fine_bits));
  }
  return saturating_add(from, moved >> fine_bits);
}

void read_line(const Keys& keys, std::size_t key, std::size_t width, Progress progress,
               Numbers& out) {
  const std::int64_t* from = &keys.values[key * width];
  out = {};
  for (std::size_t i = 0; i < width; ++i) {
    out[i] = along_line(from[i], from[width + i], progress);
  }
}

void read_bezier(const Keys& keys, std::size_t key, ValueType type, Progress progress,
                 Numbers& out) {
  const std::size_t width = width_of(type);
  const int handle_bits = type == ValueType::integer ? Fixed::fraction_bits : 0;
  const BezierWeights weights(progress);
  read_key(keys, key, width, out);
  for (std::size_t i = 0; i < width; ++i) {
    const std::size_t index = key * width + i;
    const Wide rise = wide_multiply(Wide{keys.values[index + width]} - out[i], weights.rise);
    const Wide bend = wide_multiply(keys.handles[2 * index], weights.first) +
                      wide_multiply(keys.handles[2 * index + 1], weights.second);
    out[i] = saturate(out[i] + round_shift(rise + (bend >> handle_bits), fine_bits));
  }
  if (type == ValueType::rotation) {
    out = to_numbers(normalize(to_quat(out)));
  }
}

Quat rotation_of_key(const Keys& keys, std::size_t key) {
  Numbers numbers{};
  read_key(keys, key, width_of(ValueType::rotation), numbers);
  return to_quat(numbers);
}

/// Out of line, so that straight lines do not pay for its registers.
TACTUS_NOINLINE void read_any_segment(const Keys& keys, std::size_t key, ValueType type,
                                      std::int64_t elapsed, std::int64_t span, Numbers& out) {
  const bool is_even = keys.timings.empty() || keys.timings[key] == Timing();
  Progress progress = even_progress(elapsed, span);
  if (!is_even) {
    progress = apply_timing(keys.timings[key], progress);
  }
  if (!keys.handles.empty()) {
    read_bezier(keys, key, type, progress, out);
  } else if (type == ValueType::rotation) {
    out = to_numbers(slerp(rotation_of_key(keys, key), rotation_of_key(keys, key + 1),
                           progress_to_fixed(progress)));
  } else if (type == ValueType::integer && is_even) {
    // Exact in all 64 bits, which a rounded progress would not be.
    const Wide rise = Wide{keys.values[key + 1]} - keys.values[key];
    out = {saturate(keys.values[key] + wide_divide(wide_multiply(rise, elapsed), span))};
  } else {
    read_line(keys, key, width_of(type), progress, out);
  }
}

void read_segment(const Keys& keys, std::size_t key, ValueType type, Fixed position, Numbers& out) {
  const std::int64_t elapsed = position.raw() - keys.times[key].raw();
  const std::int64_t span = keys.times[key + 1].raw() - keys.times[key].raw();
  const bool is_plain = type != ValueType::rotation && type != ValueType::integer;
  if (is_plain && keys.timings.empty() && keys.handles.empty()) {
    read_line(keys, key, width_of(type), even_progress(elapsed, span), out);
  } else {
    read_any_segment(keys, key, type, elapsed, span, out);
  }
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

TACTUS_FLATTEN void PropertyCurve::read(Fixed position, Fixed lap, Numbers& out) const {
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
    read_key(*chosen, key, width_of(type), out);
  } else {
    read_segment(*chosen, key, type, position, out);
  }
}

}  // namespace tactus::detail
