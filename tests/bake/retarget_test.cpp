#include "tactus/bake/retarget.hpp"

#include <cmath>

#include "support/test_scene.hpp"
#include "tactus/pose/hit_shapes.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::test {
namespace {

constexpr std::size_t hips_joint = 1;
constexpr std::size_t head_joint = 2;

/// An armature in centimetres. Its clip bobs the hips, and holds their x at rest.
source::Model bobbing_model(double motion_scale = 1) {
  source::Model model;
  model.joints = {
      {"armature", std::nullopt, {.translation = {3, 0, 0}, .scale = {0.01, 0.01, 0.01}}},
      {"hips", 0, {.translation = {20, 90, 0}}},
      {"head", hips_joint, {.translation = {0, 70, 0}}}};
  source::Track bob{source::Channel::translation, hips_joint, source::Interpolation::linear};
  for (int key = 0; key <= 10; ++key) {
    bob.times.push_back(key / 10.0);
    for (const double number : {20.0, 90 + 4 * std::sin(key), 30.0 * key}) {
      bob.values.push_back(number * motion_scale);
    }
  }
  model.clips.push_back({.name = "bob", .tracks = {bob}});
  return model;
}

Vec3 head_at(const Pack& pack, Fixed position) {
  ModelPose pose(pack.rig());
  const Layer layer{.clip = pack.find_clip("bob"), .position = position};
  must(Poser(pack.rig()).pose({&layer, 1}, pose));
  return pose.position(head_joint);
}

double gap(const Vec3& a, const Vec3& b) {
  return to_double(length(a - b));
}

TEST(Retarget, PosesAsABakeForTheOtherSkeletonDoes) {
  const Pack baked = must(bake(bobbing_model())).pack;
  const std::array fits{
      JointFit{hips_joint, {.translation = {0, 120, 0}, .rotation = {0, 0, 0.6, 0.8}}, 1.5},
      JointFit{head_joint, {.translation = {5, 95, 0}}}};
  source::Model other = bobbing_model(1.5);
  for (const JointFit& fit : fits) {
    other.joints[fit.joint].rest = fit.rest;
  }
  const Pack expected = must(bake(other)).pack;
  const Pack fitted = must(retarget(baked, fits));
  for (Tick tick = 0; tick <= 60; tick += 7) {
    EXPECT_LT(gap(head_at(fitted, tick), head_at(expected, tick)), 0.001) << tick;
  }
  EXPECT_EQ(must(retarget(baked, {})).to_bytes(), baked.to_bytes());
}

TEST(Retarget, RefusesWhatDoesNotFit) {
  const Pack baked = must(bake(bobbing_model())).pack;
  const auto refuses = [&](const JointFit& fit, const std::string& cause) {
    return fails_with(retarget(baked, {&fit, 1}), cause);
  };
  EXPECT_TRUE(refuses({9}, "no joint 9"));
  EXPECT_TRUE(
      refuses({head_joint, {.translation = {0, 1e12, 0}}}, "joint \"head\": it is too far"));
  EXPECT_TRUE(refuses({head_joint, {.rotation = {0, 0, 0, 0}}}, "joint \"head\""));
  EXPECT_TRUE(refuses({hips_joint, {}, std::nan("")}, "clip \"bob\""));
}

TEST(HitShapes, FollowMirroredAxesFromAnOriginJoint) {
  const Library library = must(Library::create({.packs = {{must(bake(bobbing_model())).pack}}}));
  TestScene scene(library);
  scene.apply(Play{{"bob"}});
  const std::array shapes{HitShape{"head", Sphere{{}, 10}}};
  HitShapes body = must(HitShapes::create(library, shapes, "armature"));
  must(body.place(scene.sample(),
                  {.position = {1, 0, 0}, .axes = {{{-1, 0, 0}, {1, 2, 0}, {0, 0, 3}}}}));

  // The head is at (20, 160, 0) under the armature.
  const Sphere placed = std::get<Sphere>(body.placed()[0]);
  EXPECT_LT(gap(placed.center, {141, 320, 0}), 0.1);
  EXPECT_NEAR(to_double(placed.radius), 30, 0.01);
  EXPECT_TRUE(fails_with(HitShapes::create(library, shapes, "head"), "is not below \"head\""));
  EXPECT_TRUE(fails_with(HitShapes::create(library, shapes, "tail"), "no joint named \"tail\""));
}

}  // namespace
}  // namespace tactus::test
