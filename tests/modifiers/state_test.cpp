// Modifiers' inputs, placements and attachments as state: saved, rewound, replicated and predicted.

#include "modifiers/rigs.hpp"
#include "net/network.hpp"
#include "support/modified_game.hpp"

namespace tactus::test::rigs {
namespace {

std::uint64_t checksum_of_pose(const Sample& sample) {
  const Rig& rig = modified_mannequin().rig();
  ModelPose pose(rig);
  must(Poser(rig).pose(sample, pose));
  return pose.checksum();
}

/// Its weight shows as the height of the hips.
const Library& lifter() {
  static const Library library = must(Library::create(
      {.packs = {{mannequin_pack()}},
       .modifiers = {{.name = "lift",
                      .kind = modifier::Override{"hips", modifier::Override::Channel::position},
                      .fade = 10},
                     {"nod", modifier::Override{"head"}}}}));
  return library;
}

double weight_of_lift(const Sample& sample) {
  LocalPose pose(lifter().rig());
  const Fixed rest = pose.translation(0).y;
  must(Poser(lifter().rig()).blend(sample, pose));
  return 1 - to_double(pose.translation(0).y / rest);
}

TEST(ModifierWeights, FadeAtASteadyRateFromWhereverTheyAre) {
  TestScene scene(lifter());
  const auto after = [&](Tick ticks) {
    scene.advance(scene.world.now() + ticks);
    return weight_of_lift(scene.sample());
  };
  must(scene.world.set_parameter(scene.entity, "lift.weight", 1));
  EXPECT_NEAR(after(0), 0, 1e-3);
  EXPECT_NEAR(after(6), 0.6, 1e-3);
  EXPECT_FALSE(scene.sample().is_still());
  must(scene.world.set_parameter(scene.entity, "lift.weight", 0));
  EXPECT_NEAR(after(2), 0.4, 1e-3);

  const std::vector<std::byte> saved = scene.save();
  must(scene.world.shift_clock(5000));
  EXPECT_NEAR(after(1), 0.3, 1e-3);
  EXPECT_NEAR(after(50), 0, 1e-3);
  EXPECT_TRUE(scene.sample().is_still());
  must(scene.world.load(saved));
  EXPECT_NEAR(after(3), 0.1, 1e-3);
}

TEST(ModifierInputs, AreInterpolatedBetweenTicksAndAreTheSameInABatch) {
  ModifiedRig rig(mannequin_pack(),
                  modifier::Override{"hips", modifier::Override::Channel::position}, "");
  World& world = rig.scene.world;
  must(world.advance(1));
  rig.set("position", Vec3{4, 0, 0});
  Sample sample;
  Poser poser(rig.library.rig());
  ModelPose pose(rig.library.rig());
  must(world.sample_at(rig.scene.entity, Fixed::ratio(1, 4), sample));
  must(poser.pose(sample, pose));
  EXPECT_EQ(pose.position(0).x, 1);
  std::vector<Matrix3x4<float>> matrices(rig.library.rig().joint_count());
  must(poser.pose(
      world,
      {.entities = {&rig.scene.entity, 1}, .time = Fixed::ratio(1, 4), .matrices = matrices}));
  EXPECT_FLOAT_EQ(matrices[0][0][3], 1);
}

TEST(ModifierInputs, GiveTheSamePosesAndHitsAfterARewindOrALoad) {
  const Library& library = modified_mannequin();
  World world = must(World::create());
  HitScene scene(world);
  Poser poser(library.rig());
  const std::array entities{must(world.spawn(library)), must(world.spawn(library)),
                            must(world.spawn(library))};
  const auto play = [&](Tick through, std::uint64_t seed) {
    std::uint64_t hash = 0;
    while (world.now() < through) {
      must(world.advance(world.now() + 1));
      give_modifier_input(world, library, entities, seed + static_cast<std::uint64_t>(world.now()));
      scene.update();
      hash = hash_combine(hash, checksum_of_modified(world, scene, poser, library.rig(),
                                                     world.now() - Fixed::ratio(1, 2)));
    }
    return hash_combine(hash, world.checksum());
  };
  play(15, 0);
  std::vector<std::byte> saved;
  world.save(saved);
  const std::uint64_t future = play(25, 0);
  must(world.rewind(15));
  EXPECT_NE(play(25, 1000), future);
  must(world.rewind(15));
  EXPECT_EQ(play(25, 0), future);
  must(world.advance(200));
  must(world.load(saved));
  EXPECT_EQ(play(25, 0), future);
}

class ModifiersOnABadLink : public testing::Test {
 protected:
  /// What the client shows is what the server works out from the client's view.
  void compare(TestClient& member, Fixed ahead) {
    HitScene own(member.client.entity_source());
    const ClientView view = member.client.view(ahead);
    for (NetId id = 0; id < entities.size() && member.client.entities().size() == entities.size();
         ++id) {
      must(member.client.sample(id, member.sample, ahead));
      must(network.world.sample_at(entities[id], view, sample));
      ASSERT_EQ(checksum_of_pose(member.sample), checksum_of_pose(sample));
      ASSERT_EQ(own.placement_of(entity_for(id), view), scene.placement_of(entities[id], view));
      late += view.confirmed < member.client.now() ? 1 : 0;
      attached += member.client.parent_of(id) ? 1 : 0;
    }
  }

  Network network{modified_mannequin()};
  HitScene scene{network.world};
  std::array<Entity, 3> entities{network.spawn(0), network.spawn(1), network.spawn(2)};
  Sample sample;
  int late = 0;
  int attached = 0;
};

TEST_F(ModifiersOnABadLink, EvenALateJoinerShowsTheBitsThatTheServerCanWorkOut) {
  network.join({}, {.latency = 4, .jitter = 2, .loss = 0.1});
  for (Tick tick = 0; tick < 200; ++tick) {
    if (tick == 120) {
      network.join(present, {.latency = 4});
    }
    if (tick % 3 == 0) {
      give_modifier_input(network.world, modified_mannequin(), entities,
                          static_cast<std::uint64_t>(tick));
    }
    network.run(1);
    for (TestClient& member : network.members) {
      if (tick > 40 && tick % 2 == 0 && member.client.now() < network.world.now()) {
        ASSERT_NO_FATAL_FAILURE(compare(member, Fixed::ratio(tick % 4, 4))) << tick;
      }
    }
  }
  EXPECT_GT(late, 50);
  EXPECT_GT(attached, 20);
  EXPECT_EQ(network.server.traffic().resyncs, 0);
}

TEST_F(ModifiersOnABadLink, CommandsMayComeAfterTheirTickWasSent) {
  network.join({}, {.latency = 4, .jitter = 2, .loss = 0.1});
  network.join(present, {.latency = 2});
  const auto give_input = [&](Tick seed) {
    give_modifier_input(network.world, modified_mannequin(), entities,
                        static_cast<std::uint64_t>(seed));
  };
  network.after_sending = [&] { give_input(network.world.now()); };
  for (Tick tick = 0; tick < 120; ++tick) {
    if (tick % 3 == 0) {
      give_input(1000 + tick);
    }
    network.run(1);
    for (TestClient& member : network.members) {
      if (tick > 40 && member.client.now() < network.world.now()) {
        ASSERT_NO_FATAL_FAILURE(compare(member, Fixed::ratio(tick % 4, 4))) << tick;
      }
    }
  }
  EXPECT_GT(attached, 20);
}

TEST(LagCompensation, FindsAnEntityWhereItWasSentThoughItThenLeft) {
  Network network(modified_mannequin());
  HitScene scene(network.world);
  const std::array ball{HitShape{"hips", Sphere{{}, 1}}};
  must(scene.set_shapes(modified_mannequin(), ball));
  const Entity entity = network.spawn();
  network.after_sending = [&] { must(network.world.place(entity, {})); };
  network.run(5);
  const Tick tick = network.world.now();
  must(network.world.place(entity, {{50, 0, 0}}));
  network.run(5);
  const Ray ray{{50, 9, 0}, {0, -1, 0}};
  EXPECT_TRUE(scene.raycast(ray, {ClientView{tick, tick + 2}}));
  EXPECT_FALSE(scene.raycast(ray, {ClientView{tick}}));
}

TEST(LagCompensation, HoldsWhenATickTakesSeveralPacketsAndSomeAreLost) {
  for (const NetId count : {1U, 60U}) {
    Network network(lifter(), {.packet_bytes = 300});
    TestClient& member =
        network.join({}, {.latency = 4, .jitter = 1, .loss = count == 1 ? 0.3 : 0.1});
    std::vector<Entity> entities;
    while (entities.size() < count) {
      entities.push_back(network.spawn(entities.size()));
    }
    Sample sample;
    int late = 0;
    for (Tick tick = 0; tick < 600; ++tick) {
      for (const Entity entity : entities) {
        must(network.world.place(entity, {{sin(Fixed(tick + entity.index) / 7), 0, 0}}));
      }
      network.run(1);
      const ClientView view = member.client.view(Fixed::ratio(1, 2));
      late += tick > 200 && view.confirmed <= member.client.now() ? 1 : 0;
      for (NetId id = 0; id < count && tick > 200; ++id) {
        must(member.client.sample(id, member.sample, Fixed::ratio(1, 2)));
        must(network.world.sample_at(entities[id], view, sample));
        ASSERT_EQ(member.sample.placement(), sample.placement()) << count << " at " << tick;
      }
    }
    EXPECT_GT(late, 5) << count;
  }
}

TEST_F(ModifiersOnABadLink, AnAttachmentWhoseParentIsOutOfRangeIsNowhere) {
  TestClient& member = network.join();
  HitScene own(member.client.entity_source());
  must(network.world.attach(entities[0], {entities[2], "grip"}));
  network.run(30);
  EXPECT_EQ(member.client.parent_of(0), Address(2));
  EXPECT_EQ(own.placement_of(entity_for(0)).value(), scene.placement_of(entities[0]));
  must(network.server.set_visible(0, 2, false));
  network.run(30);
  EXPECT_FALSE(member.client.parent_of(0));
  EXPECT_FALSE(own.placement_of(entity_for(0)));
}

TEST_F(ModifiersOnABadLink, AnAttachmentFollowsItsParentToAnotherServer) {
  must(network.world.attach(entities[0], {entities[1], "grip"}));
  Network other(modified_mannequin());
  // So that the old handle of the parent is some other entity's here.
  other.spawn(50);
  other.spawn(51);
  HitScene there(other.world);
  const auto hand_over = [&](NetId from, NetId to) {
    return must(other.server.import_entity(to, other.world,
                                           must(network.server.export_entity(from))))
        .front()
        .second;
  };
  EXPECT_FALSE(there.placement_of(hand_over(0, 9)));
  hand_over(1, 1);
  EXPECT_EQ(there.placement_of(hand_over(0, 0)).value(), scene.placement_of(entities[0]));
}

TEST(PredictedModifiers, ShowAtOnceAndFadeOnlyOnce) {
  Network network(lifter(), {.policy = {.predicted_inputs = {"lift", "nod.rotation"}}});
  network.spawn();
  TestClient& owner = network.join({}, {.latency = 6});
  must(network.server.set_owner(0, 0));
  network.run(100);
  const Quat turn = Quat::from_axis_angle({1, 0, 0}, 1);
  EXPECT_TRUE(fails_with(owner.client.set_parameter(0, "nod.weight", 1), "predicted inputs"));
  must(owner.client.set_parameter(0, "nod.rotation", turn));
  must(owner.client.set_parameter(0, "lift.weight", 1));
  const Tick start = owner.client.now();
  for (int tick = 0; tick < 60; ++tick) {
    must(owner.client.sample(0, owner.sample));
    ASSERT_EQ(owner.sample.rotation_parameter("nod.rotation"), turn);
    ASSERT_NEAR(weight_of_lift(owner.sample),
                std::min(static_cast<double>(owner.client.now() - start) / 10, 1.0), 1e-3)
        << tick;
    network.run(1);
  }
  EXPECT_TRUE(network.is_in_step(owner));
  must(network.world.sample(network.entity, owner.sample));
  EXPECT_EQ(owner.sample.rotation_parameter("nod.rotation"), turn);
}

TEST(Placements, StayOnTheServerIfThePolicySaysSo) {
  Network network(lifter(), {.policy = {.sends_placements = false}});
  TestClient& member = network.join();
  must(network.world.place(network.spawn(), {{1, 2, 3}}));
  network.run(30);
  must(member.client.sample(0, member.sample));
  EXPECT_EQ(member.sample.placement(), Placement());
  EXPECT_TRUE(network.is_in_step(member));
}

}  // namespace
}  // namespace tactus::test::rigs
