#include "pose/euler/euler_angles.hpp"

#include "molang/arithmetic.hpp"

namespace tactus::detail {
namespace {

struct HalfAngle {
  explicit HalfAngle(Fixed degrees) {
    constexpr int finer_bits = molang::Number::fraction_bits - Precise::fraction_bits;
    if (degrees != 0) {
      const auto half = molang::Number::from_raw(molang::Number(degrees).raw() / 2);
      sine = Precise::from_raw(molang::sine(half).raw() >> finer_bits);
      cosine = Precise::from_raw(molang::cosine(half).raw() >> finer_bits);
    }
  }

  Precise sine;
  Precise cosine = 1;
};

Fixed degrees_of(Precise y, Precise x) {
  return molang::arctangent(molang::from_precise(y), molang::from_precise(x)).to_fixed();
}

}  // namespace

UnitQuat turn_of(const Axes& angles) {
  const HalfAngle x(-angles[0]);
  const HalfAngle y(-angles[1]);
  const HalfAngle z(angles[2]);
  const UnitQuat yx{y.cosine * x.sine, y.sine * x.cosine, -(y.sine * x.sine), y.cosine * x.cosine};
  return {z.cosine * yx[0] - z.sine * yx[1], z.cosine * yx[1] + z.sine * yx[0],
          z.cosine * yx[2] + z.sine * yx[3], z.cosine * yx[3] - z.sine * yx[2]};
}

Axes angles_of(const UnitQuat& turn) {
  const auto [x, y, z] = axes_of(turn);
  const Precise level = length(std::array{x[0], x[1]});
  const Fixed about_y = degrees_of(-x[2], level);
  if (level < Precise::ratio(1, 100'000)) {
    return {-degrees_of(-z[1], y[1]), -about_y, 0};
  }
  return {-degrees_of(y[2], z[2]), -about_y, degrees_of(x[1], x[0])};
}

}  // namespace tactus::detail
