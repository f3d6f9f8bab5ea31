// The stated limits that only a host can pass. The rest are in limits_test.py.

#include <sys/resource.h>

#include "net/network.hpp"
#include "playback/saving/envelope.hpp"
#include "playback/saving/state_writer.hpp"
#include "playback/world/world_data.hpp"
#include "sample/mannequin.hpp"
#include "tactus/bake/crowd.hpp"
#include "tactus/crowd/crowd.hpp"

namespace tactus::test {
namespace {

class UnderAMemoryCap : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(getrlimit(RLIMIT_AS, &before_), 0);
    const rlimit capped{rlim_t{512} << 20, before_.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_AS, &capped), 0);
  }

  void TearDown() override { setrlimit(RLIMIT_AS, &before_); }

 private:
  rlimit before_{};
};

Result<Baked> bake_clips(std::vector<source::Clip> clips) {
  source::Model model;
  model.clips = std::move(clips);
  return bake(model);
}

TEST_F(UnderAMemoryCap, TicksAreBounded) {
  TestScene scene(boxer());
  EXPECT_TRUE(fails_with(scene.world.advance(limits::tick + 1), "to 35184372088832"));
  EXPECT_TRUE(fails_with(World::create({.start = -limits::tick - 1}), "within 35184372088832"));
}

TEST_F(UnderAMemoryCap, ASavedWorldCannotClaimEntities) {
  TestScene scene(boxer());
  const auto load_with_count = [&](std::size_t count) {
    const detail::Registry& registry = scene.world.data().registry;
    detail::BitWriter body;
    detail::StateWriter(body, registry, registry.controllers).write_slot_count(count);
    detail::Bytes saved;
    write_envelope(detail::Envelope{.tick_rate = 60, .body = body.bytes()}, saved);
    return scene.world.load(saved);
  };
  EXPECT_TRUE(fails_with(load_with_count(limits::entities + 1), "entity count"));
  EXPECT_FALSE(load_with_count(limits::entities));
  EXPECT_TRUE(load_with_count(0));
}

TEST_F(UnderAMemoryCap, ControllerNamesAreBounded) {
  const Library library = boxer();
  World world = must(World::create({.history = 0}));
  Result<void> applied;
  for (std::size_t name = 0; name <= limits::controller_names && applied; ++name) {
    const Entity entity = must(world.spawn(library));
    applied = world.apply(entity, std::to_string(name), SetWeight{0});
    must(world.destroy(entity));
  }
  EXPECT_TRUE(fails_with(applied, "has met 65536"));
}

TEST_F(UnderAMemoryCap, CatchingUpIsBounded) {
  TestScene scene(
      library_of({clip_with_keys("tick", 1)}, {.next = {{"tick", {"tick", LoopMode::once}}}}));
  scene.apply(Play{{"tick", LoopMode::once}});
  std::vector<std::byte> saved;
  must(scene.world.save(scene.entity, saved));
  scene.apply(Stop());
  scene.advance(Tick{1} << 40);
  EXPECT_TRUE(fails_with(scene.world.load(scene.entity, saved), "too long ago"));
  EXPECT_FALSE(scene.status().playing);
}

TEST_F(UnderAMemoryCap, ArgumentsAreBounded) {
  source::Clip clip = clip_with_keys("a", 1, {{0, "event"}});
  clip.events.front().arguments.resize(limits::event_arguments + 1);
  EXPECT_TRUE(fails_with(bake_clips({clip}), "65 arguments; the limit is 64"));
}

TEST_F(UnderAMemoryCap, NestedClipsCannotMultiply) {
  const auto nesting = [](const std::string& name, const std::string& child, std::size_t tracks,
                          double length) {
    source::Clip clip = clip_with_keys(name, length);
    while (clip.nested.size() < tracks) {
      clip.nested.push_back({std::to_string(clip.nested.size()), {{0, child, LoopMode::loop}}});
    }
    return clip;
  };
  const source::Clip beat = clip_with_keys("beat", 1, {{0, "event"}});
  EXPECT_TRUE(fails_with(bake_clips({beat, nesting("a", "beat", 9, 1), nesting("b", "a", 9, 1)}),
                         "more than 64 clips at once"));
  EXPECT_TRUE(
      fails_with(bake_clips({beat, nesting("a", "beat", 1, 1e9)}), "more than 65536 events"));

  std::vector clips{beat};
  while (clips.size() < 100) {
    clips.push_back(nesting(std::to_string(clips.size()), "beat", 1, 60'000));
  }
  EXPECT_TRUE(fails_with(bake_clips(clips), "more than 1048576 events between them"));
}

TEST_F(UnderAMemoryCap, ACrowdsMembersAreBounded) {
  source::Model model = apps::make_mannequin();
  model.clips.clear();
  const BakedCrowd baked = must(bake_crowd(model, must(bake(model)).pack, {.levels = 1}));
  EXPECT_TRUE(
      fails_with(must(Crowd::create(baked.pack)).place({Crowd::max_members, 1}, {}), "4194304"));
}

TEST_F(UnderAMemoryCap, AClientIsBoundedInEntitiesPredictionsAndPackets) {
  Network network(boxer(), {.policy = {.controllers = {{"base", Authority::predicted}}}});
  network.spawn();
  TestClient& member = network.join({.max_entities = 1});
  network.run(20);
  network.spawn(1);
  network.run(20);
  EXPECT_EQ(member.client.entities(), std::vector<Address>{0});

  for (int waiting = 0; waiting < 64; ++waiting) {
    must(member.client.apply(0, "base", Play{{"jab"}}));
  }
  EXPECT_TRUE(fails_with(member.client.apply(0, "base", Play{{"jab"}}), "64"));

  const Packet too_long(max_packet_bytes + 1, std::byte{0xFF});
  member.client.receive(too_long);
  network.server.receive(0, too_long);
  network.run(1);
  EXPECT_EQ(member.client.traffic().malformed_packets, 1);
  EXPECT_EQ(network.server.traffic().malformed_packets, 1);
}

}  // namespace
}  // namespace tactus::test
