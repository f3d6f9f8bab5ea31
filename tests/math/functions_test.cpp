#include <map>
#include <numbers>

#include <gtest/gtest.h>

#include "math/reference.hpp"
#include "tactus/math/easing.hpp"
#include "tactus/math/exponential.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/trigonometry.hpp"

namespace tactus::test {
namespace {

constexpr Real real_pi = std::numbers::pi_v<Real>;

/// Over inputs of every magnitude, and densely from -range to range.
Real worst_error(Fixed (*ours)(Fixed), Real (*exact)(Real), int range, Real relative = 0) {
  return worst_of([&](Random& random) {
    const Fixed anywhere = any_fixed(random);
    const Fixed near = Fixed::from_raw(static_cast<std::int64_t>(random.bits())) % range;
    return std::max(steps_off(ours(anywhere), exact(real(anywhere)), relative),
                    steps_off(ours(near), exact(real(near)), relative));
  });
}

TEST(Trigonometry, SineAndCosineAreAccurateForAnyAngle) {
  EXPECT_LE(worst_error(sin, sinl, 7), 0.51);
  EXPECT_LE(worst_error(cos, cosl, 7), 0.51);
  EXPECT_LE(steps_off(pi, real_pi), 0.5);
}

TEST(Trigonometry, TangentIsAccurateUpToItsPoles) {
  const auto error_at = [](Fixed angle) {
    const Real exact = std::tan(real(angle));
    return steps_off(tan(angle), exact, std::abs(exact) < 1000 ? 0 : 1e-6);
  };
  EXPECT_LE(worst_of([&](Random& random) { return error_at(any_fixed(random)); }), 0.51);
  for (int pole = 1; pole < 20'000; pole += 2) {
    EXPECT_LE(error_at(Fixed::from_raw(std::llround(pole * real_pi / 2 * 65536))), 0.51) << pole;
  }
}

TEST(Trigonometry, InversesAreAccurate) {
  const auto clamped_asin = [](Real x) { return std::asin(std::clamp<Real>(x, -1, 1)); };
  const auto clamped_acos = [](Real x) { return std::acos(std::clamp<Real>(x, -1, 1)); };
  EXPECT_LE(worst_error(asin, clamped_asin, 1), 0.51);
  EXPECT_LE(worst_error(acos, clamped_acos, 1), 0.51);
  EXPECT_LE(worst_error(atan, atanl, 4), 0.51);
  EXPECT_LE(worst_of([](Random& random) {
              const Fixed y = any_fixed(random);
              const Fixed x = any_fixed(random);
              return steps_off(atan2(y, x), std::atan2(real(y), real(x)));
            }),
            0.51);
  EXPECT_LE(steps_off(atan2(Fixed::min(), Fixed::min()), -3 * real_pi / 4), 0.51);
}

TEST(Exponential, ExpIsAccurateAndSaturates) {
  EXPECT_LE(worst_error(exp, expl, 36, 1e-14), 0.51);
  EXPECT_LE(worst_error(exp2, exp2l, 50, 1e-14), 0.51);
}

TEST(Exponential, LogIsAccurate) {
  const auto natural = [](Real x) { return std::log(std::max<Real>(x, 0)); };
  const auto binary = [](Real x) { return std::log2(std::max<Real>(x, 0)); };
  EXPECT_LE(worst_error(log, natural, 4), 0.51);
  EXPECT_LE(worst_error(log2, binary, 4), 0.51);
}

TEST(Exponential, PowIsAccurate) {
  const auto error_at = [](Fixed base, Fixed exponent) {
    return steps_off(pow(base, exponent), std::pow(real(base), real(exponent)), 1e-9);
  };
  EXPECT_LE(worst_of([&](Random& random) {
              const Fixed base = any_fixed(random);
              const Fixed exponent = any_fixed(random);
              const Fixed near_one = 1 + base % Fixed::ratio(1, 1000);
              return std::max({error_at(abs(base), exponent), error_at(base % 9, floor(exponent)),
                               error_at(near_one, exponent)});
            }),
            0.51);
  EXPECT_EQ(pow(Fixed(-3), Fixed(5)), -243);
  EXPECT_EQ(pow(Fixed(0), Fixed(0)), 1);
  EXPECT_EQ(pow(Fixed(-2), Fixed::ratio(1, 2)), 0);
}

Real bounce_out(Real t) {
  const auto arc = [t](Real apex, Real floor) { return 7.5625L * std::pow(t - apex, 2) + floor; };
  if (t < 1 / 2.75L) {
    return arc(0, 0);
  }
  if (t < 2 / 2.75L) {
    return arc(1.5L / 2.75L, 0.75L);
  }
  return t < 2.5L / 2.75L ? arc(2.25L / 2.75L, 0.9375L) : arc(2.625L / 2.75L, 0.984375L);
}

/// Penner's equations, with the constants that his in-out curves use or do not use.
Real penner_in(Easing curve, Real t, bool in_out) {
  const Real overshoot = in_out ? 1.70158L * 1.525L : 1.70158L;
  const Real period = in_out ? 0.45L : 0.3L;
  const Real growth = std::exp2(10 * t - 10);
  switch (curve) {
    case Easing::sine:
      return 1 - std::cos(t * real_pi / 2);
    case Easing::exponential:
      return growth;
    case Easing::circular:
      return 1 - std::sqrt(1 - t * t);
    case Easing::back:
      return (overshoot + 1) * t * t * t - overshoot * t * t;
    case Easing::elastic:
      return -growth * std::sin((t - 1 - period / 4) * 2 * real_pi / period);
    case Easing::bounce:
      return 1 - bounce_out(1 - t);
    default:
      const std::map<Easing, int> powers{{Easing::linear, 1},
                                         {Easing::quadratic, 2},
                                         {Easing::cubic, 3},
                                         {Easing::quartic, 4},
                                         {Easing::quintic, 5}};
      return std::pow(t, powers.at(curve));
  }
}

TEST(Easing, FollowsPennersCurves) {
  for (int index = 0; index <= static_cast<int>(Easing::bounce); ++index) {
    const auto curve = static_cast<Easing>(index);
    Real worst = 0;
    for (std::int64_t raw = 1; raw < Fixed::raw_one; raw += 31) {
      const Fixed t = Fixed::from_raw(raw);
      const Real x = real(t);
      const Real both =
          x < 0.5L ? penner_in(curve, 2 * x, true) / 2 : 1 - penner_in(curve, 2 - 2 * x, true) / 2;
      worst = std::max({worst, steps_off(ease(curve, EaseEnd::in, t), penner_in(curve, x, false)),
                        steps_off(ease(curve, EaseEnd::out, t), 1 - penner_in(curve, 1 - x, false)),
                        steps_off(ease(curve, EaseEnd::in_out, t), both)});
    }
    EXPECT_LE(worst, 0.51) << index;
    for (const EaseEnd end : {EaseEnd::in, EaseEnd::out, EaseEnd::in_out}) {
      EXPECT_EQ(ease(curve, end, -5), 0);
      EXPECT_EQ(ease(curve, end, Fixed::max()), 1);
    }
  }
}

TEST(Easing, PowersAreWithinAStep) {
  for (const double power : {0.25, 1.5, 7.0}) {
    for (int part = 0; part <= 64; ++part) {
      const double t = part / 64.0;
      const double both = t < 0.5 ? std::pow(2 * t, power) / 2 : 1 - std::pow(2 - 2 * t, power) / 2;
      const auto eased = [&](EaseEnd end) {
        return to_double(ease(to_fixed(power), end, to_fixed(t)));
      };
      EXPECT_NEAR(eased(EaseEnd::in), std::pow(t, power), 0x1p-16);
      EXPECT_NEAR(eased(EaseEnd::out), 1 - std::pow(1 - t, power), 0x1p-16);
      EXPECT_NEAR(eased(EaseEnd::in_out), both, 0x1p-16);
    }
  }
}

}  // namespace
}  // namespace tactus::test
