// The solvers' arithmetic, beside double precision.

#include "math/q28.hpp"

#include <numbers>

#include "modifiers/rigs.hpp"

namespace tactus::test::rigs {
namespace {

namespace q28 = detail::q28;

constexpr double q28_one = q28::one;

q28::Vector q28_of(const Point& v) {
  const auto [x, y, z] = v * q28_one;
  return {std::llround(x), std::llround(y), std::llround(z)};
}

Point point_of(const q28::Vector& v) {
  return Point{static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)} *
         (1 / q28_one);
}

TEST(Q28, RootsAreRightTo28BitsAtEverySize) {
  EXPECT_EQ(q28::Root(0).value(), 0);
  EXPECT_EQ(q28::Root(q28::square_of(q28::one)).share_of(q28::one), q28::one);

  // Each of the table's entries, and the middle between two, where a line strays most.
  for (std::uint64_t leading = 128; leading < 512; ++leading) {
    for (int shift = 0; shift <= 55; ++shift) {
      for (const std::uint64_t square : {leading << shift, ((leading + 1) << shift) - 1}) {
        const double exact = std::sqrt(static_cast<double>(square));
        const q28::Root root(square);
        ASSERT_NEAR(static_cast<double>(root.value()), exact, 0.5 + exact / q28_one) << square;
        ASSERT_NEAR(static_cast<double>(root.share_of(std::llround(exact / 2))),
                    std::round(exact / 2) / exact * q28_one, 2)
            << square;
      }
    }
  }
}

TEST(Q28, AlignsFramesThatAreAnyTurnApart) {
  Random random(1);
  for (int degrees = 0; degrees <= 360; ++degrees) {
    const Point along = source::normalized(any_point(random, 1));
    const Point side = source::normalized(source::cross(along, any_point(random, 1)));
    for (const Point& axis : {along, side, source::normalized(any_point(random, 1))}) {
      const auto expected = [&](const Point& v) {
        return turned(v, axis, degrees * std::numbers::pi / 180);
      };
      const q28::Rotation turn = q28::align({q28_of(along), q28_of(side)},
                                            {q28_of(expected(along)), q28_of(expected(side))});
      for (const Point& v : {along, side}) {
        ASSERT_TRUE(is_near(point_of(rotate(turn, q28_of(v))), expected(v), 1e-6)) << degrees;
      }
    }
  }
}

}  // namespace
}  // namespace tactus::test::rigs
