// Spherical segments, and locators that do not inherit scale.

#include <numbers>

#include "bedrock/models.hpp"
#include "support/random.hpp"
#include "tactus/pose/hit_shapes.hpp"

namespace tactus::test {
namespace {

using Basis = std::array<source::Vector, 3>;

Basis product_of(const Basis& a, const Basis& b) {
  Basis product{};
  for (std::size_t cell = 0; cell < 27; ++cell) {
    product[cell / 9][cell / 3 % 3] += a[cell / 9][cell % 3] * b[cell % 3][cell / 3 % 3];
  }
  return product;
}

/// By Rodrigues' formula, in radians.
Basis about(const source::Vector& axis, double angle) {
  const auto [x, y, z] = axis;
  const Basis cross{{{0, -z, y}, {z, 0, -x}, {-y, x, 0}}};
  Basis basis = product_of(cross, cross);
  for (std::size_t cell = 0; cell < 9; ++cell) {
    double& value = basis[cell / 3][cell % 3];
    value = value * (1 - std::cos(angle)) + cross[cell / 3][cell % 3] * std::sin(angle) +
            (cell % 4 == 0 ? 1 : 0);
  }
  return basis;
}

Basis of_file_angles(const source::Vector& angles) {
  constexpr double radians = std::numbers::pi / 180;
  return product_of(
      about({0, 0, 1}, angles[2] * radians),
      product_of(about({0, 1, 0}, -angles[1] * radians), about({1, 0, 0}, -angles[0] * radians)));
}

source::EulerKey spherical_key(double time, const source::Vector& angles) {
  const std::array<source::Term, 3> terms{{{angles[0]}, {angles[1]}, {angles[2]}}};
  return {.time = time, .pre = terms, .post = terms, .shape = SegmentShape::spherical};
}

source::Model model_with(const std::string& bones, const std::string& clips) {
  return must(
             import_files({{"a.geo.json",
                            R"({"minecraft:geometry": [{"description": {"identifier": "geometry.a"},
                        "bones": [)" +
                                bones + "]}]}"},
                           {"a.animation.json", R"({"animations": {)" + clips + "}}"}}))
      .model;
}

TEST(BedrockRotation, ASphericalSegmentTurnsAboutOneAxis) {
  source::Model model =
      model_with(R"({"name": "root", "rotation": [20, -35, 50]})",
                 R"("go": {"animation_length": 1, "bones": {"root": {"rotation": 1}}})");
  const source::Vector rest{20, -35, 50};
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    source::Vector from{random.between(-400, 400), random.between(-400, 400), 0};
    from[1] = trial == 0 ? 90 - rest[1] : from[1];

    // A turn about z comes last, so the shorter arc is about z too.
    const double sweep = random.between(-170, 170);
    const source::Vector to{from[0] + 360, from[1], sweep - 720};
    model.clips[0].bedrock.bones[0].rotation = {spherical_key(0, from), spherical_key(1, to)};
    const Pack pack = must(bake(model)).pack;
    for (const int tick : {0, 15, 42, 60}) {
      const Basis exact =
          of_file_angles({rest[0] + from[0], rest[1] + from[1], rest[2] + sweep * tick / 60});
      const auto found = pose_at(pack, "go", tick).matrix(0);
      for (std::size_t cell = 0; cell < 9; ++cell) {
        ASSERT_NEAR(found[cell / 3][cell % 3], exact[cell / 3][cell % 3], 2e-5) << trial;
      }
    }
  }
}

TEST(BedrockRotation, ASphericalSegmentIsNotASumOfAngles) {
  source::Model model =
      model_with(R"({"name": "root"})",
                 R"("go": {"animation_length": 1, "bones": {"root": {"rotation": 1}}})");

  // These angles are a third of a turn about the diagonal.
  model.clips[0].bedrock.bones[0].rotation = {spherical_key(0, {}), spherical_key(1, {-90, 0, 90})};
  const double part = 1 / std::numbers::sqrt3;
  const Basis exact = about({part, part, part}, std::numbers::pi / 6);
  const auto found = pose_at(must(bake(model)).pack, "go", 15).matrix(0);
  for (std::size_t cell = 0; cell < 9; ++cell) {
    EXPECT_NEAR(found[cell / 3][cell % 3], exact[cell / 3][cell % 3], 1e-5);
  }
}

Pack pack_with_unscaled_tip() {
  source::Model model = model_with(
      R"({"name": "root", "rotation": [0, 0, 30]}, {"name": "arm", "parent": "root"},
         {"name": "tip", "parent": "arm", "pivot": [0, 0, 16], "rotation": [10, 40, 0]})",
      R"("go": {"bones": {"root": {"scale": ["v.x", "v.size", "v.size"]}, "arm": {"scale": 2}}})");
  model.bedrock->unscaled_joints = {2};
  return must(bake(model)).pack;
}

TEST(BedrockLocator, KeepsItsSizeAndFollowsItsParent) {
  const Pack pack = pack_with_unscaled_tip();
  for (const auto& [x, size] :
       {std::pair(1.0, 1.0), {7.0, 7.0}, {0.0078125, 0.0078125}, {3, 0.5}}) {
    const auto matrix = pose_at(pack, "go", 0, {{"v.x", x}, {"v.size", size}}).matrix(2);
    EXPECT_NEAR(matrix[2][3], 2 * size, 1e-4);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      EXPECT_NEAR(std::hypot(matrix[0][axis], matrix[1][axis], matrix[2][axis]), 1, 1e-4) << x;
    }
  }
}

TEST(BedrockLocator, CarriesAHitShapeAtItsOwnSize) {
  const Library library = must(Library::create({.packs = {{pack_with_unscaled_tip()}}}));
  TestScene scene(library);
  scene.apply(Play{{"go"}});
  must(scene.world.set_variable(scene.entity, "v.x", 3));
  must(scene.world.set_variable(scene.entity, "v.size", 3));
  const std::vector<HitShape> shapes{{"arm", Sphere{{}, 1}}, {"tip", Sphere{{}, 1}}};
  HitShapes hits = must(HitShapes::create(library, shapes));
  must(hits.place(scene.sample(), {}));
  EXPECT_NEAR(to_double(std::get<Sphere>(hits.placed()[0]).radius), 6, 1e-3);
  EXPECT_NEAR(to_double(std::get<Sphere>(hits.placed()[1]).radius), 1, 1e-3);
}

}  // namespace
}  // namespace tactus::test
