// Who decides, and who hears of it: events, cosmetic controllers, prediction and presentation.

#include <algorithm>

#include "net/network.hpp"
#include "support/random.hpp"

namespace tactus::test {
namespace {

const NetPolicy predicted_base{.controllers = {{"base", Authority::predicted}}};

double x_of(TestClient& member) {
  member.status();
  return to_double(std::get<Fixed>(member.sample.property("x").value()));
}

std::multiset<std::uint64_t> identities_in(const TestClient& member) {
  std::multiset<std::uint64_t> identities;
  for (const auto& [address, event] : member.events) {
    identities.insert(event.id());
  }
  return identities;
}

TEST(NetEvents, GoToTheSidesThatThePolicyNames) {
  const NetPolicy policy{.events = {{"wind", Side::server}, {"finish", Side::clients}}};
  Network network(boxer(), {.policy = policy});
  network.spawn();
  TestClient& member = network.join();
  network.run(20);
  network.apply(Play{{"jab"}});
  network.run(20);
  EXPECT_EQ(network.take_events(), Names({"wind@20", "hit@22"}));
  EXPECT_EQ(member.take_events(), Names({"hit@22", "spark@26", "finish@32"}));
  for (const char* name : {"wind", "hit", "finish"}) {
    EXPECT_TRUE(policy.is_for(Side::both, {.name = name})) << "a host has each once";
  }
}

TEST(NetEvents, EveryRestartIsSeenEvenIfItsPacketIsLost) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join();
  network.run(20);
  member.down.faults.loss = 1;
  for (int restart = 0; restart < 3; ++restart) {
    network.apply(Play{{"jab"}});
    network.run(1);
  }
  member.down.faults.loss = 0;
  network.run(30);
  EXPECT_EQ(member.take_events(),
            Names({"wind@20", "wind@21", "wind@22", "hit@24", "spark@28", "finish@34"}));
}

TEST(NetEvents, AKeyThatAClientRanPastIsNotRepeatedAfterALongPause) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join();
  network.run(20);
  network.apply(Play{{"walk"}});
  network.run(4);
  network.apply(Pause());
  network.run(400);
  EXPECT_EQ(member.take_events(), Names({"step@25"}));
  network.apply(Resume());
  network.run(10);
  EXPECT_EQ(member.take_events(), Names());
}

TEST(NetEvents, ALateCosmeticOneIsDroppedAndALateGameOneIsNot) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join({.late_window = 5}, {.latency = 20});
  network.run(100);
  network.apply(Play{{"jab"}});
  network.run(30);
  EXPECT_EQ(member.take_events(), Names({"wind@100", "hit@102", "finish@112"}));
}

TEST(CosmeticControllers, AreTheClientsAloneAndLeaveTheExactStateAsItIs) {
  Network network(boxer(), {.policy = {.controllers = {{"face", Authority::client}}}});
  network.spawn();
  network.apply(Play{{"idle"}});
  TestClient& member = network.join();
  bool has_played = false;
  member.client.on_cosmetic([&](Address, std::string_view controller, Sample& exact) {
    const bool walks = exact.controller("base")->clip == "walk" && !std::exchange(has_played, true);
    EXPECT_EQ(controller, "face");
    return walks ? std::optional<Command>(Play{{"jab"}}) : std::nullopt;
  });
  network.run(20);
  network.apply(Play{{"walk"}});
  network.run(6);
  EXPECT_EQ(x_of(member), 102);
  EXPECT_EQ(member.take_events(), Names({"wind@23", "step@25", "hit@25"}));
  EXPECT_TRUE(network.is_in_step(member));
  must(member.client.sample_exact(0, member.sample));
  EXPECT_FALSE(member.sample.controller("face"));
  EXPECT_FALSE(member.client.apply(0, "base", Stop())) << "that one is the server's";
}

TEST(Presentation, HasItsOwnFadesAndTheServersTiming) {
  Network network(boxer());
  network.spawn();
  network.apply(Play{{"idle"}});
  TestClient& member = network.join({.delay = 3, .presentation = {{"", {10, 20}}}});
  network.run(41);
  network.apply(Play{{.clip = "walk", .rate = 0}});
  network.run(8);
  EXPECT_NEAR(x_of(member), 0.6 * 205, 0.01);
  EXPECT_TRUE(network.is_in_step(member));

  network.apply(SetWeight{1});
  network.apply(SetRate{1});
  network.run(4);
  EXPECT_NEAR(x_of(member), 0.2 * 209, 0.01) << "another change does not cut the fade short";
  network.run(10);
  network.apply(Stop());
  network.run(9);
  member.status();
  ASSERT_EQ(member.sample.clips().size(), 1);
  EXPECT_NEAR(to_double(member.sample.clips()[0].share), 0.75, 0.001);
}

class Prediction : public testing::Test {
 protected:
  Prediction() {
    network.spawn();
    network.apply(Play{{"idle"}});
    must(network.server.set_owner(0, 0));
    network.server.on_request([this](const Request& request) {
      asked.emplace_back(request.controller);
      return approves;
    });
    network.run(50);
    owner.take_events();
    other.take_events();
    network.take_events();
  }

  Network network{boxer(), {.policy = predicted_base}};
  TestClient& owner = network.join();
  TestClient& other = network.join();
  Names asked;
  bool approves = true;
};

TEST_F(Prediction, PlaysAtOnceAndIsNeverDisturbedIfTheServerAgrees) {
  ASSERT_EQ(owner.client.now(), 49);
  must(owner.client.apply(0, "base", Play{{.clip = "jab", .blend = 10}}));
  EXPECT_EQ(owner.status().clip, "jab");
  for (int tick = 1; tick <= 11; ++tick) {
    network.run(1);
    const double share = std::min(tick / 10.0, 1.0);
    ASSERT_NEAR(x_of(owner), (1 - share) * (209 + tick) + share * (100 + tick), 0.01) << tick;
  }
  network.run(20);
  EXPECT_EQ(owner.take_events(), Names({"wind@49", "hit@51", "spark@55", "finish@61"}));
  EXPECT_EQ(network.take_events(), Names({"wind@53", "hit@53", "finish@61"}));
  EXPECT_EQ(other.take_events(), Names({"wind@53", "hit@53", "spark@55", "finish@61"}));
  EXPECT_EQ(asked, Names({"base"}));
  EXPECT_TRUE(network.is_in_step(owner));
}

TEST_F(Prediction, FadesBackIfTheServerRefuses) {
  approves = false;
  must(owner.client.apply(0, "base", Play{{"jab"}}));
  double before = x_of(owner);
  for (int tick = 0; tick < 20; ++tick) {
    network.run(1);
    ASSERT_LT(std::abs(x_of(owner) - before), 25) << "the two clips are over 100 apart";
    before = x_of(owner);
  }
  EXPECT_EQ(before, 229);
  EXPECT_EQ(network.take_events(), Names());
}

TEST_F(Prediction, IsOnlyForTheOwner) {
  must(other.client.apply(0, "base", Play{{"jab"}}));
  network.run(20);
  EXPECT_EQ(asked, Names());
  EXPECT_EQ(other.status().clip, "idle");
}

TEST_F(Prediction, CannotReachANewEntityWithTheSameId) {
  must(owner.client.apply(0, "base", Play{{"jab"}}));
  must(network.world.destroy(network.entity));
  network.spawn();
  must(network.server.set_owner(0, 0));
  network.run(20);
  EXPECT_EQ(asked, Names());
  EXPECT_FALSE(owner.status().playing);
}

TEST_F(Prediction, RefusesWhatItCannotSend) {
  EXPECT_FALSE(owner.client.apply(0, "base", SetWeight{0}));
  EXPECT_FALSE(owner.client.apply(0, "base", Play{{"nothing"}}));
  EXPECT_FALSE(owner.client.apply(9, "base", Stop()));
  int taken = 0;
  while (owner.client.apply(0, "base", Play{{"jab"}})) {
    ++taken;
  }
  EXPECT_EQ(taken, 16);
  network.run(20);
  EXPECT_EQ(asked.size(), 16);
  EXPECT_EQ(std::ranges::count(owner.take_events(), "wind@49"), 16);
}

TEST_F(Prediction, NeverRepeatsAnEventAndEndsInStepOnAnyLink) {
  Random random(1);
  owner.down.faults = owner.up.faults = {3, 4, 0.25, 0.1, 0.1};
  std::size_t jabs = 0;
  for (int tick = 0; tick < 3000; ++tick) {
    approves = random.below(4) != 0;
    const std::array<Command, 6> commands{
        Play{{.clip = "jab", .blend = 3}}, Play{{"walk"}}, SetRate{2}, Pause(), Resume(), Stop{4}};
    const std::size_t choice = random.below(60);
    if (choice < commands.size() && owner.client.apply(0, "base", commands[choice])) {
      jabs += choice == 0 ? 1 : 0;
    } else if (choice == 59) {
      network.apply(Play{{"idle"}});
    }
    network.run(1);
    owner.status();
  }
  network.run(200);
  const auto is_named = [](const char* name) {
    return [name](const auto& heard) { return heard.second.name == name; };
  };
  EXPECT_EQ(std::ranges::count_if(owner.events, is_named("wind")), jabs);
  EXPECT_LE(std::ranges::count_if(owner.events, is_named("hit")), jabs);
  const std::multiset<std::uint64_t> identities = identities_in(owner);
  EXPECT_EQ(std::ranges::adjacent_find(identities), identities.end());

  const double shown = x_of(owner);
  must(owner.client.sample_exact(0, owner.sample));
  EXPECT_EQ(owner.sample.property("x"), Value(to_fixed(shown)));
  EXPECT_EQ(owner.client.checksum(0).value(), network.server.checksum(0).value());
}

}  // namespace
}  // namespace tactus::test
