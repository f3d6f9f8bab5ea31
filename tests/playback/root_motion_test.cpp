#include "tactus/bake/root_motion.hpp"

#include <cmath>
#include <complex>
#include <numbers>
#include <set>

#include "support/puppet.hpp"
#include "support/random_game.hpp"
#include "support/test_scene.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::test {
namespace {

using source::Vector;
using source::Vector2;

source::Clip travelling(const std::string& name, double ticks, double distance) {
  return {
      .name = name,
      .root_motion = {track_of("", {{0, Vector{3, 0, 0}}, {ticks, Vector{3 + distance, 0, 0}}})}};
}

Library roads() {
  return library_of(
      {travelling("slow", 8, 2), travelling("fast", 2.5, 5), clip_with_keys("wave", 9)});
}

double travelled(TestScene& scene) {
  return to_double(scene.sample().motion_total().position.x);
}

TEST(RootMotion, GoesOnAcrossSeamsAndComesBackOnAReversal) {
  TestScene scene(roads());
  scene.apply(Play{{"fast"}});
  for (Tick tick = 1; tick <= 100; ++tick) {
    scene.advance(tick);
    ASSERT_EQ(scene.sample().motion_delta(), (Motion{{2, 0, 0}}));
  }
  scene.apply(SetRate{-4});
  scene.advance(125);
  EXPECT_EQ(scene.sample().motion_total(), Motion());
  scene.apply(Pause());
  scene.advance(126);
  EXPECT_EQ(scene.sample().motion_delta(), Motion());

  scene.apply(Play{{"slow", LoopMode::pingpong}});
  scene.advance(126 + 12);
  EXPECT_EQ(travelled(scene), 1);
}

TEST(RootMotion, IsNotSnappedBackByASeekOrAPlay) {
  TestScene scene(roads());
  scene.apply(Play{{"slow"}});
  scene.advance(6);
  scene.apply(Seek{1});
  EXPECT_EQ(travelled(scene), 1.5);
  scene.advance(7);
  scene.apply(Play{{"slow"}});
  scene.advance(8);
  EXPECT_EQ(travelled(scene), 2);
}

TEST(RootMotion, FollowsFadesChainsAndWeights) {
  TestScene scene(roads());
  scene.apply(Play{{"slow"}});
  scene.apply(Play{{.clip = "fast", .blend = 8}});
  scene.advance(8);
  EXPECT_EQ(travelled(scene), 8 * (0.25 + 2) / 2);

  const auto distance_in = [&](Tick ticks) {
    const double before = travelled(scene);
    scene.advance(scene.world.now() + ticks);
    return travelled(scene) - before;
  };
  scene.apply(Play{{"fast", LoopMode::once}});
  scene.apply(Queue{{"slow"}});
  EXPECT_EQ(distance_in(3), 5 + 0.5 * 0.25);

  scene.apply(Play{{"wave"}}, "top");
  EXPECT_EQ(distance_in(4), 1) << "a clip with no root motion leaves it alone";
  scene.apply(Play{{"fast"}}, "top");
  EXPECT_EQ(distance_in(1), 2);
  scene.apply(SetWeight{Fixed::ratio(1, 2)}, "top");
  EXPECT_EQ(distance_in(1), 1.125);
  scene.apply(Configure{.mixing = Mixing::add}, "top");
  EXPECT_EQ(distance_in(1), 2.25);
}

TEST(RootMotion, OfAClipThatFollowsWithinATickIsWeighedLikeTheRest) {
  TestScene scene(roads());
  scene.apply(Play{{"fast", LoopMode::once}});
  scene.apply(Queue{{"slow"}});
  scene.apply(SetWeight{Fixed::ratio(1, 4)}, "top");
  scene.apply(Play{{.clip = "slow", .rate = 0}}, "top");
  scene.advance(3);
  EXPECT_EQ(travelled(scene), (5 + 0.5 * 0.25) * 0.75);
}

TEST(RootMotion, StartsWithAClipThatWasWaiting) {
  TestScene scene(roads());
  scene.apply(Play{{"fast"}, 20});
  scene.advance(23);
  EXPECT_EQ(travelled(scene), 6);
  scene.apply(Play{{"slow"}, 50});
  scene.advance(54);
  EXPECT_EQ(travelled(scene), 30 * 2 + 4 * 0.25);
}

TEST(RootMotion, OfABlendIsRightInEveryTickButIsStoredOnlyNowAndThen) {
  TestScene scene(roads());
  scene.apply(Play{{"slow"}});
  scene.apply(Play{{.clip = "fast", .blend = 64}});
  std::set<std::uint64_t> states;
  for (Tick tick = 1; tick <= 64; ++tick) {
    scene.advance(tick);
    const double share = (static_cast<double>(tick) - 0.5) / 64;
    EXPECT_EQ(to_double(scene.sample().motion_delta().position.x), 0.25 + 1.75 * share) << tick;
    states.insert(must(scene.world.checksum(scene.entity)));
  }
  EXPECT_EQ(states.size(), 9);
}

TEST(RootMotion, IsWeighedByAMaskAtItsJoint) {
  TestScene scene(puppet_library(puppet_pack()));
  scene.apply(Configure{.mask = "upper body"});
  scene.apply(Play{{"Walk"}});
  scene.advance(40);
  EXPECT_NEAR(to_double(scene.sample().motion_total().position.z), 0.25, 1e-3);
}

TEST(RootMotion, In2DFollowsATurnOverManyLapsInEitherDirection) {
  constexpr double length = 8.5;
  const std::complex<double> lap_move(30, 12);
  const double lap_turn = 0.7;
  const source::RootMotion motion{track_of("", {{0, Vector2{0, 0}}, {length, Vector2{30, 12}}}),
                                  track_of("", {{0, 0.0}, {length, lap_turn}}),
                                  track_of("", {{0, Vector2{1, 1}}, {length, Vector2{1.25, 1}}})};
  const Library library = library_of({{.name = "arc", .root_motion = motion}});
  for (const double rate : {1.0, 0.375, 19.0, -1.5}) {
    TestScene scene(library);
    scene.apply(Play{{.clip = "arc", .rate = to_fixed(rate), .offset = 0}});

    // What a game would do with the deltas.
    std::complex<double> place;
    double heading = 0;
    for (Tick tick = 1; tick <= 100; ++tick) {
      scene.advance(tick);
      const Motion2D delta = in_plane(scene.sample().motion_delta());
      place += std::polar(1.0, heading) *
               std::complex(to_double(delta.position.x), to_double(delta.position.y));
      heading += to_double(delta.angle);
    }
    // Whole laps are a geometric series.
    const double laps = 100 * rate / length;
    const std::complex<double> facing = std::polar(1.0, std::floor(laps) * lap_turn);
    const std::complex<double> expected =
        lap_move * (facing - 1.0) / (std::polar(1.0, lap_turn) - 1.0) +
        facing * lap_move * (laps - std::floor(laps));
    const Motion2D total = in_plane(scene.sample().motion_total());
    const double slack = 1e-3 * (1 + std::abs(laps));
    EXPECT_LT(
        std::abs(std::complex(to_double(total.position.x), to_double(total.position.y)) - expected),
        slack);
    EXPECT_LT(std::abs(place - expected), 0.05 + slack);
    EXPECT_NEAR(heading, laps * lap_turn, 2e-3);
    EXPECT_NEAR(std::remainder(to_double(total.angle) - laps * lap_turn, 2 * std::numbers::pi), 0,
                2e-3);
    EXPECT_NEAR(to_double(total.scale.x), laps / 4, 1e-4);
  }
}

TEST(RootMotion, In3DComposesRotationsInTheCharactersOwnFrame) {
  const double half = std::sqrt(0.5);
  const auto turning = [](const std::string& name, source::Rotation end) {
    return source::Clip{.name = name,
                        .root_motion = {.rotation = track_of("", {{0, source::Quaternion()},
                                                                  {7, source::Quaternion{end}}})},
                        .loop = LoopMode::once};
  };
  TestScene scene(library_of({turning("yaw", {0, half, 0, half}),
                              turning("roll", {0, 0, half, half}), travelling("slow", 8, 2)}));
  scene.apply(Play{{"yaw"}});
  scene.apply(Queue{{"roll"}});
  scene.advance(7);
  const Motion halfway = scene.sample().motion_total();
  scene.apply(Queue{{"slow", LoopMode::once}});
  scene.advance(100);

  // After a quarter turn about y and then its own z, its x axis points up.
  const Motion total = scene.sample().motion_total();
  const Fixed one_half = Fixed::ratio(1, 2);
  EXPECT_EQ(total, (Motion{{0, 2, 0}, {one_half, one_half, one_half, one_half}}));
  EXPECT_EQ(motion_between(halfway, total).rotation, (Quat{0, 0, to_fixed(half), to_fixed(half)}));
}

TEST(RootMotion, OfOneClipAddsNothingToTheHistoryAndIsExactAfterAYear) {
  constexpr Tick year = Tick{365} * 24 * 3600 * 60;
  TestScene scene(roads(), {.history = year});
  must(scene.world.on_event(nullptr));
  scene.apply(Play{{"slow"}});
  scene.apply(Play{{.clip = "fast", .blend = 8}});
  scene.advance(8);
  const std::size_t bytes = scene.world.history_bytes();
  scene.advance(year);
  EXPECT_EQ(scene.world.history_bytes(), bytes);
  EXPECT_EQ(scene.sample().motion_total().position.x, 9 + 2 * (year - 8));
}

TEST(RootMotion, FromTheClockAgreesWithASumOfEveryTick) {
  const Library library = puppet_library(puppet_pack());
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    TestScene lazy(library);
    TestScene summed(library);
    for (Tick tick = 1; tick < 500; ++tick) {
      for (TestScene* scene : {&lazy, &summed}) {
        scene->advance(tick);
        give_random_input(scene->world, library, hash_combine(seed, tick));
      }
      if (!lazy.world.contains(lazy.entity)) {
        break;
      }
      // Each play of a clip with root motion stores the totals, though this one moves nothing.
      summed.apply(SetWeight{0}, "spare");
      summed.apply(Play{{"Walk"}}, "spare");
      const Motion gap =
          motion_between(lazy.sample().motion_total(), summed.sample().motion_total());
      ASSERT_LT(to_double(length(gap.position) + length(gap.scale) + abs(gap.rotation.y)), 5e-3)
          << seed << ", " << tick;
    }
  }
}

TEST(RootMotion, OneStepOfAHundredTicksEqualsAHundredOfOne) {
  const Library library = puppet_library(puppet_pack());
  TestScene leap(library);
  TestScene steps(library);
  for (TestScene* scene : {&leap, &steps}) {
    scene->apply(Play{{"Walk", LoopMode::once}});
    scene->apply(Queue{{.clip = "Turn", .rate = Fixed::ratio(13, 10), .blend = 9}});
  }
  leap.advance(100);
  for (Tick tick = 1; tick <= 100; ++tick) {
    steps.advance(tick);
  }
  EXPECT_EQ(leap.sample().motion_total(), steps.sample().motion_total());
  EXPECT_GT(leap.sample().motion_total().position.z, 2);
}

/// Hips that start away from rest, and wander, sway and grow, under an armature that is turned and
/// scaled.
source::Model wanderer() {
  source::Model model;
  model.joints = {{"armature", {}, {{0, 0, 1}, {0.7, 0, 0, 0.7}, {0.5, 0.5, 0.5}}},
                  {"hips", 0, {{0.2, 0, -2}, {0, 0.3, 0, 1}}},
                  {"head", 1, {{0, 0.5, -1}}}};
  using source::Channel;
  const source::Track path{
      Channel::translation, 1, {}, {0, 0.5, 1}, {0.6, 0, -2, 1, 1, -2.2, 1, 4, -2}};
  const source::Track sway{
      Channel::rotation, 1, {}, {0, 0.4, 1}, {0, 0.1, 0.5, 1, 0.1, 0.3, 0.3, 1, 0, 0.2, 0.6, 1}};
  const source::Track growth{Channel::scale, 1, {}, {0, 1}, {1, 1, 1, 1.2, 1.2, 1.2}};
  model.clips = {{"wander", {path, sway, growth}},
                 {"nod", {{Channel::rotation, 2, {}, {0}, {0.1, 0, 0, 1}}}}};
  return model;
}

TEST(RootMotion, TakenFromAJointPutsThePoseBackWhereItWas) {
  const Pack original = must(bake(wanderer())).pack;
  RootChannels yaw = RootChannels::ground();
  yaw.turning = RootChannels::Turning::yaw;
  for (const RootChannels& channels : {RootChannels(), RootChannels::ground(), yaw}) {
    source::Model model = wanderer();
    must(extract_root_motion(model, "hips", channels));
    EXPECT_TRUE(model.clips[1].root_motion.position.keys.empty());
    const Pack pack = must(bake(model)).pack;
    TestScene scene(must(Library::create({.packs = {{pack}}})));
    scene.apply(Play{{"wander", LoopMode::hold}});
    ModelPose on_the_spot(pack.rig());
    ModelPose expected(original.rig());
    for (Tick tick = 0; tick <= 60; tick += 4) {
      scene.advance(tick);
      must(Poser(pack.rig()).pose(scene.sample(), on_the_spot));
      must(Poser(original.rig()).pose(std::array{Layer{original.clips().data(), tick}}, expected));
      const auto [position, rotation, scale] = scene.sample().motion_total();
      const Vec3 head = position + rotate(rotation, on_the_spot.position(2) * (1 + scale.x));
      ASSERT_LT(to_double(length(head - expected.position(2))), 1e-3) << tick;
      ASSERT_NEAR(to_double(on_the_spot.position(1).x), 0.3, 1e-3);
      ASSERT_NEAR(to_double(on_the_spot.position(1).z), 1, 1e-3);
      ASSERT_TRUE(channels.y || (position.y == 0 && rotation.x == 0 && rotation.z == 0));
    }
    EXPECT_EQ(scene.sample().motion_total().rotation == Quat(),
              channels.turning == RootChannels::Turning::none);
  }
  source::Model model = wanderer();
  EXPECT_TRUE(fails_with(extract_root_motion(model, "Hips"), "try \"hips\""));
  EXPECT_TRUE(fails_with(extract_root_motion(model, "armature"), "no clip moves it"));
}

}  // namespace
}  // namespace tactus::test
