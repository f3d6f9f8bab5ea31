#include "molang/curves.hpp"

namespace tactus::molang {
namespace {

constexpr Number one_half = ratio(1, 2);
constexpr Number usual_overshoot = ratio(170'158, 100'000);

template <typename CurveIn>
Number ease_ends(EaseEnd end, Number t, CurveIn in) {
  if (end != EaseEnd::in_out) {
    return end == EaseEnd::in ? in(t) : 1 - in(1 - t);
  }
  return is_less(t, one_half) ? in(2 * t) * one_half : 1 - in(2 - 2 * t) * one_half;
}

/// The curves on which the two agree.
Number plain_in(Easing curve, Number overshoot, Number t) {
  switch (curve) {
    case Easing::sine:
      return 1 - cosine(90 * t);
    case Easing::quadratic:
      return power(t, 2);
    case Easing::cubic:
      return power(t, 3);
    case Easing::quartic:
      return power(t, 4);
    case Easing::quintic:
      return power(t, 5);
    case Easing::exponential:
      return power(2, 10 * t - 10);
    case Easing::circular:
      return 1 - square_root(1 - t * t);
    case Easing::back:
      return t * t * ((overshoot + 1) * t - overshoot);
    default:
      return t;
  }
}

/// The lowest of four parabolas, each `rebound` times as deep as the one before.
Number bounces(Number rebound, Number t) {
  const auto arc = [&](Number apex, Number steepness, Number depth) {
    return steepness * depth * (t - apex) * (t - apex) + 1 - depth;
  };
  return lesser(lesser(arc(0, ratio(121, 16), 1), arc(ratio(6, 11), ratio(121, 4), rebound)),
                lesser(arc(ratio(9, 11), 121, power(rebound, 2)),
                       arc(ratio(21, 22), 484, power(rebound, 3))));
}

}  // namespace

Number game_ease(Easing curve, EaseEnd end, Number t) {
  const bool is_stretched = end == EaseEnd::in_out;
  return ease_ends(end, t, [&](Number x) {
    if (!is_true(x) || is_equal(x, 1)) {
      return x;
    }
    if (curve == Easing::elastic) {
      return power(2, 10 * x - 10) * cosine((x - 1) * (is_stretched ? 800 : 1200));
    }
    if (curve == Easing::bounce) {
      return 1 - bounces(ratio(1, 4), 1 - x);
    }
    return plain_in(curve, usual_overshoot * (is_stretched ? ratio(1525, 1000) : 1), x);
  });
}

Number geckolib_ease(Easing curve, EaseEnd end, Number strength, Number t) {
  return ease_ends(end, t, [&](Number x) {
    if (curve == Easing::elastic) {
      return 1 - power(cosine(90 * x), 3) * cosine(180 * strength * x);
    }
    return curve == Easing::bounce ? bounces(strength, x)
                                   : plain_in(curve, usual_overshoot * strength, x);
  });
}

}  // namespace tactus::molang
