#pragma once

#include "support/random.hpp"
#include "support/test_scene.hpp"
#include "tactus/pose/hit_scene.hpp"
#include "tactus/pose/poser.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::test::rigs {

using Point = source::Vector;

Point operator+(const Point& a, const Point& b);
Point operator-(const Point& a, const Point& b);
Point operator*(const Point& v, double factor);
Vec3 fixed_of(const Point& point);
Point real_of(const Vec3& v);
Point any_point(Random& random, double most);
double angle_between(const Point& a, const Point& b);
testing::AssertionResult is_near(const Point& found, const Point& expected, double tolerance);

/// By Rodrigues' formula.
Point turned(const Point& v, const Point& axis, double angle);

/// Joints "j0" to "j5", each below the last, and the clip "pose", which turns them all. `scale` is
/// that of "j0".
source::Model random_chain(Random& random, const Point& scale = {1, 1, 1});

const Pack& mannequin_pack();

/// With every kind of modifier.
const Library& modified_mannequin();

/// An entity whose one modifier is "m", at full weight.
class ModifiedRig {
 public:
  ModifiedRig(const Pack& pack, const Modifier::Kind& kind, std::string_view clip = "pose");

  template <typename Value>
  void set(const std::string& input, const Value& value) {
    must(scene.world.set_parameter(scene.entity, "m." + input, value));
  }

  void set_point(const std::string& input, const Point& point) { set(input, fixed_of(point)); }

  /// In the model's space, with the modifier and without it.
  source::Matrix matrix(std::string_view joint);
  [[nodiscard]] source::Matrix unmodified(std::string_view joint) const;
  Point position(std::string_view joint) { return source::position(matrix(joint)); }
  [[nodiscard]] Point old_position(std::string_view joint) const {
    return source::position(unmodified(joint));
  }
  LocalPose local();

  Library library;
  TestScene scene;

 private:
  Poser poser_;
  ModelPose before_;
};

}  // namespace tactus::test::rigs
