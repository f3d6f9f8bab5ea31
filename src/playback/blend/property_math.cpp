#include "playback/blend/property_math.hpp"

#include "tactus/math/trigonometry.hpp"

namespace tactus::detail {

Fixed shorter_turn(Fixed turn) {
  turn = turn % (2 * pi);
  if (abs(turn) <= pi) {
    return turn;
  }
  return turn > 0 ? turn - 2 * pi : turn + 2 * pi;
}

Numbers interpolate(const PropertyCurve& curve, const Numbers& from, const Numbers& to, Fixed t) {
  if (curve.type == ValueType::rotation) {
    return to_numbers(slerp(to_quat(from), to_quat(to), t));
  }
  Numbers numbers{};
  for (std::size_t i = 0; i < width_of(curve.type); ++i) {
    const Fixed start = Fixed::from_raw(from[i]);
    const Fixed end = Fixed::from_raw(to[i]);
    numbers[i] = lerp(start, curve.is_angle ? start + shorter_turn(end - start) : end, t).raw();
  }
  return numbers;
}

Numbers with_difference(const PropertyCurve& curve, Numbers value, const Numbers& reference,
                        const Numbers& added, Fixed weight) {
  if (curve.type == ValueType::rotation) {
    const Quat turn = conjugate(to_quat(reference)) * to_quat(added);
    const Quat part = slerp(Quat(), weight < 0 ? conjugate(turn) : turn, abs(weight));
    return to_numbers(normalize(to_quat(value) * part));
  }
  for (std::size_t i = 0; i < width_of(curve.type); ++i) {
    const Fixed difference = Fixed::from_raw(added[i]) - Fixed::from_raw(reference[i]);
    value[i] = (Fixed::from_raw(value[i]) + difference * weight).raw();
  }
  return value;
}

}  // namespace tactus::detail
