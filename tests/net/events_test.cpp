// Which events a client gets, and when.

#include <algorithm>

#include "net/network.hpp"

namespace tactus::test {
namespace {

Names game_events_of(TestClient& member) {
  std::erase_if(member.events, [](const auto& heard) { return heard.second.cosmetic; });
  return member.take_events();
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

TEST(NetEvents, AResetGoesWhereItsCallDoes) {
  Network network(fighter(), {.policy = {.events = {{"brace", Side::server}}}});
  network.spawn();
  TestClient& member = network.join();
  network.run(20);
  network.apply(Play{{"guard"}});
  network.run(35);
  EXPECT_EQ(network.take_events(), Names({"brace@22", "brace_reset@50"}));
  EXPECT_EQ(member.take_events(), Names());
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
  EXPECT_EQ(game_events_of(member),
            Names({"wind@20", "wind@21", "wind@22", "hit@24", "finish@34"}));
}

TEST(NetEvents, AKeyThatTheServerNeverReachedIsNotGiven) {
  for (const ClientOptions& options : {present, ClientOptions()}) {
    for (const double latency : {1, 6, 20}) {
      Network network(boxer());
      network.spawn();
      TestClient& member = network.join(options, {.latency = latency});
      network.run(100);
      network.apply(Play{{"walk"}});
      network.run(4);

      // The client has the play, and runs past its key before it hears of the pause.
      member.down.faults.loss = 1;
      network.apply(Pause());
      network.run(30);
      member.down.faults.loss = 0;
      network.run(366);
      EXPECT_EQ(member.take_events(), Names());
      network.apply(Resume());
      network.run(2);
      network.apply(Pause());
      network.run(60);
      EXPECT_EQ(member.take_events(), Names({"step@501"}));
    }
  }
}

TEST(NetEvents, ALateCosmeticOneIsDroppedAndALateGameOneIsNot) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join({.delay = 0, .late_window = 5}, {.latency = 20});
  network.run(100);
  network.apply(Play{{"jab"}});
  network.run(35);
  EXPECT_EQ(member.take_events(), Names({"wind@100", "hit@102", "finish@112"}));
}

TEST(NetEvents, ByDefaultEachComesInTheTickThatIsShown) {
  for (const double latency : {0, 2, 9, 25}) {
    Network network(boxer());
    network.spawn();
    TestClient& member = network.join({}, {.latency = latency, .jitter = latency / 4});
    std::vector<Tick> lateness;
    member.client.on_event([&](Address /*address*/, const Event& event) {
      lateness.push_back(member.client.now() - event.tick);
    });
    network.run(400);
    for (int jab = 0; jab < 20; ++jab) {
      network.apply(Play{{"jab"}});
      network.run(17);
    }
    network.run(60);
    EXPECT_EQ(lateness.size(), 80);
    EXPECT_GE(std::ranges::count(lateness, 0), 76) << latency;
    EXPECT_LE(to_double(member.client.delay()), 1.25 * latency + 3) << latency;
  }
}

TEST(NetEvents, TheDelayFollowsALinkThatChanges) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join({}, {.latency = 2});
  for (const double latency : {2, 12, 4}) {
    member.down.faults.latency = member.up.faults.latency = latency;
    for (int tick = 0; tick < 1500; ++tick) {
      const Fixed before = member.client.time();
      network.apply(SetWeight{Fixed::ratio(tick % 50, 50)});
      network.run(1);
      ASSERT_GE(member.client.time(), before);
    }
    EXPECT_NEAR(to_double(member.client.delay()), latency + 1, 1);
    EXPECT_TRUE(network.is_in_step(member));
  }
}

class Guard : public testing::Test {
 protected:
  Guard() {
    network.spawn();
    must(network.server.set_visible(0, 0, false));
    network.run(50);
    network.apply(Play{{"guard"}});
    network.run(5);
    must(network.server.set_visible(0, 0, true));
    network.run(8);
  }

  Network network{fighter()};
  TestClient& member = network.join({});
};

TEST_F(Guard, AClientThatComesInTheMiddleIsGivenTheCall) {
  EXPECT_EQ(member.take_events(), Names({"undo:brace"}));
  network.run(40);
  EXPECT_EQ(member.take_events(), Names({"brace_reset@80", "finish@90"}));
}

TEST_F(Guard, LeavingRangeResetsIt) {
  must(network.server.set_visible(0, 0, false));
  network.run(40);
  EXPECT_EQ(member.take_events(), Names({"undo:brace", "undo:brace_reset"}));
}

TEST_F(Guard, DestroyingItResetsItOnce) {
  must(network.world.destroy(network.entity));
  network.run(40);
  EXPECT_EQ(member.take_events(), Names({"undo:brace", "brace_reset@63"}));
}

TEST_F(Guard, DisconnectingResetsIt) {
  member.client.disconnect();
  EXPECT_EQ(member.take_events(), Names({"undo:brace", "undo:brace_reset"}));
  EXPECT_TRUE(member.client.entities().empty());
}

TEST_F(Guard, ARewindThatTakesTheCallBackResetsIt) {
  must(network.world.rewind(51));
  network.apply(Stop());
  must(network.world.advance(63));
  network.run(40);
  EXPECT_EQ(member.take_events(), Names({"undo:brace", "undo:brace_reset"}));
}

TEST_F(Guard, AResyncChangesNothing) {
  member.client.request_resync();
  network.run(40);
  EXPECT_EQ(network.server.traffic().resyncs, 1);
  EXPECT_EQ(member.take_events(), Names({"undo:brace", "brace_reset@80", "finish@90"}));
}

TEST(NetEvents, AReplayOnTheServerRepeatsNoneAndAddsItsOwn) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join({});
  network.run(50);
  network.apply(Play{{"walk"}});
  network.run(10);
  must(network.world.rewind(52));
  network.apply(Play{{"jab"}}, "arms");
  must(network.world.end_tick());
  must(network.world.advance(60));
  network.run(14);
  EXPECT_EQ(game_events_of(member), Names({"step@55", "wind@52", "hit@54", "finish@64"}));
}

/// A jab on every other tick, while nothing gets through for 200 ticks.
void jab_through_an_outage(Network& network, TestClient& member) {
  network.spawn();
  network.run(50);
  member.down.faults.loss = 1;
  for (int jab = 0; jab < 100; ++jab) {
    network.apply(Play{{"jab"}});
    network.run(2);
  }
  member.down.faults.loss = 0;
}

TEST(NetEvents, AllComeAfterAnOutage) {
  Network network(boxer());
  TestClient& member = network.join({});
  jab_through_an_outage(network, member);
  network.run(200);
  EXPECT_EQ(game_events_of(member), network.take_events());
  EXPECT_EQ(member.events_lost, 0);
}

TEST(NetEvents, PastTheBacklogTheClientIsToldHowManyAreLost) {
  Network network(boxer(), {.max_event_backlog = 20});
  TestClient& member = network.join({});
  jab_through_an_outage(network, member);
  network.run(200);
  const Names fired = network.take_events();
  const Names heard = game_events_of(member);
  EXPECT_GT(member.events_lost, 50);
  EXPECT_EQ(heard.size() + member.events_lost, fired.size());
  EXPECT_TRUE(std::equal(fired.end() - 20, fired.end(), heard.end() - 20));
  EXPECT_EQ(network.server.traffic().events_lost, member.events_lost);
  EXPECT_TRUE(network.is_in_step(member));
}

TEST(NetEvents, ALossWithNoHandlerFailsOneUpdate) {
  Network network(boxer(), {.max_event_backlog = 20});
  TestClient& member = network.join({});
  member.client.on_events_lost({});
  jab_through_an_outage(network, member);
  network.run(200);
  ASSERT_EQ(member.errors.size(), 1);
  EXPECT_TRUE(contains(member.errors[0], "game events"));
  EXPECT_TRUE(network.is_in_step(member));
  member.errors.clear();
}

}  // namespace
}  // namespace tactus::test
