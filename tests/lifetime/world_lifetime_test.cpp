// A World, and what is made from one, going in any order or in the middle of a call.

#include <array>
#include <map>

#include "lifetime/owners.hpp"
#include "support/results.hpp"
#include "tactus/crowd/crowd.hpp"
#include "tactus/playback/sync_test.hpp"
#include "tactus/pose/hit_shapes.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::test {
namespace {

constexpr Matrix3x4<float> at_origin{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

std::unique_ptr<World> new_world() {
  return std::make_unique<World>(must(World::create()));
}

TEST(Lifetime, ASampleAndWhatPosesItOutliveTheWorldAndTheLibrary) {
  auto library = std::make_unique<Library>(fresh_puppet());
  std::unique_ptr<World> world = new_world();
  Poser poser(library->rig());
  ModelPose pose(library->rig());
  HitShapes shapes = must(HitShapes::create(*library, std::array{HitShape{"head", Sphere{{}, 1}}}));
  Sample sample;
  const Entity entity = must(world->spawn(*library));
  must(world->apply(entity, "legs", Play{{"Walk"}}));
  must(world->apply(entity, "legs", Queue{{"Idle"}}));
  must(world->advance(12));
  must(world->sample(entity, sample));
  must(poser.pose(sample, pose));
  const std::uint64_t checksum = pose.checksum();
  const ShownClip shown = sample.clips()[0];

  world.reset();
  library.reset();
  EXPECT_EQ(shown.controller, "legs");
  EXPECT_EQ(sample.controllers()[0].name, "legs");
  EXPECT_EQ(sample.controller("legs").value().clip, "Walk");
  EXPECT_EQ(sample.queue("legs"), std::vector<std::string_view>{"Idle"});
  ASSERT_EQ(sample.sounds().size(), 1);
  EXPECT_EQ(sample.sounds()[0].controller, "legs");
  EXPECT_EQ(sample.properties()[0].name, "glow");
  must(poser.pose(sample, pose));
  EXPECT_EQ(pose.checksum(), checksum);
  must(shapes.place(sample, {}));
  EXPECT_TRUE(shapes.raycast({{}, {0, 1, 0}}));
}

class WorldInItsHandler : public testing::TestWithParam<Fate> {};

TEST_P(WorldInItsHandler, FinishesEachCall) {
  const Library library = fresh_puppet();
  const Entity hero{0, 1};
  std::vector<std::byte> start;
  std::vector<std::byte> hero_at_start;

  // Each has two events or more to give. After a load, any change first runs the undos.
  using Call = std::function<Result<void>(World&)>;
  const auto after_a_load = [&](const Call& call) -> Call {
    return
        [&, call](World& world) { return world.load(start).and_then([&] { return call(world); }); };
  };
  const std::map<std::string, Call> calls{
      {"advance", [](World& world) { return world.advance(60); }},
      {"apply",
       [&](World& world) {
         return world.apply(hero, "left", Seek{15, true});
       }},
      {"destroy", [&](World& world) { return world.destroy(hero); }},
      {"rewind", [](World& world) { return world.rewind(0); }},
      {"end_tick", after_a_load([](World& world) { return world.end_tick(); })},
      {"shift_clock", after_a_load([](World& world) { return world.shift_clock(9); })},
      {"load", after_a_load([&](World& world) { return world.load(hero, hero_at_start); })},
      {"spawn",
       after_a_load([&](World& world) { return world.spawn(library).map([](Entity) {}); })},
      {"set_variable",
       after_a_load([&](World& world) { return world.set_variable(hero, "v.a", 1); })}};

  for (const auto& [name, call] : calls) {
    SCOPED_TRACE(name);
    std::unique_ptr<World> world = new_world();
    ASSERT_EQ(must(world->spawn(library)), hero);
    must(world->apply(hero, "left", Play{{"Slash"}}));
    must(world->apply(hero, "right", Play{{"Slash"}}));
    world->save(start);
    must(world->save(hero, hero_at_start));

    bool is_armed = false;
    int heard = 0;
    must(world->on_event([&, clip = std::string("Slash")](const Event& event) {
      if (is_armed && ++heard == 1) {
        meet(GetParam(), world, must(World::create()));
        EXPECT_EQ(event.clip, clip);
        EXPECT_TRUE(event.controller == "left" || event.controller == "right");
      }
    }));
    must(world->advance(4));
    is_armed = true;
    must(call(*world));
    EXPECT_TRUE(GetParam() == Fate::moved ? heard > 1 : heard == 1) << heard;
  }
}

INSTANTIATE_TEST_SUITE_P(Lifetime, WorldInItsHandler, every_fate,
                         testing::PrintToStringParamName());

TEST(Lifetime, AWorldThatOnlyItsHandlerOwnsCanDropIt) {
  std::shared_ptr<World> shared = new_world();
  const std::weak_ptr<World> watch = shared;
  World& world = *shared;
  must(world.on_event([owner = std::move(shared)](const Event& /*event*/) {}));
  must(world.on_event({}));
  EXPECT_TRUE(watch.expired());
}

class SyncTestInItsGame : public testing::TestWithParam<Fate> {
 protected:
  /// Runs a step for each callback in it, with `act` in that one. Only a move lets the step pass.
  void act_in_each_callback(const std::function<void()>& act) {
    // The start key, the game, its rewind, and the game again.
    constexpr int callbacks = 4;
    for (int chosen = 1; chosen <= callbacks; ++chosen) {
      int count = 0;
      const auto note = [&] {
        if (++count == chosen) {
          act();
        }
      };
      const auto simulate = [&](Tick /*tick*/) {
        note();
        return Result<void>();
      };
      world = new_world();
      must(world->apply(must(world->spawn(library)), "legs", Play{{"Walk"}}));
      must(world->on_event([&](const Event& event) {
        if (event.occasion == Occasion::first) {
          note();
        }
      }));
      test = std::make_unique<SyncTest>(*world, 2, SyncTest::Game{simulate, [&](Tick) { note(); }});
      const Result<void> stepped = test->step();
      if (GetParam() == Fate::moved) {
        must(stepped);
        EXPECT_EQ(count, callbacks);
      } else {
        EXPECT_TRUE(fails_with(stepped, "has been destroyed"));
        EXPECT_EQ(count, chosen);
      }
    }
  }

  Library library = fresh_puppet();
  std::unique_ptr<World> world;
  std::unique_ptr<SyncTest> test;
};

TEST_P(SyncTestInItsGame, LosesItsWorld) {
  act_in_each_callback([&] { meet(GetParam(), world, must(World::create())); });
}

TEST_P(SyncTestInItsGame, LosesItself) {
  act_in_each_callback([&] {
    EXPECT_TRUE(fails_with(test->step(), "cannot step its own"));
    meet(GetParam(), test, SyncTest(*world, 1, {}));
  });
}

INSTANTIATE_TEST_SUITE_P(Lifetime, SyncTestInItsGame, every_fate,
                         testing::PrintToStringParamName());

class CrowdInItsSampler : public testing::TestWithParam<Fate> {
 protected:
  static constexpr int members = 3;

  CrowdInItsSampler() {
    const Pack pack = stored_pack(TESTS_FOLDER "/compatibility/v1/crowd-bone.tactus");
    const Library library = must(Library::create({.packs = {{pack}}}));
    crowd = std::make_unique<Crowd>(must(Crowd::create(pack)));
    spare = std::make_unique<Crowd>(must(Crowd::create(pack)));
    for (int member = 0; member < members; ++member) {
      const Entity entity = must(world->spawn(library));
      must(world->apply(entity, "base", Play{{pack.clips()[0].name()}}));
      must(crowd->place(entity, at_origin));
    }
  }

  /// Returns how many samples were taken: for each member a record, and then an exact pose.
  int update_acting_in(int chosen, const std::function<void(Entity)>& act) {
    int count = 0;
    const auto sampler = [&](Entity entity, Fixed time, Sample& out) {
      if (++count == chosen) {
        act(entity);
      }
      return world->sample_at(entity, time, out).has_value();
    };
    must(crowd->update(sampler, 0, {.exact_distance = 1000}));
    return count;
  }

  void expect_to_meet_fate_in(int chosen) {
    const auto act = [&](Entity /*entity*/) { meet(GetParam(), crowd, std::move(*spare)); };
    EXPECT_EQ(update_acting_in(chosen, act), GetParam() == Fate::moved ? 2 * members : chosen);
  }

  std::unique_ptr<World> world = new_world();
  std::unique_ptr<Crowd> crowd;
  std::unique_ptr<Crowd> spare;
};

TEST_P(CrowdInItsSampler, FinishesRecording) {
  expect_to_meet_fate_in(1);
}

TEST_P(CrowdInItsSampler, FinishesPosing) {
  expect_to_meet_fate_in(members + 1);
}

INSTANTIATE_TEST_SUITE_P(Lifetime, CrowdInItsSampler, every_fate,
                         testing::PrintToStringParamName());

TEST_F(CrowdInItsSampler, CanChangeItsMembersButNotUpdate) {
  update_acting_in(1, [&](Entity entity) {
    must(crowd->place({5000, 1}, at_origin));
    must(crowd->remove(entity));
    EXPECT_TRUE(fails_with(crowd->update(*world, {}), "cannot update"));
    EXPECT_TRUE(fails_with(crowd->update(Crowd::Sampler(), 0, {}), "cannot update"));
  });
  EXPECT_EQ(crowd->drawing().batches[0].count, members - 1);
}

TEST_F(CrowdInItsSampler, OutlivesTheWorldThatItDrew) {
  must(crowd->update(*world, {}));
  EXPECT_EQ(crowd->drawing().batches[0].count, members);
  world = new_world();
  must(crowd->update(*world, {}));
  EXPECT_EQ(crowd->drawing().batches[0].count, 0);
}

}  // namespace
}  // namespace tactus::test
