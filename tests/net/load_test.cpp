// Large entities, narrow links and crowds of joins.

#include <algorithm>
#include <sstream>

#include "bedrock/models.hpp"
#include "common/stick.hpp"
#include "net/network.hpp"

namespace tactus::test {
namespace {

/// Its script changes every variable on every tick, and "beat" has a game event every 6 ticks.
Library library_with_variables(int count) {
  std::ostringstream script;
  for (int index = 0; index < count; ++index) {
    script << (index != 0 ? "," : "") << "\"v.n" << index << " = v.n" << index << " + q.speed / "
           << index + 3 << ";\"";
  }
  const Pack pack = stick_pack(
      R"("beat": {"loop": true, "animation_length": 0.1, "timeline": {"0.05": "/beat"}})", "",
      R"("animate": ["beat"], "pre_animation": [)" + script.str() + "]");
  return must(Library::create({.packs = {{pack}}}));
}

/// Of the server's, those that the client should have had by now.
Names events_through(Network& network, const TestClient& member) {
  Names fired = network.take_events();
  std::erase_if(fired, [&](const std::string& event) {
    return std::stoll(event.substr(event.rfind('@') + 1)) > member.client.confirmed_tick(0).value();
  });
  return fired;
}

TEST(LargeEntities, SevenHundredVariablesArriveAndAreThenSteeredCheaply) {
  const Library library = library_with_variables(700);
  for (const double loss : {0.0, 0.2}) {
    Network network(library);
    network.spawn();
    network.apply(Play{{"animate"}});
    must(network.world.set_variable(network.entity, "q.speed", 1));
    network.run(10);
    network.take_events();
    TestClient& member = network.join({}, {.latency = 3, .loss = loss});
    network.run(120);
    const Traffic joined = network.server.traffic();
    EXPECT_GT(joined.join_bytes_sent, 4 * max_packet_bytes);
    for (Tick tick = 0; tick < 120; ++tick) {
      must(network.world.set_variable(network.entity, "q.speed", apps::stick_at(0, tick)));
      network.run(1);
    }
    EXPECT_LT(network.server.traffic().bytes_sent - joined.bytes_sent, 120 * 30);
    network.run(30);
    EXPECT_TRUE(network.is_in_step(member));
    const Names heard = member.take_events();
    EXPECT_GT(heard.size(), 40);
    EXPECT_EQ(heard, events_through(network, member));
  }
}

TEST(LargeEntities, GoInPacketsOfAnySizeAndDoNotHoldOthersUp) {
  for (const std::size_t packet_bytes : {std::size_t{256}, max_packet_bytes}) {
    Network network(boxer(), {.max_packets_per_tick = 1, .packet_bytes = packet_bytes});
    network.spawn(1);
    for (int count = 0; count < 1000; ++count) {
      network.apply(Queue{{.clip = "jab", .rate = Fixed::ratio(count + 1, 1000)}});
    }
    network.spawn(0);
    TestClient& member = network.join();
    must(network.server.set_visible(0, 1, false));
    network.run(50);
    must(network.server.set_visible(0, 1, true));
    network.run(1);
    network.apply(Play{{"walk"}});
    network.run(5);
    EXPECT_EQ(member.status().clip, "walk");
    EXPECT_FALSE(member.client.contains(1));
    network.run(150);
    EXPECT_TRUE(network.is_in_step(member, 1));
    for (const Packet& packet : member.sent_down) {
      ASSERT_LE(packet.size(), packet_bytes);
    }
  }
}

/// 100 walkers whose rates are steered, which takes about 200 bytes a tick.
class NarrowLink {
 public:
  static constexpr NetId count = 100;

  explicit NarrowLink(const apps::LinkFaults& faults) : member(network.join({}, {.latency = 3})) {
    member.down.faults = faults;
    for (NetId id = 0; id < count; ++id) {
      entities_.push_back(network.spawn(id));
      network.apply(Play{{"walk"}});
    }
  }

  /// Returns the bytes that the server sent in each tick.
  double run(Tick ticks) {
    const std::uint64_t before = network.server.traffic().bytes_sent;
    staleness.assign(count, 0);
    for (Tick tick = 0; tick < ticks; ++tick) {
      for (NetId id = 0; id < count; ++id) {
        const Fixed stick = apps::stick_at(id, network.world.now());
        must(network.world.apply(entities_[id], "base", SetRate{1 + stick / 2}));
        const Tick age = network.world.now() - member.client.confirmed_tick(id).value_or(0);
        staleness[id] = std::max(staleness[id], age);
      }
      network.run(1);
    }
    return static_cast<double>(network.server.traffic().bytes_sent - before) /
           static_cast<double>(ticks);
  }

  void pause_all() {
    for (const Entity entity : entities_) {
      must(network.world.apply(entity, "base", Pause()));
    }
  }

  Network network{boxer()};
  TestClient& member;

  /// By id, the most ticks that the client's news of it was behind in the last run().
  std::vector<Tick> staleness;

 private:
  std::vector<Entity> entities_;
};

TEST(NarrowLinks, AreOfferedWhatTheyCanCarryAndStillGetEveryEvent) {
  // The second has no queue, and drops whatever is over its rate.
  for (const double longest_wait : {12.0, 2.0}) {
    SCOPED_TRACE(longest_wait);
    NarrowLink link({.latency = 3, .bytes_per_tick = 120, .longest_wait = longest_wait});
    link.run(300);
    const double offered = link.run(400);
    EXPECT_LE(offered, 1.1 * 120);
    EXPECT_GE(offered, 0.7 * 120);
    EXPECT_LT(std::ranges::max(link.staleness), 90) << "nothing starves";

    link.pause_all();
    link.network.run(120);
    Names fired = link.network.take_events();
    Names heard = link.member.take_events();
    std::ranges::sort(fired);
    std::ranges::sort(heard);
    EXPECT_GT(heard.size(), 5000);
    EXPECT_TRUE(heard == fired) << heard.size() << " of " << fired.size();
    for (NetId id = 0; id < NarrowLink::count; ++id) {
      ASSERT_TRUE(link.network.is_in_step(link.member, id));
    }
  }
}

TEST(NarrowLinks, ServeTheOwnerFirstAndThenByPriority) {
  NarrowLink link({.latency = 3, .bytes_per_tick = 80});
  must(link.network.server.set_owner(7, 0));
  must(link.network.server.set_priority(8, 10));
  must(link.network.server.set_priority(9, 10, 0));
  link.run(300);
  link.run(300);
  const std::vector<Tick>& staleness = link.staleness;
  EXPECT_LE(staleness[7], std::min(staleness[8], staleness[9]));
  EXPECT_LT(std::max(staleness[8], staleness[9]), staleness[10] - 10);
  EXPECT_TRUE(fails_with(link.network.server.set_priority(8, 0), "from 1 to 1000"));
  EXPECT_TRUE(fails_with(link.network.server.set_priority(8, 2, 5), "not in the range"));
}

TEST(NarrowLinks, AreExactAgainOnceTheyWiden) {
  NarrowLink link({.latency = 3, .bytes_per_tick = 80});
  link.run(300);
  link.member.down.faults.bytes_per_tick = 0;
  link.run(400);
  for (NetId id = 0; id < NarrowLink::count; ++id) {
    ASSERT_TRUE(link.network.is_in_step(link.member, id));
  }
}

TEST(Joins, DoNotDelayWhatIsAlreadyInRange) {
  for (const bool is_owned : {true, false}) {
    Network network(boxer());
    const Entity hero = network.spawn(0);
    must(network.server.set_owner(0, is_owned ? std::optional<ClientId>(0) : std::nullopt));
    TestClient& member = network.join();
    network.run(50);
    for (NetId id = 1; id <= 2000; ++id) {
      network.spawn(id);
      network.apply(Play{{"idle"}});
    }
    network.run(1);
    must(network.world.apply(hero, "base", Play{{"jab"}}));
    network.run(4);
    EXPECT_EQ(member.status().clip, "jab");
    EXPECT_LT(member.client.entities().size(), 1000);
  }
}

}  // namespace
}  // namespace tactus::test
