// Graphs over the network: followed by any client, and predicted by the owner.

#include <algorithm>

#include "common/stick.hpp"
#include "graph/scene.hpp"
#include "net/network.hpp"
#include "support/random.hpp"
#include "support/random_graph.hpp"

namespace tactus::test {
namespace {

TEST(NetworkGraphs, ClientsThatJoinAtAnyTimeHaveTheServersStatesAndEvents) {
  std::size_t compared = 0;
  for (std::uint64_t seed = 0; seed < fuzz_rounds(18); ++seed) {
    const Library library = random_graph_library(seed);
    const GraphDriver driver(library);
    Network network(library);
    network.spawn();
    const TestClient& first = network.join({}, {3, 4, 0.1, 0.1, 0.2});
    network.run(40);
    Names fired;
    network.react = [&](const Event& event) {
      if (!event.cosmetic) {
        fired.push_back(std::string(event.name) + '@' + std::to_string(event.tick));
      }
    };
    network.apply(Play{{"graph"}});
    for (Tick tick = 0; tick < 320; ++tick) {
      if (tick % 100 == 47) {
        network.join({});
      }
      driver.drive(network.world, {&network.entity, 1}, seed * 1000 + tick);
      network.run(1);
      for (const TestClient& member : network.members) {
        if (member.client.contains(0) &&
            must(member.client.confirmed_tick(0)) == member.client.now()) {
          ASSERT_TRUE(network.is_in_step(member)) << seed << ' ' << tick;
          ++compared;
        }
      }
    }
    network.apply(Halt());
    network.run(120);
    Names heard;
    for (const auto& [address, event] : first.events) {
      if (!event.cosmetic && event.occasion != Occasion::undo) {
        heard.push_back(std::string(event.name) + '@' + std::to_string(event.tick));
      }
    }
    ASSERT_EQ(heard, fired) << seed;
    ASSERT_EQ(network.server.traffic().resyncs, 0) << seed;
  }
  EXPECT_GT(compared, 5000);
}

class PredictedGraph : public testing::Test {
 protected:
  PredictedGraph() {
    network.spawn();
    network.apply(Play{{"graph"}});
    must(network.server.set_owner(0, 0));
    network.run(100);
  }

  static Library make_library() {
    Graph graph;
    graph.add("gait", graph::BlendSpace1D{"a", {{"walk", 0}, {"run", 1}}});
    graph.add("attack", graph::OneShot{"gait", "jab", 2, 2});
    graph.add("stun", graph::Switch{{{"no", "attack"}, {"yes", "idle"}}, 4});
    return must(Library::create(definition_for(graph)));
  }

  double share_on_owner(std::string_view clip) {
    owner.status();
    const std::span<const ShownClip> clips = owner.sample.clips();
    const auto found = std::ranges::find(clips, clip, &ShownClip::clip);
    return found != clips.end() ? to_double(found->share) : 0;
  }

  Network network{make_library(),
                  {.policy = {.controllers = {{"base", Authority::predicted}},
                              .predicted_inputs = {"a", "attack"}}}};
  TestClient& owner = network.join({}, {.latency = 5});
};

TEST_F(PredictedGraph, FollowsTheOwnersStickInTheNextTickWithoutAJump) {
  Fixed last = -1;
  for (Tick tick = 0; tick < 200; ++tick) {
    const Fixed stick = Fixed::ratio(1, 2) + apps::stick_at(0, tick) / 3;
    must(owner.client.set_parameter(0, "a", stick));
    network.run(1);
    ASSERT_NEAR(share_on_owner("run"), to_double(stick), 1e-3) << tick;
    const Fixed position = owner.sample.node_times("gait/walk")->position;
    const Fixed moved = (position - std::exchange(last, position) + 40) % 40;
    ASSERT_TRUE(tick == 0 || (moved > Fixed::ratio(3, 4) && moved < Fixed::ratio(9, 4)))
        << tick << ": " << moved.to_string();
  }
}

TEST_F(PredictedGraph, ShowsARequestAtOnceAndOnlyOnceOnABadLink) {
  owner.up.faults = owner.down.faults = {5, 3, 0.15, 0.1, 0.1};
  owner.take_events();
  for (int attack = 0; attack < 12; ++attack) {
    must(owner.client.request(0, "attack", "fire"));
    network.run(3);
    ASSERT_EQ(share_on_owner("jab"), 1) << attack;
    network.run(11);
    for (int tick = 0; tick < 50; ++tick) {
      ASSERT_EQ(share_on_owner("jab"), 0) << attack << ' ' << tick;
      network.run(1);
    }
  }
  const auto is_hit = [](const std::string& event) { return event.starts_with("hit@"); };
  EXPECT_EQ(std::ranges::count_if(network.take_events(), is_hit), 12);
  EXPECT_EQ(std::ranges::count_if(owner.take_events(), is_hit), 12);
}

TEST_F(PredictedGraph, GoesWhereTheServerSendsItAndTakesOnlyItsOwnRequests) {
  EXPECT_FALSE(owner.client.request(0, "stun", "yes"));
  must(network.world.request(network.entity, "stun", "yes"));
  for (Tick tick = 0; tick < 40; ++tick) {
    must(owner.client.set_parameter(0, "a", Fixed::ratio(tick, 40)));
    network.run(1);
  }
  EXPECT_EQ(share_on_owner("idle"), 1);
  EXPECT_TRUE(network.is_in_step(owner));
}

}  // namespace
}  // namespace tactus::test
