// Inputs that are set on every tick, by the server or by an owner.

#include <algorithm>

#include "bedrock/models.hpp"
#include "common/stick.hpp"
#include "net/network.hpp"

namespace tactus::test {
namespace {

using apps::stick_at;

TEST(Steering, AClientHasEveryValueOfEveryTickInFewBytes) {
  constexpr NetId count = 20;
  constexpr Tick ticks = 120;
  for (const double latency : {1, 9}) {
    Network network(fighter(), {.policy = {.parameters = {"pace", "move", "yaw"}}});
    std::vector<Entity> entities;
    for (NetId id = 0; id < count; ++id) {
      entities.push_back(network.spawn(id));
      network.apply(Play{{"run"}});
    }
    TestClient& member = network.join({}, {.latency = latency});
    network.run(200);
    const std::uint64_t before = network.server.traffic().bytes_sent;
    for (Tick tick = 0; tick < ticks; ++tick) {
      for (NetId id = 0; id < count; ++id) {
        const Fixed stick = stick_at(id, tick);
        must(network.world.apply(entities[id], "base", SetRate{1 + stick / 2}));
        must(
            network.world.set_parameter(entities[id], "move", Vec2{stick, stick_at(id + 1, tick)}));
        must(network.world.set_parameter(entities[id], "yaw", Fixed(tick) / 10));
      }
      network.run(1);
      for (NetId id = 0; id < count; ++id) {
        ASSERT_TRUE(network.is_in_step(member, id)) << tick;
      }
    }
    EXPECT_LE((network.server.traffic().bytes_sent - before) / ticks / count, 4) << latency;
  }
}

TEST(Steering, ASmallStreamSeldomStallsOnALongLinkThatLosesOnePacketInTen) {
  constexpr Tick ticks = 3000;
  Network network(fighter(), {.policy = {.parameters = {"move"}}});
  const Entity entity = network.spawn();
  const TestClient& member = network.join({}, {.latency = 4, .jitter = 2, .loss = 0.1});
  network.run(100);
  Tick late = 0;
  for (Tick tick = 0; tick < ticks; ++tick) {
    must(network.world.set_parameter(entity, "move", Vec2{stick_at(0, tick), stick_at(1, tick)}));
    network.run(1);
    late += network.is_in_step(member) ? 0 : 1;
  }
  // With two copies of each segment, it is about one tick in seven.
  EXPECT_LT(late, ticks / 25);
}

TEST(Steering, SettingTheSameValueSendsNothing) {
  const auto bytes_sent = [](bool sets) {
    Network network(fighter(), {.policy = {.parameters = {"move"}}});
    network.spawn();
    network.apply(Play{{"jab"}});
    network.join({});
    for (int tick = 0; tick < 300; ++tick) {
      if (sets || tick == 0) {
        network.apply(SetWeight{Fixed::ratio(1, 2)});
        must(network.world.set_parameter(network.entity, "move",
                                         Vec2{1, Fixed::ratio(tick % 3, 1000)}));
      }
      network.run(1);
    }
    return network.server.traffic().bytes_sent;
  };
  EXPECT_EQ(bytes_sent(true), bytes_sent(false));
}

TEST(Steering, AWorldWhoseClockIsOnlyShiftedSendsNothing) {
  const Library library = boxer();
  World paused = must(World::create());
  const Entity entity = must(paused.spawn(library));
  must(paused.apply(entity, "base", Play{{.clip = "walk", .offset = 3}}));
  Network network(library);
  TestClient& member = network.join({});
  must(network.server.track(0, paused, entity));
  must(network.server.set_visible(0, 0, true));
  const auto run = [&](Tick ticks, Result<void> (World::*move_clock)(Tick)) {
    const std::uint64_t before = network.server.traffic().bytes_sent;
    for (; ticks > 0; --ticks) {
      network.run(1);
      must((paused.*move_clock)(network.world.now()));
    }
    return network.server.traffic().bytes_sent - before;
  };
  run(200, &World::shift_clock);
  EXPECT_LT(run(300, &World::shift_clock), 200) << "pongs and digests";
  EXPECT_EQ(member.status().position, 3);
  EXPECT_EQ(member.take_events(), Names());
  run(12, &World::advance);
  EXPECT_EQ(member.take_events(), Names({"step@502"}));
}

StateMachine steered_legs() {
  using Test = Condition::Test;
  return {"legs",
          {{"still", Cue{"idle"}, {{"moving", {{"move.y", Test::greater, 0}}}}},
           {"moving", Cue{"walk"}, {{"still", {{"move.y", Test::less, 0}}}}}}};
}

class OwnersInputs : public testing::Test {
 protected:
  OwnersInputs() {
    network.spawn();
    network.apply(Play{{"idle"}});
    must(network.server.set_owner(0, 0));
    network.run(100);
  }

  Sample& on_server() {
    must(network.world.sample(network.entity, sample_));
    return sample_;
  }

  Network network{fighter({steered_legs()}),
                  {.policy = {.controllers = {{"base", Authority::predicted}},
                              .parameters = {"yaw"},
                              .predicted_inputs = {"pace", "move"}}}};
  TestClient& owner = network.join({}, {.latency = 5});
  TestClient& other = network.join({});

 private:
  Sample sample_;
};

TEST_F(OwnersInputs, ShowAtOnceAndNeverGoBackOnABadLink) {
  owner.up.faults = owner.down.faults = {5, 4, 0.2, 0.1, 0.2};
  Fixed newest_on_server;
  for (int tick = 1; tick <= 300; ++tick) {
    must(owner.client.set_parameter(0, "pace", tick));
    must(owner.client.apply(0, "base", SetWeight{Fixed::ratio(tick, 300)}));
    for (const Tick ticks : {0, 1}) {
      network.run(ticks);
      ASSERT_EQ(owner.status().weight, Fixed::ratio(tick, 300));
      ASSERT_EQ(owner.sample.parameter("pace"), Fixed(tick));
    }
    const Fixed on_server_now = on_server().parameter("pace").value();
    ASSERT_GE(on_server_now, std::exchange(newest_on_server, on_server_now));
    ASSERT_GE(on_server_now, tick - 15);
  }
  network.run(60);
  EXPECT_EQ(on_server().controller("base")->weight, 1);
  other.status();
  EXPECT_EQ(other.sample.parameter("pace"), Fixed(300));
  EXPECT_TRUE(owner.corrections.empty());
}

TEST_F(OwnersInputs, DoNotWaitBehindRequests) {
  owner.down.faults.loss = 1;
  while (owner.client.apply(0, "base", Play{{"jab"}})) {
  }
  for (int value = 1; value <= 200; ++value) {
    must(owner.client.set_parameter(0, "pace", value));
  }
  network.run(8);
  EXPECT_EQ(on_server().parameter("pace"), Fixed(200));
}

TEST_F(OwnersInputs, AreRoundedAlikeAndCarryTheirTick) {
  std::vector<Tick> ticks;
  network.server.on_input([&](const Input& input) {
    EXPECT_EQ(input.name, "move");
    EXPECT_EQ(input.values.size(), 2);
    ticks.push_back(input.tick);
    return true;
  });
  const Tick shown = owner.client.now();
  must(owner.client.set_parameter(0, "move", Vec2{7, Fixed::ratio(1, 3)}));
  const Vec3 rounded{1, Fixed::ratio(21, 64), 0};
  owner.status();
  EXPECT_EQ(owner.sample.vector_parameter("move"), rounded);
  network.run(30);
  EXPECT_EQ(on_server().vector_parameter("move"), rounded);
  EXPECT_EQ(ticks, std::vector{shown});
  EXPECT_TRUE(owner.corrections.empty());
}

TEST_F(OwnersInputs, CanBeLimitedOrRefusedAndTheOwnerIsTold) {
  network.server.on_input([](const Input& input) {
    input.values[0] = std::min<Fixed>(input.values[0], 4);
    return input.name == "pace";
  });
  must(owner.client.set_parameter(0, "pace", 9));
  must(owner.client.set_parameter(0, "move.x", 1));
  network.run(30);
  owner.status();
  for (const Sample* sample : {&owner.sample, &on_server()}) {
    EXPECT_EQ(sample->parameter("pace"), Fixed(4));
    EXPECT_EQ(sample->parameter("move.x"), Fixed(0));
  }
  ASSERT_EQ(owner.corrections.size(), 2);
  EXPECT_EQ(owner.corrections[0].parameter, "pace");
  EXPECT_FALSE(owner.corrections[0].is_refusal);
  EXPECT_EQ(owner.corrections[1].parameter, "move");
  EXPECT_TRUE(owner.corrections[1].is_refusal);
}

TEST_F(OwnersInputs, AStickThatIsHeldIsLimitedForJustAsLongAsTheLimitLasts) {
  Fixed most = 1;
  network.server.on_input([&](const Input& input) {
    input.values[0] = std::min(input.values[0], most);
    return true;
  });
  for (const Fixed limit : {Fixed(1), Fixed::ratio(1, 2), Fixed(1)}) {
    most = limit;
    for (int tick = 0; tick < 80; ++tick) {
      must(owner.client.set_parameter(0, "move", Vec2{1, 0}));
      owner.status();
      if (tick > 20) {
        ASSERT_EQ(owner.sample.parameter("move.x"), limit) << tick;
        ASSERT_EQ(on_server().parameter("move.x"), limit) << tick;
      }
      network.run(1);
    }
  }
  EXPECT_EQ(owner.corrections.size(), 1);
}

TEST_F(OwnersInputs, ARateThatKeepsBeingLimitedIsCorrectedOnce) {
  network.server.on_request([](const Request& /*request*/) { return true; });
  network.server.on_input([](const Input& input) {
    input.values[0] = 1;
    return true;
  });
  for (Tick tick = 0; tick < 200; ++tick) {
    owner.up.faults.loss = tick < 60 ? 0 : 0.2;
    must(owner.client.apply(0, "base", SetRate{3 + stick_at(0, tick)}));
    ASSERT_TRUE(tick < 20 || owner.status().rate == 1) << tick;
    network.run(1);
  }
  EXPECT_EQ(owner.corrections.size(), 1);
}

TEST_F(OwnersInputs, AStickThatIsHeldCostsTheServerAlmostNothing) {
  const auto bytes_over = [&](Tick ticks, bool is_held) {
    const std::size_t first = owner.sent_down.size();
    for (; ticks > 0; --ticks) {
      must(is_held ? owner.client.set_parameter(0, "pace", 2) : Result<void>());
      network.run(1);
    }
    std::size_t bytes = 0;
    for (const Packet& packet : std::span(owner.sent_down).subspan(first)) {
      bytes += packet.size();
    }
    return bytes;
  };
  bytes_over(40, true);
  const std::size_t held = bytes_over(600, true);
  EXPECT_LT(held, bytes_over(600, false) + 100);
}

TEST_F(OwnersInputs, StayInRangeWhateverALimiterDoes) {
  network.server.on_input([](const Input& input) {
    std::ranges::fill(input.values, 50);
    return true;
  });
  must(owner.client.set_parameter(0, "move.y", Fixed::ratio(1, 2)));
  network.run(30);
  EXPECT_EQ(on_server().vector_parameter("move"), (Vec3{1, 1, 0}));
}

TEST_F(OwnersInputs, ARateNeedsTheJudgeSinceItBringsKeysSooner) {
  must(owner.client.apply(0, "base", SetRate{4}));
  EXPECT_EQ(owner.status().rate, 4);
  network.run(30);
  EXPECT_EQ(on_server().controller("base")->rate, 1);
  EXPECT_EQ(owner.status().rate, 1);

  network.server.on_request([](const Request& /*request*/) { return true; });
  for (Tick tick = 0; tick < 100; ++tick) {
    must(owner.client.apply(0, "base", SetRate{2 + stick_at(0, tick)}));
    network.run(1);
    ASSERT_EQ(owner.status().rate, 2 + stick_at(0, tick));
  }
  network.run(30);
  EXPECT_EQ(on_server().controller("base")->rate, 2 + stick_at(0, 99));
}

TEST_F(OwnersInputs, AreOnlyThoseOfThePolicyAndOnlyTheOwners) {
  EXPECT_TRUE(fails_with(owner.client.set_parameter(0, "yaw", 1), "predicted inputs"));
  EXPECT_TRUE(fails_with(owner.client.set_parameter(0, "move", 1), "a 2D vector"));
  must(other.client.set_parameter(0, "pace", 3));
  network.run(30);
  other.status();
  EXPECT_EQ(on_server().parameter("pace"), Fixed(0));
  EXPECT_EQ(other.sample.parameter("pace"), Fixed(0));
}

TEST_F(OwnersInputs, DriveAPredictedMachineWithNoWait) {
  network.apply(RunMachine{"legs"});
  network.run(30);
  must(owner.client.set_parameter(0, "move", Vec2{0, 1}));
  for (int tick = 0; tick < 60; ++tick) {
    network.run(1);
    ASSERT_EQ(owner.status().state, "moving") << tick;
  }
  EXPECT_EQ(on_server().controller("base")->state, "moving");
  EXPECT_EQ(other.status().state, "moving");
}

TEST(OwnersVariables, ArePredictedToTheLastBit) {
  Network network(must(Library::create({.packs = {{make_imp()}}})),
                  {.policy = {.predicted_inputs = {"q.speed"}}});
  network.spawn();
  network.apply(Play{{"animate"}});
  must(network.server.set_owner(0, 0));
  TestClient& owner = network.join({});
  TestClient& other = network.join({});
  network.run(100);
  EXPECT_FALSE(owner.client.set_variable(0, "query.look", 1));
  molang::Number value = 0;
  for (int tick = 1; tick <= 50; ++tick) {
    value = molang::Number::from_real(tick / 7.0);
    must(owner.client.set_variable(0, "query.speed", value));
    network.run(1);
    owner.status();
    ASSERT_EQ(owner.sample.variable("query.speed"), value);
  }
  network.run(30);
  other.status();
  EXPECT_EQ(other.sample.variable("query.speed"), value);
  EXPECT_TRUE(network.is_in_step(owner));
}

}  // namespace
}  // namespace tactus::test
