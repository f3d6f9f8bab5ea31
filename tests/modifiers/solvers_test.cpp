// The solvers, beside textbook ones that work on points in double precision.

#include <numbers>

#include "modifiers/rigs.hpp"
#include "source/geometry.hpp"
#include "support/stored.hpp"

namespace tactus::test::rigs {
namespace {

using namespace modifier;
using source::column;
using source::cross;
using source::distance;
using source::dot;
using source::normalized;

constexpr double tenth_mm = 1e-4;

/// Plain, mirrored, large and tiny.
constexpr std::array<Point, 4> even_scales{
    {{1, 1, 1}, {-1, 1, 1}, {3, 3, 3}, {-0.25, -0.25, -0.25}}};

Pack chain_pack(Random& random, const Point& scale = {1, 1, 1}) {
  return must(bake(random_chain(random, scale))).pack;
}

Point square_to(const Point& v, const Point& axis) {
  return normalized(v - axis * dot(v, axis));
}

Point any_near(Random& random, const Point& center, double most) {
  return real_of(fixed_of(center + any_point(random, most)));
}

TEST(TwoBoneIk, BendsAsTheLawOfCosinesSaysAndKeepsItsHinge) {
  Random random(1);
  for (std::size_t trial = 0; trial < 16; ++trial) {
    const double size = std::abs(even_scales[trial % 4][0]);
    const double softening = trial % 3 == 0 ? 0.25 : 0;
    ModifiedRig rig(chain_pack(random, even_scales[trial % 4]),
                    TwoBoneIk{{"j1", "j3", "j4", {}, to_fixed(softening)}, true});
    const Point root = rig.old_position("j1");
    const double upper = distance(root, rig.old_position("j3"));
    const double lower = distance(rig.old_position("j3"), rig.old_position("j4"));
    const auto hinge_in_root = [](const source::Matrix& own, const Point& middle,
                                  const Point& end) {
      const source::Matrix inverse = source::inverted(own).value();
      return cross(source::transform_point(inverse, middle), source::transform_point(inverse, end));
    };
    const Point hinge =
        hinge_in_root(rig.unmodified("j1"), rig.old_position("j3"), rig.old_position("j4"));
    for (int aim = 0; aim < 12; ++aim) {
      const Point target = any_near(random, root, 0.7 * size);
      const Point pole = any_near(random, root, 2 * size);
      rig.set_point("target", target);
      rig.set_point("pole", pole);

      const double room = softening * (upper + lower);
      const double excess = distance(root, target) - (upper + lower - room);
      const double wanted = excess > 0
                                ? upper + lower - room + room * excess / std::hypot(excess, room)
                                : distance(root, target);
      const double reach = std::max(wanted, std::abs(upper - lower));
      const double angle = std::acos(std::clamp(
          (upper * upper + reach * reach - lower * lower) / (2 * upper * reach), -1.0, 1.0));
      const Point line = normalized(target - root);
      const Point middle =
          root + (line * std::cos(angle) + square_to(pole - root, line) * std::sin(angle)) * upper;
      ASSERT_TRUE(is_near(rig.position("j4"), root + line * reach, tenth_mm * size)) << trial;
      ASSERT_TRUE(is_near(rig.position("j3"), middle, 5 * tenth_mm * size)) << trial;
      if (std::sin(angle) > 0.05) {
        ASSERT_LT(
            angle_between(hinge_in_root(rig.matrix("j1"), rig.position("j3"), rig.position("j4")),
                          hinge),
            0.002);
      }
    }
  }
}

TEST(TwoBoneIk, TurnsItsEndJointAndReachesWithItsTip) {
  Random random(2);
  const Point tip{0.05, 0.1, 0};
  ModifiedRig rig(chain_pack(random),
                  TwoBoneIk{{"j1", "j2", "j3", {}, 0, fixed_of(tip)}, false, true});
  const Point target = rig.old_position("j1") + Point{0.2, 0.2, 0.1};
  rig.set_point("target", target);
  rig.set("rotation", Quat::from_axis_angle({0, 0, 1}, pi / 2));
  EXPECT_TRUE(is_near(source::transform_point(rig.matrix("j3"), tip), target, tenth_mm));
  EXPECT_TRUE(is_near(column(rig.matrix("j3"), 0), {0, 1, 0}, tenth_mm));
  EXPECT_TRUE(is_near(column(rig.matrix("j3"), 2), {0, 0, 1}, tenth_mm));
}

TEST(TwoBoneIk, WithNoPoleLeavesALimbThatIsOnItsTarget) {
  Random random(3);
  ModifiedRig rig(chain_pack(random), TwoBoneIk{{"j1", "j2", "j3"}});
  rig.set_point("target", rig.old_position("j3"));
  for (const char* joint : {"j2", "j3", "j5"}) {
    EXPECT_TRUE(is_near(rig.position(joint), rig.old_position(joint), 2 * tenth_mm));
  }
}

TEST(TwoBoneIk, IsSteadyAsItsTargetPassesThePole) {
  Random random(4);
  ModifiedRig rig(chain_pack(random), TwoBoneIk{{"j1", "j2", "j3"}, true});
  const Point line =
      rig.old_position("j1") + (rig.old_position("j3") - rig.old_position("j1")) * 0.8;
  rig.set_point("target", line);
  rig.set_point("pole", line);
  const Point middle = rig.position("j2");
  for (int shake = 0; shake < 30; ++shake) {
    rig.set_point("target", line + any_point(random, 2e-5));
    ASSERT_TRUE(is_near(rig.position("j2"), middle, 0.005));
    ASSERT_TRUE(is_near(rig.position("j3"), line, tenth_mm));
  }
}

/// The end reaches, though the bones' lengths change as they turn.
TEST(Solvers, ReachUnderAnUnevenScale) {
  Random random(5);
  const Pack pack = chain_pack(random, {2, -0.5, 1});
  for (const Modifier::Kind& kind :
       {Modifier::Kind(TwoBoneIk{{"j1", "j2", "j3"}}),
        Modifier::Kind(ChainIk{.root = "j1", .end = "j3", .iterations = 100})}) {
    ModifiedRig rig(pack, kind);
    const Point target = source::transform_point(rig.unmodified("j1"), {0.2, 0.2, -0.2});
    rig.set_point("target", target);
    EXPECT_TRUE(is_near(rig.position("j3"), target, 0.001));
  }
  ModifiedRig rig(pack, LookAt{.joint = "j2", .forward = Vec3{0, 0, 1}, .up = Vec3{0, 1, 0}});
  rig.set_point("target", {3, 1, 2});
  EXPECT_LT(angle_between(column(rig.matrix("j2"), 2), Point{3, 1, 2} - rig.position("j2")), 1e-4);
}

TEST(Solvers, KeepEveryLengthWhenBonesOrDistancesAreZero) {
  source::Model model;
  model.joints = {
      {"a", {}, {{0, 1, 0}}}, {"b", 0}, {"c", 1, {{0, 0.5, 0}}}, {"d", 2, {{0, 0.5, 0}}}, {"e", 3}};
  model.clips = {clip_with_keys("pose", 1)};
  const Pack pack = must(bake(model)).pack;
  const std::array<Modifier::Kind, 9> kinds{TwoBoneIk{{"a", "b", "c"}},
                                            TwoBoneIk{{"b", "c", "d"}, true},
                                            TwoBoneIk{{"c", "d", "e"}},
                                            GodotTwoBoneIk{"b", "c", "d"},
                                            LookAt{"c", {{"a", 1}}},
                                            ChainIk{"a", "e"},
                                            ChainIk{"a", "e", {}, ChainIk::Method::ccd},
                                            GodotChainIk{"a", "e"},
                                            GodotChainIk{"a", "e", {}, ChainIk::Method::ccd}};
  for (const Modifier::Kind& kind : kinds) {
    ModifiedRig rig(pack, kind);
    for (const double height : {1.0, 1.5, 2.0, 0.0, -1e9, 1e12}) {
      rig.set_point("target", {0, height, 0});
      ASSERT_NEAR(distance(rig.position("b"), rig.position("c")), 0.5, tenth_mm) << kind.index();
      ASSERT_NEAR(distance(rig.position("c"), rig.position("e")), 0.5, tenth_mm) << kind.index();
    }
  }
  // A straight chain bends to reach a target that is in line with it.
  for (const std::size_t index : {1U, 5U, 6U}) {
    ModifiedRig rig(pack, kinds[index]);
    rig.set_point("target", {0, 1.5, 0});
    EXPECT_TRUE(is_near(rig.position("d"), {0, 1.5, 0}, 0.005)) << index;
  }
}

void run_ccd(std::vector<Point>& points, const Point& target) {
  for (std::size_t pivot = points.size() - 1; pivot-- > 0;) {
    const Point from = points.back() - points[pivot];
    const Point to = target - points[pivot];
    for (std::size_t point = pivot + 1; point < points.size(); ++point) {
      points[point] = points[pivot] + turned(points[point] - points[pivot],
                                             normalized(cross(from, to)), angle_between(from, to));
    }
  }
}

void run_fabrik(std::vector<Point>& points, const Point& target) {
  const std::vector<Point> before = points;
  const auto pull = [&](std::size_t point, std::size_t by) {
    points[point] =
        points[by] + normalized(points[point] - points[by]) * distance(before[point], before[by]);
  };
  points.back() = target;
  for (std::size_t point = points.size() - 2; point > 0; --point) {
    pull(point, point + 1);
  }
  for (std::size_t point = 1; point < points.size(); ++point) {
    pull(point, point - 1);
  }
}

TEST(ChainIk, MovesItsJointsAsTheTextbookMethodsDo) {
  Random random(6);
  for (std::size_t trial = 0; trial < 16; ++trial) {
    const bool is_ccd = trial >= 8;
    const double size = std::abs(even_scales[trial % 4][0]);
    ModifiedRig rig(
        chain_pack(random, even_scales[trial % 4]),
        ChainIk{"j1", "j5", {}, is_ccd ? ChainIk::Method::ccd : ChainIk::Method::fabrik, {}, 3, 0});
    for (int aim = 0; aim < 6; ++aim) {
      const Point target = any_near(random, rig.old_position("j1"), size);
      rig.set_point("target", target);
      std::vector<Point> points;
      for (const char* joint : {"j1", "j2", "j3", "j4", "j5"}) {
        points.push_back(rig.old_position(joint));
      }
      for (int pass = 0; pass < 3; ++pass) {
        is_ccd ? run_ccd(points, target) : run_fabrik(points, target);
      }
      for (std::size_t point = 0; point < points.size(); ++point) {
        ASSERT_TRUE(is_near(rig.position("j" + std::to_string(point + 1)), points[point],
                            2 * tenth_mm * size))
            << trial;
      }
    }
  }
}

TEST(ChainIk, StaysWithinItsLimitsAndStillReaches) {
  Random random(7);
  for (const ChainIk::Method method : {ChainIk::Method::ccd, ChainIk::Method::fabrik}) {
    const Pack pack = chain_pack(random);
    const LocalPose rest(pack.rig());
    ModifiedRig rig(
        pack,
        ChainIk{"j1",
                "j5",
                {},
                method,
                {{.joint = "j2", .hinge = Vec3{1, 0, 0}, .low = -1, .high = Fixed::ratio(1, 2)},
                 {.joint = "j3", .cone = Fixed::ratio(1, 2)}},
                40});
    int reached = 0;
    for (int aim = 0; aim < 30; ++aim) {
      const Point target = rig.old_position("j1") + normalized(any_point(random, 1)) * 0.8;
      rig.set_point("target", target);
      const LocalPose pose = rig.local();
      const Quat hinge = conjugate(rest.rotation(2)) * pose.rotation(2);
      const double angle = 2 * std::atan(to_double(hinge.x) / to_double(hinge.w));
      ASSERT_LT(to_double(abs(hinge.y) + abs(hinge.z)), 1e-4);
      ASSERT_TRUE(angle > -1.001 && angle < 0.501) << angle;
      ASSERT_LT(angle_between(real_of(rotate(pose.rotation(3), rest.translation(4))),
                              real_of(rotate(rest.rotation(3), rest.translation(4)))),
                0.501);
      reached += distance(rig.position("j5"), target) < 0.005 ? 1 : 0;
    }
    EXPECT_GE(reached, 27);
  }
}

TEST(LookAt, TurnsByItsYawAndPitchWithinItsLimits) {
  Random random(8);
  for (std::size_t trial = 0; trial < 8; ++trial) {
    const Point& scale = even_scales[trial % 4];
    ModifiedRig rig(chain_pack(random, scale), LookAt{.joint = "j4",
                                                      .forward = Vec3{0, 0, 1},
                                                      .up = Vec3{0, 1, 0},
                                                      .left = {2},
                                                      .right = {1},
                                                      .upward = {Fixed::ratio(1, 2)},
                                                      .downward = {1}});
    const source::Matrix base = rig.unmodified("j4");
    for (int aim = 0; aim < 20; ++aim) {
      // Some are far beyond the range that a pose can hold.
      const Point target = any_near(random, {}, aim % 4 == 0 ? 1e5 : 5);
      rig.set_point("target", target);
      const auto [x, y, z] = source::transform_point(source::inverted(base).value(), target);
      const double yaw = std::clamp(std::atan2(x, z), -1.0, 2.0);
      const double pitch = std::clamp(std::atan2(y, std::hypot(x, z)), -1.0, 0.5);
      for (const std::size_t axis : {0U, 2U}) {
        Point own{};
        own[axis] = 1;
        const Point expected = source::transform_direction(
            base, turned(turned(own, {-1, 0, 0}, pitch), {0, 1, 0}, yaw));
        ASSERT_LT(angle_between(column(rig.matrix("j4"), axis), expected), 2e-4)
            << trial << ' ' << aim;
      }
    }
  }
}

TEST(LookAt, SharesItsTurnAlongASpineAndStillAimsExactly) {
  ModifiedRig rig(mannequin_pack(),
                  LookAt{.joint = "head",
                         .spine = {{"spine", Fixed::ratio(1, 4)}, {"chest", Fixed::ratio(1, 4)}},
                         .left = {2}},
                  "");
  const Point head = rig.old_position("head");
  const auto yaw_of = [&](const char* joint) {
    return angle_between(column(rig.matrix(joint), 2), column(rig.unmodified(joint), 2));
  };
  rig.set_point("target", head + Point{std::sin(1.2), 0, std::cos(1.2)} * 1000);
  EXPECT_NEAR(yaw_of("spine"), 0.3, 1e-3);
  EXPECT_NEAR(yaw_of("chest"), 0.6, 1e-3);
  EXPECT_NEAR(yaw_of("head"), 1.2, 1e-3);
  rig.set_point("target", head + Point{1, 0, -5});
  EXPECT_NEAR(yaw_of("head"), 2, 1e-3);
  rig.set_point("target", {0.7, 0.4, 1});
  EXPECT_LT(angle_between(column(rig.matrix("head"), 2), Point{0.7, 0.4, 1} - rig.position("head")),
            1e-4);
}

TEST(LookAt, WithHalfItsWeightTurnsHalfAsFar) {
  ModifiedRig rig(mannequin_pack(), LookAt{.joint = "head", .takes_direction = true}, "");
  rig.set_point("target", {std::sin(2.8), 0, std::cos(2.8)});
  rig.set("weight", Fixed::ratio(1, 4));
  EXPECT_TRUE(is_near(column(rig.matrix("head"), 2), {std::sin(0.7), 0, std::cos(0.7)}, tenth_mm));
}

TEST(Feet, StandOnTheGroundAndLowerTheHips) {
  ModifiedRig rig(mannequin_pack(),
                  Feet{"hips", {{"thigh.l", "shin.l", "foot.l"}, {"thigh.r", "shin.r", "foot.r"}}},
                  "Walk");
  for (const char* joint : {"hips", "shin.l", "foot.r"}) {
    EXPECT_TRUE(is_near(rig.position(joint), rig.old_position(joint), 0.001)) << "on flat ground";
  }
  rig.set("foot.l.height", to_fixed(0.2));
  rig.set("foot.r.height", to_fixed(-0.15));
  rig.set_point("foot.r.normal", {0, 1, 1});
  EXPECT_TRUE(
      is_near(rig.position("hips"), rig.old_position("hips") + Point{0, -0.15, 0}, tenth_mm));
  EXPECT_TRUE(
      is_near(rig.position("foot.l"), rig.old_position("foot.l") + Point{0, 0.2, 0}, tenth_mm));
  EXPECT_TRUE(
      is_near(rig.position("foot.r"), rig.old_position("foot.r") + Point{0, -0.15, 0}, tenth_mm));
  EXPECT_TRUE(
      is_near(column(rig.matrix("foot.l"), 1), column(rig.unmodified("foot.l"), 1), tenth_mm));
  EXPECT_TRUE(is_near(column(rig.matrix("foot.r"), 1),
                      turned(column(rig.unmodified("foot.r"), 1), {1, 0, 0}, std::numbers::pi / 4),
                      tenth_mm));
  EXPECT_GT(rig.position("shin.l")[2], rig.old_position("shin.l")[2] + 0.1)
      << "the knee bends forwards";

  rig.set("foot.r.height", -50);
  const double leg = distance(rig.old_position("thigh.l"), rig.old_position("shin.l")) +
                     distance(rig.old_position("shin.l"), rig.old_position("foot.l"));
  EXPECT_NEAR(rig.position("hips")[1], rig.old_position("hips")[1] - leg / 2, 0.001);
}

TEST(Overrides, SetOrAddEachChannelByTheirWeight) {
  using Channel = Override::Channel;
  const auto local_with = [](Channel channel, bool adds, const char* input, const auto& value) {
    ModifiedRig rig(mannequin_pack(), Override{"chest", channel, adds}, "Run");
    rig.set(input, value);
    rig.set("weight", Fixed::ratio(1, 2));
    return rig.local();
  };
  const std::size_t chest = mannequin_pack().rig().find_joint("chest").value();
  const LocalPose plain = local_with(Channel::position, true, "position", Vec3());
  const Point place = real_of(plain.translation(chest));
  EXPECT_TRUE(is_near(
      real_of(local_with(Channel::position, true, "position", Vec3{2, 0, 0}).translation(chest)),
      place + Point{1, 0, 0}, tenth_mm));
  EXPECT_TRUE(is_near(
      real_of(local_with(Channel::position, false, "position", Vec3{2, 0, 0}).translation(chest)),
      place * 0.5 + Point{1, 0, 0}, tenth_mm));
  EXPECT_TRUE(
      is_near(real_of(local_with(Channel::scale, true, "scale", Vec3{3, 1, 0}).scale(chest)),
              {2, 1, 0.5}, tenth_mm));
  const Quat turn = Quat::from_axis_angle({1, 2, 3}, 2);
  const auto is_same_turn = [](const Quat& a, const Quat& b) {
    return abs(dot(a, b)) > to_fixed(0.9999);
  };
  EXPECT_TRUE(is_same_turn(local_with(Channel::rotation, false, "rotation", turn).rotation(chest),
                           slerp(plain.rotation(chest), turn, Fixed::ratio(1, 2))));
  EXPECT_TRUE(is_same_turn(local_with(Channel::rotation, true, "rotation", turn).rotation(chest),
                           plain.rotation(chest) * Quat::from_axis_angle({1, 2, 3}, 1)));
}

TEST(Modifiers, WorkOnABedrockRigWhichFacesTheOtherWay) {
  const Pack imp = stored_pack(TESTS_FOLDER "/determinism/imp-v1.tactus");
  ModifiedRig looker(imp, LookAt{"head"}, "Walk");
  looker.set_point("target", {3, 2, -1});
  // The head is tilted at rest.
  const source::Matrix rest = ModifiedRig(imp, LookAt{"head"}, "").unmodified("head");
  const Point forward = source::transform_direction(source::inverted(rest).value(), {0, 0, -1});
  EXPECT_LT(angle_between(source::transform_direction(looker.matrix("head"), forward),
                          Point{3, 2, -1} - looker.position("head")),
            1e-3);

  ModifiedRig reacher(imp, TwoBoneIk{{"chest", "arm", "sword"}}, "Walk");
  const Point root = reacher.old_position("chest");
  const Point target = root + turned(reacher.old_position("sword") - root, {0, 1, 0}, 1);
  reacher.set_point("target", target);
  EXPECT_TRUE(is_near(reacher.position("sword"), target, 0.001));
}

TEST(Feet, StayBelowTheHipSoThatTheKneeCannotFlip) {
  ModifiedRig rig(mannequin_pack(), Feet{"hips", {{"thigh.l", "shin.l", "foot.l"}}}, "Walk");
  Point knee = rig.position("shin.l");
  for (int centimetres = 1; centimetres <= 150; ++centimetres) {
    rig.set("foot.l.height", Fixed::ratio(centimetres, 100));
    const Point before = std::exchange(knee, rig.position("shin.l"));
    ASSERT_LT(distance(before, knee), 0.04) << centimetres;
  }
  const double leg =
      distance(rig.position("thigh.l"), knee) + distance(knee, rig.position("foot.l"));
  EXPECT_NEAR(rig.position("foot.l")[1], rig.position("thigh.l")[1] - leg / 3, 0.001);
}

TEST(Feet, NeedNoJointOfTheirOwn) {
  const Point sole{0, -0.45, 0.02};
  for (const std::string end : {"shin.l", "foot.l"}) {
    const Point tip = end == "shin.l" ? sole : sole * 0.1;
    ModifiedRig rig(mannequin_pack(),
                    Feet{"hips", {{"thigh.l", "shin.l", end, {}, 0, fixed_of(tip)}}}, "Walk");
    rig.set(end + ".height", to_fixed(0.2));
    rig.set_point(end + ".normal", {0, 2, 1});
    EXPECT_TRUE(is_near(source::transform_point(rig.matrix(end), tip),
                        source::transform_point(rig.unmodified(end), tip) + Point{0, 0.2, 0},
                        tenth_mm))
        << end;
  }
}

TEST(Modifiers, NameWhatIsWrongWithThem) {
  const auto made = [](const Modifier& one) {
    return Library::create({.packs = {{mannequin_pack()}}, .modifiers = {one}});
  };
  EXPECT_TRUE(fails_with(made({"aim", LookAt{"skull"}}),
                         R"(modifier "aim": the rig has no joint named "skull")"));
  EXPECT_TRUE(fails_with(made({"", Hide{"head"}}), "no name"));
  EXPECT_TRUE(fails_with(made({"m", Hide{"head"}, 2}), "weight must be from 0 to 1"));
  EXPECT_TRUE(fails_with(made({"m", TwoBoneIk{{"arm.l", "shin.l", "foot.l"}}}),
                         R"("shin.l" must hang from "arm.l")"));
  EXPECT_TRUE(fails_with(made({"m", LookAt{"head", {{"spine", 1}, {"chest", 1}}}}), "more than 1"));
  EXPECT_TRUE(fails_with(made({"m", LookAt{.joint = "head", .left = {60}}}), "180 degrees"));
  EXPECT_TRUE(
      fails_with(made({"m", LookAt{.joint = "head", .forward = Vec3{0, 1, 0}}}), "different ways"));
  EXPECT_TRUE(fails_with(made({"m", ChainIk{"hand.l", "arm.l"}}), "must hang from"));
  EXPECT_TRUE(fails_with(made({"m", ChainIk{.root = "arm.l", .end = "hand.l", .iterations = 1000}}),
                         "from 0 to 256"));
  EXPECT_TRUE(
      fails_with(made({"m", ChainIk{.root = "arm.l", .end = "hand.l", .limits = {{"head"}}}}),
                 "does not turn"));
  EXPECT_TRUE(fails_with(made({"m", Feet{"hips"}}), "from 1 to 8 legs"));
  EXPECT_TRUE(fails_with(made({"m", TwoBoneIk{{"arm.l", "hand.l", "hand.l"}}}), "needs a tip"));
  EXPECT_TRUE(fails_with(made({"m", LookAt{"head", {{"head", 1}}}}), R"("head" twice)"));
  EXPECT_TRUE(fails_with(
      made({"m", ChainIk{.root = "arm.l", .end = "hand.l", .limits = {{"arm.l"}, {"arm.l"}}}}),
      "two limits"));
  EXPECT_TRUE(fails_with(Library::create({.packs = {{mannequin_pack()}},
                                          .locators = {{"grip", "head", {{}, {0, 1, 0, 90}}}}}),
                         "quaternion of length 1"));
}

}  // namespace
}  // namespace tactus::test::rigs
