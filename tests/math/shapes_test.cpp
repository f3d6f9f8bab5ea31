// The queries against distances in doubles, found by marching and by alternating projections.

#include "tactus/math/shapes.hpp"

#include <cmath>

#include <gtest/gtest.h>

#include "support/random.hpp"
#include "tactus/math/real.hpp"

namespace tactus::test {
namespace {

struct Spot {
  double x = 0;
  double y = 0;
  double z = 0;

  Spot operator+(const Spot& other) const { return {x + other.x, y + other.y, z + other.z}; }
  Spot operator-(const Spot& other) const { return *this + other * -1; }
  Spot operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  [[nodiscard]] double dot(const Spot& other) const {
    return x * other.x + y * other.y + z * other.z;
  }
  [[nodiscard]] double size() const { return std::sqrt(dot(*this)); }
};

Spot spot_of(const Vec3& v) {
  return {to_double(v.x), to_double(v.y), to_double(v.z)};
}

/// Every shape is a box with rounded edges, and some sides of no length.
struct RoundedBox {
  explicit RoundedBox(const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
      center = spot_of(sphere->center);
      radius = to_double(sphere->radius);
    } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
      half_sides[0] = (spot_of(capsule->to) - spot_of(capsule->from)) * 0.5;
      center = spot_of(capsule->from) + half_sides[0];
      radius = to_double(capsule->radius);
    } else {
      const auto& [middle, half, turn] = std::get<Box>(shape);
      const Fixed far = 1 << 20;
      center = spot_of(middle);
      half_sides = {spot_of(rotate(turn, {half.x * far, 0, 0})) * 0x1p-20,
                    spot_of(rotate(turn, {0, half.y * far, 0})) * 0x1p-20,
                    spot_of(rotate(turn, {0, 0, half.z * far})) * 0x1p-20};
    }
  }

  [[nodiscard]] Spot nearest_of_core(const Spot& point) const {
    Spot nearest = center;
    for (const Spot& side : half_sides) {
      const double squared = std::max(side.dot(side), 1e-30);
      nearest = nearest + side * std::clamp((point - center).dot(side) / squared, -1.0, 1.0);
    }
    return nearest;
  }

  [[nodiscard]] double distance_to(const Spot& point) const {
    return (point - nearest_of_core(point)).size() - radius;
  }

  Spot center;
  std::array<Spot, 3> half_sides{};
  double radius = 0;
};

Vec3 random_point(Random& random, double reach) {
  return {to_fixed(random.between(-reach, reach)), to_fixed(random.between(-reach, reach)),
          to_fixed(random.between(-reach, reach))};
}

Shape random_shape(Random& random, const Vec3& around) {
  const auto size = [&] { return to_fixed(random.between(0.05, 1)); };
  const Vec3 center = around + random_point(random, 1);
  const Vec3 other = random_point(random, 1);
  const std::array<Shape, 4> shapes{
      Sphere{center, size()}, Capsule{center, center + other * 2, size() / 2},
      Box{center, {size(), size(), size()}, {other.x, other.y, other.z, size()}},
      Box{center, {size(), size(), size()}}};
  return shapes.at(random.below(shapes.size()));
}

TEST(Shapes, ARayStopsWhereMarchingFirstMeetsTheShape) {
  Random random(1);
  int hits = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const Vec3 around = random_point(random, trial % 2 == 0 ? 1 : 1e6);
    const Shape shape = random_shape(random, around);
    const Vec3 origin = around + random_point(random, trial % 3 == 0 ? 1000 : 2);
    const Ray ray{origin, around + random_point(random, 1) - origin};

    const RoundedBox solid(shape);
    const Spot direction = spot_of(ray.direction) * (1 / spot_of(ray.direction).size());
    double marched = 0;
    for (int step = 0; step < 2000 && marched < 1e4; ++step) {
      const double room = solid.distance_to(spot_of(origin) + direction * marched);
      if (room < 1e-8) {
        break;
      }
      marched += room;
    }
    const std::optional<Fixed> found = raycast(ray, shape);
    ASSERT_EQ(found.has_value(), marched < 1e4) << trial;
    if (found) {
      ASSERT_NEAR(to_double(*found), marched, 2e-5) << trial;
      ASSERT_FALSE(raycast({ray.origin, ray.direction, *found - Fixed::from_raw(1)}, shape));
      ++hits;
    }
  }
  EXPECT_GT(hits, 300);
  EXPECT_LT(hits, 1200);
}

TEST(Shapes, OverlapWhenTheirCoresAreWithinTheirRadii) {
  Random random(2);
  int touching = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const Vec3 around = random_point(random, trial % 2 == 0 ? 1 : 1e6);
    const Shape a = random_shape(random, around);
    const Shape b = random_shape(random, around);
    const RoundedBox first(a);
    const RoundedBox second(b);
    Spot on_first = first.center;
    for (int step = 0; step < 300; ++step) {
      on_first = first.nearest_of_core(second.nearest_of_core(on_first));
    }
    const double gap = second.distance_to(on_first) - first.radius;
    if (gap < 1e-7 || gap > 1e-2) {
      ASSERT_EQ(overlaps(a, b), gap < 1e-7) << trial << ": " << gap;
    }
    ASSERT_EQ(overlaps(a, b), overlaps(b, a));
    touching += overlaps(a, b) ? 1 : 0;
  }
  EXPECT_GT(touching, 250);
  EXPECT_LT(touching, 750);
}

TEST(Shapes, TouchingCountsAndOneStepApartDoesNot) {
  const auto at = [](Fixed x) {
    return std::array<Shape, 3>{Sphere{{x, 0, 0}, 1}, Capsule{{x, -3, 0}, {x, 7, 0}, 1},
                                Box{{x, 0, 0}, {1, 2, 3}}};
  };
  const Fixed step = Fixed::from_raw(1);
  for (const Shape& shape : at(0)) {
    for (std::size_t kind = 0; kind < 3; ++kind) {
      EXPECT_TRUE(overlaps(shape, at(2)[kind]));
      EXPECT_FALSE(overlaps(shape, at(2 + step)[kind]));
    }
    EXPECT_EQ(raycast({{1, 0, -9}, {0, 0, 1}}, shape).has_value(), true);
    EXPECT_EQ(raycast({{1 + step, 0, -9}, {0, 0, 1}}, shape), std::nullopt);
    EXPECT_EQ(raycast({{}, {}}, shape), Fixed(0));
    EXPECT_EQ(raycast({{5, 0, 0}, {}}, shape), std::nullopt);
  }
  EXPECT_EQ(raycast({{0, 20, 0}, {0, -1, 0}}, at(0)[1]), Fixed(12)) << "along the axis";
}

TEST(Shapes, AreDefinedForAnyNumbers) {
  Random random(3);
  const auto any = [&] { return Fixed::from_raw(random.any_magnitude()); };
  const auto any_point = [&] { return Vec3{any(), any(), any()}; };
  for (int trial = 0; trial < 500; ++trial) {
    const Vec3 inside = any_point();
    const std::array<Shape, 3> shapes{Sphere{inside, any()}, Capsule{inside, any_point(), any()},
                                      Box{inside, any_point(), {any(), any(), any(), any()}}};
    for (const Shape& shape : shapes) {
      ASSERT_EQ(raycast({inside, any_point()}, shape), Fixed(0));
      ASSERT_GE(raycast({any_point(), any_point()}, shape).value_or(0), 0);
      ASSERT_TRUE(overlaps(shape, shapes.at(random.below(3))));
    }
  }
}

}  // namespace
}  // namespace tactus::test
