// What a client has, and when.

#include "common/simulation.hpp"
#include "net/network.hpp"
#include "support/puppet.hpp"
#include "support/random_game.hpp"

namespace tactus::test {
namespace {

TEST(Replication, AJoinerIsInStepAtOnceInTheMiddleOfAFade) {
  Network network(boxer());
  network.spawn();
  network.apply(Play{{"walk"}});
  network.run(33);
  network.apply(Play{{.clip = "idle", .blend = 40}});
  network.run(4);
  TestClient& member = network.join();
  network.run(7);
  ASSERT_EQ(member.client.now(), 43);
  EXPECT_EQ(member.status().position, 10);
  EXPECT_EQ(member.sample.property("x"), Value(Fixed(3) + Fixed(210 - 3) / 4));
  EXPECT_TRUE(network.is_in_step(member));
  EXPECT_EQ(member.take_events(), Names());
}

TEST(Replication, LagDelaysAChangeButDoesNotShiftIt) {
  Network network(boxer());
  network.spawn();
  TestClient& slow = network.join(present, {.latency = 9});
  TestClient& patient = network.join({.delay = 9}, {.latency = 9});
  network.run(50);
  network.apply(Play{{"jab"}});
  network.run(9);
  EXPECT_FALSE(slow.status().playing);
  network.run(1);
  EXPECT_EQ(slow.status().position, 9);
  EXPECT_EQ(patient.status().position, 0);
  EXPECT_EQ(slow.take_events(), Names({"wind@50", "spark@56"}));
  EXPECT_EQ(patient.take_events(), Names({"wind@50"}));
  network.run(2);
  EXPECT_EQ(slow.take_events(), Names({"hit@52"})) << "now it knows that the server got there";
}

TEST(Replication, AnUpdateWaitsForItsTick) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join({.delay = 20});
  network.run(50);
  for (int tick = 0; tick < 60; ++tick) {
    network.apply(Play{{tick % 2 == 0 ? "walk" : "idle"}});
    network.run(1);
    ASSERT_TRUE(network.is_in_step(member)) << tick;
  }
}

TEST(Replication, AnOffsetOfZeroIsKeptWhenPlayingBackwards) {
  Network network(boxer());
  network.spawn();
  network.apply(SetSpeed{-1});
  TestClient& member = network.join();
  network.run(20);
  network.apply(Play{{.clip = "jab", .offset = Fixed(0)}});
  network.run(4);
  EXPECT_EQ(member.status().position, 0);
  EXPECT_TRUE(network.is_in_step(member));
}

TEST(Replication, OldPacketsInAnyOrderOverwriteNothing) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join();
  network.run(20);
  member.down.faults.loss = 0.5;
  for (int turn = 0; turn < 12; ++turn) {
    network.apply(Play{{turn % 2 == 0 ? "walk" : "jab"}});
    must(network.server.set_visible(0, 0, turn % 5 != 3));
    network.run(1);
  }
  member.down.faults.loss = 0;
  network.run(25);
  member.take_events();
  const std::vector<Packet> newest_first(member.sent_down.rbegin(), member.sent_down.rend());
  for (const Packet& packet : newest_first) {
    member.client.receive(packet);
    network.run(1);
    ASSERT_TRUE(network.is_in_step(member));
  }
  EXPECT_EQ(member.take_events(), Names());
  EXPECT_EQ(member.client.traffic().malformed_packets, 0);
}

TEST(Replication, ALossHealsInAFewRoundTrips) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join();
  network.run(60);
  member.down.faults.loss = 1;
  network.apply(Play{{"walk"}});
  network.run(1);
  member.down.faults.loss = 0;
  network.run(6);
  EXPECT_FALSE(network.is_in_step(member));
  network.run(12);
  EXPECT_TRUE(network.is_in_step(member));
}

TEST(Replication, LeavingFreesTheStateAndAnIdCanBeUsedAgainAtOnce) {
  Network network(boxer());
  const Entity first = network.spawn(7);
  network.apply(Play{{"walk"}}, "legs");
  TestClient& member = network.join();
  network.run(20);
  must(network.server.set_visible(0, 7, false));
  network.run(4);
  EXPECT_TRUE(member.client.entities().empty());
  must(network.server.set_visible(0, 7, true));
  network.run(4);
  EXPECT_TRUE(network.is_in_step(member, 7));

  must(network.world.destroy(first));
  network.spawn(7);
  network.apply(Play{{"idle"}});
  network.run(4);
  EXPECT_TRUE(network.is_in_step(member, 7));
  EXPECT_FALSE(member.status(7, "legs").playing);
  must(network.world.destroy(network.entity));
  network.run(4);
  EXPECT_FALSE(member.client.contains(7));
}

TEST(Replication, ASecondSlotComesAndGoesByItself) {
  Network network(boxer());
  network.spawn(3);
  network.apply(Play{{"walk"}});
  TestClient& member = network.join();
  network.run(20);
  const Address disguise(3, Slot::replacement);
  network.spawn(disguise);
  network.apply(Play{{"idle"}});
  network.run(4);
  EXPECT_EQ(member.status(3).clip, "walk");
  EXPECT_EQ(member.status(disguise).clip, "idle");
  network.server.untrack(disguise);
  network.run(4);
  EXPECT_EQ(member.client.entities(), std::vector<Address>{3});
}

StateMachine legs() {
  return {"legs",
          {{"still", Cue{"idle"}, {{"moving", {{"pace", Condition::Test::greater, 1}}, 4}}},
           {"moving", Cue{"walk"}, {{"still", {}, 4, 50}}}}};
}

TEST(Replication, WhatAnEntityDoesByItselfSendsOnlyTheWordThatItsEventsHappened) {
  const Library library =
      boxer({.next = {{"jab", {"jab"}}}, .parameters = {{"pace"}}, .machines = {legs()}});
  const auto bytes_sent = [&](bool is_busy) {
    Network network(library, {.policy = {.parameters = {"pace"}}});
    network.spawn();
    if (is_busy) {
      network.apply(Play{{"jab"}}, "arms");
      network.apply(RunMachine{"legs"});
      must(network.world.set_parameter(network.entity, "pace", 2));
    }
    TestClient& member = network.join();
    network.run(40);
    const std::uint64_t before = network.server.traffic().bytes_sent;
    network.run(500);
    EXPECT_TRUE(network.is_in_step(member));
    EXPECT_EQ(member.events.size() > 100, is_busy);
    return network.server.traffic().bytes_sent - before;
  };
  constexpr std::uint64_t bare_packet = 5;
  EXPECT_LE(bytes_sent(true), bytes_sent(false) + 500 / 4 * bare_packet);
}

TEST(Replication, OnlyFlaggedParametersAreSentButAMachineThatReadsOthersIsFollowed) {
  const Library library = boxer({.parameters = {{"pace"}, {"mood"}}, .machines = {legs()}});
  Network network(library, {.policy = {.parameters = {"mood"}}});
  network.spawn();
  network.apply(RunMachine{"legs"});
  TestClient& member = network.join();
  network.run(30);
  must(network.world.set_parameter(network.entity, "pace", 5));
  must(network.world.set_parameter(network.entity, "mood", 7));
  network.run(5);
  EXPECT_EQ(member.status().state, "moving");
  EXPECT_EQ(member.sample.parameter("mood"), Fixed(7));
  EXPECT_EQ(member.sample.parameter("pace"), Fixed(0));
  EXPECT_EQ(member.take_events(), Names({"still@31", "moving@31"}));
}

TEST(Replication, AServerThatRewindsOrLoadsIsFollowed) {
  Network network(boxer());
  network.spawn();
  network.apply(Play{{"walk"}});
  TestClient& member = network.join();
  network.run(30);
  std::vector<std::byte> saved;
  must(network.world.save(network.entity, saved));
  must(network.world.rewind(24));
  network.apply(Play{{"idle"}});
  must(network.world.advance(30));
  network.run(4);
  EXPECT_EQ(member.status().position, 9);
  must(network.world.load(network.entity, saved));
  network.run(4);
  EXPECT_EQ(member.status().clip, "walk");
  EXPECT_TRUE(network.is_in_step(member));
}

TEST(Replication, AnEntityIsHandedToAnotherServer) {
  const Library library = boxer();
  Network west(library);
  Network east(library);
  west.spawn(5);
  west.apply(Play{{"walk"}});
  west.spawn({5, Slot::replacement});
  west.apply(Play{{.clip = "idle", .fade_in = 30}});
  TestClient& member = east.join();
  west.run(10);
  const std::vector<std::byte> bytes = must(west.server.export_entity(5));
  must(east.world.add_library(library));
  EXPECT_FALSE(east.server.import_entity(9, east.world, bytes)) << "its clock is behind";
  east.run(12);
  EXPECT_FALSE(east.server.import_entity(9, east.world, std::span(bytes).first(bytes.size() - 1)));
  EXPECT_TRUE(east.world.entities().empty());

  EXPECT_EQ(must(east.server.import_entity(9, east.world, bytes)).size(), 2);
  must(east.server.set_visible(0, 9, true));
  east.run(4);
  for (const Slot slot : {Slot::main, Slot::replacement}) {
    EXPECT_EQ(must(member.client.checksum({9, slot})), must(west.server.checksum({5, slot})));
  }
  EXPECT_EQ(member.status(9).position, 15);
}

/// Every kind of command, on clips with every kind of track. The client runs far enough behind that
/// it must agree on every tick, and have had just the server's events.
TEST(Replication, ADelayedClientSeesAnyGameJustAsTheServerDid) {
  const Library library = puppet_library(puppet_pack());
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const NetPolicy policy =
        seed % 2 == 0 ? NetPolicy{.parameters = {"pace", "strike"}} : NetPolicy();
    Network network(library, {.policy = policy, .resync_interval = 50});
    std::multimap<std::uint64_t, Event> fired;
    const auto identity = [](NetId id, Event event) {
      event.entity = {id, 0};
      return hash_combine(event.id(), static_cast<std::uint64_t>(event.tick));
    };
    must(network.world.on_event([&](const Event& event) {
      fired.emplace(identity(event.entity.index, event), event);
      react_to(network.world, event);
    }));
    std::vector<Entity> entities(6);
    for (NetId id = 0; id < entities.size(); ++id) {
      entities[id] = network.spawn(id);
    }
    TestClient& member = network.join({.delay = 60}, {2, 2, 0.1, 0.1, 0.1});
    network.run(120);
    for (std::uint64_t tick = 0; tick < 500; ++tick) {
      if (tick < 400) {
        give_random_commands(network.world, entities, hash_combine(seed, tick));
      }
      network.run(1);
      for (NetId id = 0; id < entities.size(); ++id) {
        ASSERT_TRUE(network.is_in_step(member, id)) << "seed " << seed << ", tick " << tick;
      }
    }
    for (const auto& [address, event] : member.events) {
      ASSERT_TRUE(fired.extract(identity(address.id, event))) << seed << ' ' << event.name;
    }
    EXPECT_GT(member.events.size(), 300);
    for (const auto& [id, event] : fired) {
      ASSERT_GT(event.tick, member.client.now()) << "seed " << seed << " missed " << event.name;
    }
    EXPECT_EQ(network.server.traffic().resyncs, 0);
  }
}

TEST(Simulation, MeetsItsTargets) {
  const Library library = puppet_library(puppet_pack());
  const apps::SimulationResult clean = apps::simulate(library, {.clients = 2, .ticks = 400});
  EXPECT_EQ(clean.mismatches, 0);
  EXPECT_GT(clean.changes, 2000);
  EXPECT_LE(clean.bytes_per_change, 8);
  EXPECT_LE(clean.heal_ticks_p99, 12);
  EXPECT_GT(clean.events, 2000);
  EXPECT_EQ(clean.wrong_events + clean.events_lost, 0);
  for (const double loss : {0.1, 0.5}) {
    const apps::SimulationResult lossy =
        apps::simulate(library, {.entities = 100, .clients = 3, .ticks = 600, .loss = loss});
    EXPECT_EQ(lossy.mismatches, 0);
    EXPECT_EQ(lossy.wrong_events + lossy.events_lost, 0);
    EXPECT_GT(lossy.compared, 200);
    EXPECT_EQ(lossy.resyncs, 0) << "the backstop must not be hiding a fault";
    EXPECT_TRUE(loss > 0.1 || lossy.heal_ticks_p99 <= 30) << lossy.heal_ticks_p99;
  }
}

}  // namespace
}  // namespace tactus::test
