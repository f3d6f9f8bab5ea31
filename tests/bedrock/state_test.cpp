// A Bedrock entity through rollback, saving, replication and damaged packs.

#include "bedrock/models.hpp"
#include "net/network.hpp"
#include "pack/format/container.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "tactus/playback/sync_test.hpp"

namespace tactus::test {
namespace {

TEST(BedrockState, AReplayRepeatsTheGame) {
  const Library library = puppet_library(make_imp());
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    World world = must(World::create());
    const auto simulate = [&](Tick tick) -> Result<void> {
      give_molang_input(world, library, hash_combine(seed, tick));
      return {};
    };
    SyncTest test(world, 3, {simulate});
    for (int tick = 0; tick < 250; ++tick) {
      must(test.step());
    }
    EXPECT_GT(world.entities().size(), 2);
  }
}

TEST(BedrockState, ALoadedCopyGoesOnAlikeInAnySteps) {
  const Library library = puppet_library(make_imp());
  Observer observer(library);
  World world = must(World::create());
  std::vector<std::byte> saved;
  for (std::uint64_t round = 0; round < 200; ++round) {
    give_molang_input(world, library, round);
    world.save(saved);
    World copy = must(World::create());
    must(copy.add_library(library));
    must(copy.load(saved));
    const Tick end = world.now() + 1 + static_cast<Tick>(round % 7);
    while (world.now() < end) {
      must(world.advance(world.now() + 1));
    }
    must(copy.advance(end));
    world.save(saved);
    const std::optional<Difference> difference = must(copy.compare(saved));
    ASSERT_FALSE(difference) << round << ": " << difference->to_string();
    ASSERT_EQ(observer.observe(copy, end), observer.observe(world, end)) << round;
  }
}

TEST(BedrockState, AClientDerivesTheServersPose) {
  const Pack pack = make_imp();
  Network network(must(Library::create({.packs = {{pack}}})));
  network.spawn();
  network.apply(Play{{"animate"}});
  TestClient& early = network.join({.delay = 4});
  TestClient& unlucky = network.join(present, {.latency = 3, .loss = 0.3});
  Poser poser(pack.rig());
  ModelPose pose(pack.rig());
  const auto checksum_of = [&](const Sample& sample) {
    must(poser.pose(sample, pose));
    return pose.checksum();
  };
  network.run(30);
  Random random(1);
  Sample sample;
  for (int round = 0; round < 60; ++round) {
    must(network.world.set_variable(network.entity, "q.speed", Fixed::ratio(round % 7, 4)));
    network.run(1 + static_cast<Tick>(random.below(9)));
    must(network.world.sample_at(network.entity, early.client.now(), sample));
    must(early.client.sample(0, early.sample));
    ASSERT_EQ(checksum_of(early.sample), checksum_of(sample)) << round;
  }
  TestClient& late = network.join();
  network.run(120);
  for (const TestClient* member : {&early, &unlucky, &late}) {
    EXPECT_TRUE(network.is_in_step(*member));
  }

  // Scripts, transitions and random draws all run on the clients too, so little is sent.
  const std::uint64_t before = network.server.traffic().bytes_sent;
  network.run(240);
  EXPECT_LT((network.server.traffic().bytes_sent - before) / network.members.size(), 2 * 240);
  EXPECT_EQ(network.server.traffic().resyncs, 0);
  EXPECT_TRUE(network.is_in_step(early));
}

Pack lamp_pack() {
  return must(Pack::from_bytes(stick_pack("", R"("lamp": {"states": {
      "default": {"transitions": [{"on": "q.state_time >= 0.1"}]},
      "on": {"on_entry": ["/light"], "on_exit": ["/dim", "v.n = v.n + 1;", "@s rest"],
             "transitions": [{"default": "q.state_time >= 0.1"}]}}})",
                                          R"("animate": ["lamp"])")
                                   .to_bytes()));
}

TEST(BedrockState, ExitCommandsFireOnceBeforeTheExit) {
  StickScene scene(lamp_pack());
  scene.apply(Play{{"animate"}});
  EXPECT_EQ(scene.advance(17), Names({"exit default@6", "enter on@6", "/light@6", "/dim@12",
                                      "@s rest@12", "exit on@12", "enter default@12"}));
  const Event dim = scene.events.end()[-4];
  EXPECT_EQ(dim.arguments[0], Value("timeline"));
  EXPECT_FALSE(dim.cosmetic);
  EXPECT_EQ(scene.get("v.n"), 1);

  scene.rewind(11);
  EXPECT_EQ(scene.advance(12).front(), "replay:/dim@12");
  EXPECT_EQ(scene.events.end()[-4].id(), dim.id());
  scene.advance(24);
  EXPECT_EQ(scene.events.end()[-4].name, "/dim");
  EXPECT_NE(scene.events.end()[-4].id(), dim.id());

  scene.advance(31);
  must(scene.world.destroy(scene.entity));
  EXPECT_EQ(scene.take_events(), Names({"/dim@31", "@s rest@31", "exit on@31"}));
}

TEST(BedrockState, AClientHearsExitCommandsAsTheServerDoes) {
  Network network(must(Library::create({.packs = {{lamp_pack()}}})));
  network.spawn();
  TestClient& member = network.join(present, {.latency = 3, .loss = 0.2});
  network.run(60);
  network.apply(Play{{"animate"}});
  network.run(120);
  const Names heard = member.take_events();
  Names fired = network.take_events();
  fired.resize(heard.size());
  EXPECT_EQ(heard, fired);
  EXPECT_GE(std::ranges::count_if(heard, [](const auto& one) { return one.starts_with("/dim"); }),
            7);
}

TEST(BedrockState, WhateverPackIsAcceptedPlays) {
  const std::vector<std::byte> bytes = make_imp().to_bytes();
  std::vector<detail::Section> sections;
  for (const detail::SectionView& view : must(detail::read_container(bytes))) {
    sections.push_back({view.kind, {view.payload.begin(), view.payload.end()}});
  }
  Random random(1);
  int accepted = 0;
  for (int trial = 0; trial < 600; ++trial) {
    std::vector<detail::Section> changed = sections;
    detail::Bytes& payload = changed[2].payload;
    const std::size_t offset = random.below(payload.size());
    payload[offset] = static_cast<std::byte>(trial % 2 == 0 ? random.bits() : random.below(8));
    const Result<Pack> pack = Pack::from_bytes(detail::write_container(changed));
    if (pack && pack->entity_clip() != nullptr && Library::create({.packs = {{*pack}}})) {
      ++accepted;
      StickScene scene(*pack);
      scene.apply(Play{{pack->entity_clip()->name()}});
      scene.set("q.speed", 2);
      for (const Tick tick : {5, 20}) {
        scene.advance(tick);
        scene.shift();
      }
    }
  }
  EXPECT_GT(accepted, 100);
  EXPECT_LT(accepted, 550);
}

}  // namespace
}  // namespace tactus::test
