#include "pose/hit_shapes/shape_poser.hpp"
#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/test_scene.hpp"
#include "tactus/pose/level_of_detail.hpp"

namespace tactus::test {
namespace {

class EntityPose : public testing::Test {
 protected:
  ModelPose posed() {
    ModelPose pose(rig);
    must(poser.pose(scene.sample(), pose));
    return pose;
  }

  ModelPose posed(const std::vector<Layer>& layers) {
    ModelPose pose(rig);
    must(poser.pose(layers, pose));
    return pose;
  }

  /// The farthest that any joint or axis is from the other pose's.
  double apart(const ModelPose& a, const ModelPose& b) {
    Fixed worst = 0;
    for (std::size_t joint = 0; joint < rig.joint_count(); ++joint) {
      worst = std::max({worst, length(a.position(joint) - b.position(joint)),
                        length(a.basis(joint)[0] - b.basis(joint)[0]),
                        length(a.basis(joint)[1] - b.basis(joint)[1])});
    }
    return to_double(worst);
  }

  static Layer layer(std::string_view clip, Fixed position, double weight = 1,
                     BlendMode mode = BlendMode::mix) {
    return {puppet_pack().find_clip(clip), position, to_fixed(weight), mode};
  }

  Library library = puppet_library(puppet_pack());
  Rig rig = library.rig();
  TestScene scene{library};
  Poser poser{rig};
};

TEST_F(EntityPose, OfOneClipOrACrossFadeHasTheBitsOfThoseLayers) {
  EXPECT_EQ(posed().checksum(), posed({}).checksum());
  scene.apply(Play{{"Walk"}});
  scene.advance(47);
  EXPECT_EQ(posed().checksum(), posed({layer("Walk", 7)}).checksum());
  scene.apply(Play{{.clip = "Turn", .blend = 8}});
  scene.advance(49);
  EXPECT_EQ(posed().checksum(), posed({layer("Walk", 9, 0.75), layer("Turn", 2, 0.25)}).checksum());
  scene.advance(60);
  EXPECT_EQ(posed().checksum(), posed({layer("Turn", 13)}).checksum());
}

TEST_F(EntityPose, FollowsMasksWeightsAndAdditiveControllers) {
  scene.apply(Play{{"Turn"}});
  scene.apply(Play{{.clip = "Walk", .offset = 3}}, "top");
  scene.advance(6);
  JointMask mask(rig);
  mask.set_branch(*rig.find_joint("chest"), 1);
  LocalPose first_frame(rig);
  must(poser.blend(std::array{layer("Walk", 0)}, first_frame));

  for (const Mixing mixing : {Mixing::replace, Mixing::add, Mixing::add_motion}) {
    scene.apply(Configure{.weight = Fixed::ratio(3, 4), .mask = "upper body", .mixing = mixing},
                "top");
    Layer top =
        layer("Walk", 9, 0.75, mixing == Mixing::replace ? BlendMode::over : BlendMode::add);
    top.mask = &mask;
    top.reference = mixing == Mixing::add_motion ? &first_frame : nullptr;
    EXPECT_LT(apart(posed(), posed({layer("Turn", 6), top})), 1e-3);
    EXPECT_GT(apart(posed(), posed({layer("Turn", 6)})), 0.01);
  }
}

TEST_F(EntityPose, OfAOneShotFadesInOverALoopAndOutAgain) {
  scene.apply(Play{{"Walk"}});
  scene.apply(Play{{.clip = "Slash", .fade_in = 4, .fade_out = 8}}, "shot");
  const std::vector<std::tuple<Tick, int, double>> expected{
      {0, 0, 0}, {1, 1, 0.25}, {9, 9, 1}, {20, 18, 0.75}, {26, 18, 0}};
  for (const auto& [tick, position, weight] : expected) {
    scene.advance(tick);
    EXPECT_LT(apart(posed(), posed({layer("Walk", tick),
                                    layer("Slash", position, weight, BlendMode::over)})),
              1e-3)
        << tick;
  }
  scene.apply(Stop{4});
  scene.advance(29);
  EXPECT_LT(apart(posed(), posed({layer("Walk", 29, 0.25)})), 1e-3)
      << "with nothing below, to rest";
}

TEST_F(EntityPose, LetsJointsThatTheNewClipLeavesAloneReturnOverTheBoneResetTime) {
  scene.apply(Configure{.transition = 2, .bone_reset = 8});
  scene.apply(Play{{"Walk", LoopMode::loop, 0, 20}});
  scene.apply(Play{{"Guard"}});
  const std::size_t leg = *rig.find_joint("foot");
  const std::size_t arm = *rig.find_joint("hand");
  for (Tick tick = 0; tick <= 9; ++tick) {
    scene.advance(tick);
    const auto with_walk = [&](double length) {
      const double share = std::min(static_cast<double>(tick) / length, 1.0);
      return posed({layer("Walk", 20, 1 - share), layer("Guard", 0, share)});
    };
    EXPECT_EQ(posed().position(leg), with_walk(8).position(leg)) << tick;
    EXPECT_LT(to_double(length(posed().position(arm) - with_walk(2).position(arm))), 1e-4) << tick;
  }
}

TEST_F(EntityPose, DoesNotPopWhenAFadeIsInterrupted) {
  scene.apply(Configure{.transition = 10, .bone_reset = 14, .blend_out = 9});
  scene.apply(Play{{"Walk"}});
  const std::array<Command, 5> commands{Play{{"Turn"}}, Play{{"Guard"}}, Stop(), Play{{"Walk"}},
                                        Play{{"Idle"}}};
  for (std::size_t count = 0; count < 20; ++count) {
    scene.advance(scene.world.now() + 5);
    const ModelPose before = posed();
    scene.apply(commands[count % commands.size()]);
    ASSERT_LT(apart(posed(), before), 1e-3) << count;
  }
  for (const Fixed blend : {8, 30, 200}) {
    for (std::size_t count = 0; count < 100; ++count) {
      scene.advance(scene.world.now() + 1);
      const ModelPose before = posed();
      scene.apply(Play{{.clip = std::array{"Turn", "Guard", "Walk"}[count % 3], .blend = blend}});
      ASSERT_LE(scene.sample().clips().size(), 32);
      ASSERT_LT(apart(posed(), before), 5e-3) << count;
    }
  }
}

TEST_F(EntityPose, DoesNotEvictAClipThatIsStillInItsBoneReset) {
  scene.apply(Configure{.transition = 2, .bone_reset = 60});
  scene.apply(Play{{"Walk", LoopMode::loop, 0, 20}});
  const std::size_t tail = *rig.find_joint("tail");
  for (const char* clip : {"Slash", "Turn", "Slash", "Turn"}) {
    scene.advance(scene.world.now() + 3);
    scene.apply(Play{{clip}});
  }
  LocalPose local(rig);
  must(poser.blend(scene.sample(), local));
  EXPECT_GT(to_double(local.rotation(tail).y), 0.35);
}

TEST_F(EntityPose, TakesANestedClipsJointsAndStartsFromTheResetClip) {
  scene.apply(Play{{"Idle"}});
  scene.advance(15);
  EXPECT_LT(apart(posed(), posed({layer("Idle", 15), layer("Blink", 3, 1, BlendMode::over)})),
            1e-3);

  source::Model model = make_puppet();
  model.clips.back().tracks = {{source::Channel::translation, 1, {}, {0}, {0, 0.5, 0}}};
  const Library crouched = puppet_library(must(bake(model)).pack);
  TestScene other(crouched);
  other.apply(Play{{"Guard"}});
  LocalPose local(crouched.rig());
  must(Poser(crouched.rig()).blend(other.sample(), local));
  EXPECT_EQ(local.translation(1).y, Fixed::ratio(1, 2));
}

TEST_F(EntityPose, RefusesAnEmptyOrForeignSampleAndAcceptsARigWithNoJoints) {
  ModelPose pose(rig);
  EXPECT_TRUE(fails_with(poser.pose(Sample(), pose), "has not been filled"));
  const Library sprite = library_of({clip_with_keys("blink", 3)});
  TestScene other(sprite);
  other.apply(Play{{"blink"}});
  EXPECT_TRUE(fails_with(poser.pose(other.sample(), pose), "another rig"));
  ModelPose nothing(sprite.rig());
  EXPECT_TRUE(Poser(sprite.rig()).pose(other.sample(), nothing));
}

TEST_F(EntityPose, HitShapesPoseOnlyTheirOwnJointsAndGetTheSameBits) {
  const std::array<HitShape, 2> shapes{{{"hand", Sphere{}}, {"head", Capsule{{}, {0, 1, 0}}}}};
  HitShapes hits = must(HitShapes::create(library, shapes));
  EXPECT_EQ(hits.data().rig.joints.size(), 6);
  Sample sample;
  ModelPose pose(rig);
  for (Tick tick = 1; tick < 400; ++tick) {
    scene.advance(tick);
    give_random_input(scene.world, library, tick);
    for (const Entity entity : scene.world.entities()) {
      must(scene.world.sample(entity, sample));
      must(poser.pose(sample, pose));
      must(hits.place(sample));
      const auto& neck = std::get<Capsule>(hits.placed()[1]);
      ASSERT_EQ(std::get<Sphere>(hits.placed()[0]).center, pose.position(*rig.find_joint("hand")));
      ASSERT_EQ(neck.to - neck.from, pose.basis(*rig.find_joint("head"))[1]);
    }
  }
}

TEST_F(EntityPose, HitShapesFollowTheJointsScaleAndThePlacement) {
  HitShapes hits = must(HitShapes::create(library, puppet_shapes()));
  scene.apply(Play{{"Slash"}});
  Random random(5);
  for (Tick tick = 0; tick < 18; ++tick) {
    scene.advance(tick);
    const auto any = [&] { return to_fixed(random.between(-9, 9)); };
    const Placement placement{{any(), any(), any()}, {any(), any(), any(), any()}, 2};
    must(hits.place(scene.sample(), placement));
    EXPECT_NEAR(to_double(std::get<Sphere>(hits.placed()[0]).radius), 0.4, 1e-3);

    // A corner of the sword, whose joint has a scale of 0.01.
    const Box own = std::get<Box>(puppet_shapes()[2].shape);
    const Vec3 corner = own.center + rotate(own.rotation, own.half_size);
    const Matrix3x4<double> matrix = posed().matrix(*rig.find_joint("sword"));
    const auto row = [&](std::size_t index) {
      const auto [x, y, z, origin] = matrix[index];
      return to_fixed(x * to_double(corner.x) + y * to_double(corner.y) + z * to_double(corner.z) +
                      origin);
    };
    const Vec3 expected =
        placement.position + rotate(placement.rotation, Vec3{row(0), row(1), row(2)} * 2);
    const auto& box = std::get<Box>(hits.placed()[2]);
    EXPECT_LT(to_double(length(box.center + rotate(box.rotation, box.half_size) - expected)), 3e-4);
  }
}

TEST_F(EntityPose, HitShapesAnswerForAPastTick) {
  HitShapes hits = must(HitShapes::create(library, puppet_shapes()));
  scene.advance(10);
  scene.apply(Play{{"Slash"}});
  scene.advance(19);
  const Fixed tenth = Fixed::ratio(1, 10);
  const Ray at_hanging_arm{{5, 12 * tenth, 0}, {-3, 0, 0}};
  must(hits.place(scene.sample()));
  EXPECT_FALSE(hits.raycast(at_hanging_arm));

  Sample past;
  must(scene.world.sample_at(scene.entity, 9, past));
  must(hits.place(past));
  const Hit hit = HitShapes(hits).raycast(at_hanging_arm).value();
  EXPECT_EQ(hit.shape, 1);
  EXPECT_NEAR(to_double(hit.distance), 4.7, 1e-4);
  EXPECT_NEAR(to_double(hit.point.x), 0.3, 1e-4);
  EXPECT_EQ(hits.raycast({{2 * tenth, 9, 0}, {0, -1, 0}})->shape, 0) << "the nearest";
  EXPECT_TRUE(std::ranges::equal(hits.overlapping(Sphere{{2 * tenth, 9 * tenth, tenth}, tenth}),
                                 std::array{1, 2}));

  EXPECT_TRUE(fails_with(hits.place(Sample()), "library"));
  EXPECT_TRUE(fails_with(HitShapes::create(library, {{{"nose", Sphere()}}}),
                         "hit shape 0: there is no joint named \"nose\""));
  EXPECT_TRUE(fails_with(HitShapes::create(library, {{{"head", Sphere{{}, -1}}}}), "negative"));
}

TEST(LevelOfDetail, PosesDistantEntitiesLessOftenAndSpreadsThemOut) {
  LevelOfDetail detail({{50, 8}, {10, 2}});
  for (const auto& [distance, interval] : {std::pair(9, 1), std::pair(10, 2), std::pair(500, 8)}) {
    std::vector<int> poses(400);
    for (std::uint64_t frame = 0; frame < 48; ++frame) {
      int in_frame = 0;
      for (std::uint32_t index = 0; index < poses.size(); ++index) {
        const bool is_due =
            detail.is_due({4 * index, static_cast<std::uint32_t>(interval)}, distance, frame);
        ASSERT_TRUE(is_due || frame > 0) << "a new entity needs a pose";
        poses[index] += is_due && frame >= 8 ? 1 : 0;
        in_frame += is_due ? 1 : 0;
      }
      ASSERT_TRUE(frame == 0 || std::abs(in_frame - 400 / interval) <= 4) << in_frame;
    }
    EXPECT_EQ(poses, std::vector(400, 40 / interval));
  }
}

TEST(LocalPose, GivesAnEngineTheSameTransformsAsFloats) {
  const Pack& pack = puppet_pack();
  const std::array layers{Layer{pack.find_clip("Walk"), 7}, Layer{pack.find_clip("Slash"), 15}};
  LocalPose pose(pack.rig());
  must(Poser(pack.rig()).blend(layers, pose));
  std::vector<RealTransform> joints(pack.rig().joint_count());
  pose.to_real(joints);
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    EXPECT_NEAR(joints[joint].rotation[2], to_double(pose.rotation(joint).z), 2e-5);
    EXPECT_NEAR(joints[joint].rotation[3], to_double(pose.rotation(joint).w), 2e-5);
    EXPECT_NEAR(joints[joint].translation[1], to_double(pose.translation(joint).y), 2e-5);
    EXPECT_NEAR(joints[joint].scale[0], to_double(pose.scale(joint).x), 2e-5);
  }
}

TEST(LevelOfDetail, ExemptsAnEntityButNotTheNextWithItsIndex) {
  LevelOfDetail detail({{0, 100}});
  const auto poses_of = [&](Entity entity, std::uint64_t first_frame) {
    int count = 0;
    for (std::uint64_t frame = first_frame; frame < first_frame + 10; ++frame) {
      count += detail.is_due(entity, 5, frame) ? 1 : 0;
    }
    return count;
  };
  detail.set_exempt({0, 1}, true);
  EXPECT_EQ(poses_of({0, 1}, 1), 10);
  EXPECT_EQ(poses_of({0, 2}, 11), 1);
  EXPECT_EQ(poses_of({0, 2}, 21), 0);
  EXPECT_EQ(poses_of({0, 2}, 521), 1) << "back in view";
  EXPECT_EQ(poses_of({0, 1}, 531), 10) << "brought back by a rollback";
}

}  // namespace
}  // namespace tactus::test
