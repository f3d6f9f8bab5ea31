// What a debugger reads from a server and a client.

#include <algorithm>
#include <numeric>

#include "net/network.hpp"

namespace tactus::test {
namespace {

TEST(ConfirmedStates, CoverEveryTickThoughChangesComeLate) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join(present, {.latency = 6, .loss = 0.2});
  std::map<Tick, std::vector<std::byte>> saved;
  network.after_sending = [&] {
    must(network.world.save(network.entity, saved[network.world.now()]));
  };
  std::vector<Tick> ticks;
  member.client.on_confirmed([&](Address /*address*/, Tick tick, std::span<const std::byte> state) {
    ticks.push_back(tick);
    EXPECT_TRUE(std::ranges::equal(state, saved[tick])) << "at " << tick;
  });
  for (int round = 0; round < 20; ++round) {
    network.apply(Play{{round % 2 == 0 ? "jab" : "walk"}});
    network.run(17);
  }

  ASSERT_GT(ticks.size(), 250);
  std::vector<Tick> in_turn(ticks.size());
  std::iota(in_turn.begin(), in_turn.end(), ticks.front());
  EXPECT_EQ(ticks, in_turn);

  member.client.on_confirmed(nullptr);
  network.run(60);
  EXPECT_EQ(ticks.size(), in_turn.size());
}

TEST(BytesOfAnEntity, AreCountedAlikeAtBothEnds) {
  Network network(boxer());
  network.spawn(0);
  network.spawn(1);
  TestClient& member = network.join();
  network.run(60);
  const std::uint64_t idle = must(network.server.bytes_sent(0));
  for (int round = 0; round < 50; ++round) {
    network.apply(Play{{round % 2 == 0 ? "jab" : "walk"}});
    network.run(2);
  }
  network.run(20);

  const std::uint64_t busy = must(network.server.bytes_sent(1));
  EXPECT_EQ(must(network.server.bytes_sent(0)), idle);
  EXPECT_GT(busy, idle + 50);
  EXPECT_LT(idle + busy, network.server.traffic().bytes_sent);
  EXPECT_EQ(must(member.client.bytes_received(0)), idle);
  EXPECT_EQ(must(member.client.bytes_received(1)), busy);
  EXPECT_FALSE(network.server.bytes_sent(2));
  EXPECT_FALSE(member.client.bytes_received(2));
}

}  // namespace
}  // namespace tactus::test
