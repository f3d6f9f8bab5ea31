#include "tactus/math/easing.hpp"

#include <algorithm>

#include "math/precise.hpp"
#include "tactus/math/exponential.hpp"

namespace tactus {
namespace {

using detail::Precise;

/// The constants of `back` and `elastic`, which Penner's in-out curves stretch.
struct CurveConstants {
  Precise overshoot;
  Precise period;
};

constexpr CurveConstants one_end{Precise::ratio(170158, 100000), Precise::ratio(30, 100)};
constexpr CurveConstants both_ends{one_end.overshoot * Precise::ratio(1525, 1000),
                                   Precise::ratio(45, 100)};

Precise exponential_in(Precise t) {
  return detail::power_of_two(10 * (t - 1));
}

Precise elastic_in(Precise t, Precise period) {
  const Precise angle = 2 * detail::precise_pi * (t - 1) / period;
  return exponential_in(t) * detail::sine(angle + detail::precise_pi / 2);
}

/// Four parabolas, each half as wide as the last. Time is counted in elevenths.
Precise bounce_out(Precise t) {
  const Precise elevenths = 11 * t;
  const auto arc = [elevenths](Precise apex, Precise depth) {
    const Precise offset = (elevenths - apex) / 4;
    return offset * offset + 1 - depth;
  };
  if (elevenths < 4) {
    return arc(0, 1);
  }
  if (elevenths < 8) {
    return arc(6, Precise::ratio(1, 4));
  }
  if (elevenths < 10) {
    return arc(9, Precise::ratio(1, 16));
  }
  return arc(Precise::ratio(21, 2), Precise::ratio(1, 64));
}

Precise ease_in(Easing curve, Precise t, const CurveConstants& constants) {
  if (t == 0 || t == 1) {
    return t;
  }
  switch (curve) {
    case Easing::linear:
      break;
    case Easing::sine:
      return 1 - detail::sine((1 - t) * detail::precise_pi / 2);
    case Easing::quadratic:
      return t * t;
    case Easing::cubic:
      return t * t * t;
    case Easing::quartic:
      return t * t * t * t;
    case Easing::quintic:
      return t * t * t * t * t;
    case Easing::exponential:
      return exponential_in(t);
    case Easing::circular:
      return 1 - detail::sqrt(1 - t * t);
    case Easing::back:
      return t * t * ((constants.overshoot + 1) * t - constants.overshoot);
    case Easing::elastic:
      return elastic_in(t, constants.period);
    case Easing::bounce:
      return 1 - bounce_out(1 - t);
  }
  return t;
}

}  // namespace

Fixed ease(Easing curve, EaseEnd end, Fixed t) {
  const Precise elapsed(std::clamp<Fixed>(t, 0, 1));
  const Precise remaining = 1 - elapsed;
  if (end == EaseEnd::in) {
    return ease_in(curve, elapsed, one_end).to_fixed();
  }
  if (end == EaseEnd::out) {
    return (1 - ease_in(curve, remaining, one_end)).to_fixed();
  }
  if (elapsed < remaining) {
    return (ease_in(curve, 2 * elapsed, both_ends) / 2).to_fixed();
  }
  return (1 - ease_in(curve, 2 * remaining, both_ends) / 2).to_fixed();
}

Fixed ease(Fixed power, EaseEnd end, Fixed t) {
  const Fixed elapsed = std::clamp<Fixed>(t, 0, 1);
  const Fixed remaining = 1 - elapsed;
  if (end == EaseEnd::in) {
    return pow(elapsed, power);
  }
  if (end == EaseEnd::out) {
    return 1 - pow(remaining, power);
  }
  return elapsed < remaining ? pow(2 * elapsed, power) / 2 : 1 - pow(2 * remaining, power) / 2;
}

}  // namespace tactus
