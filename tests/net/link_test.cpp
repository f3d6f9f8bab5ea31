// Connecting, the clock, resyncs, limits and bad packets.

#include "net/network.hpp"
#include "net/wire/client_packet.hpp"
#include "net/wire/server_packet.hpp"
#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"

namespace tactus::test {
namespace {

void ignore_packet(std::span<const std::byte> /*packet*/) {}

std::string error_of_update(TestClient& member) {
  const Result<void> updated = member.client.update(5000, ignore_packet);
  return updated ? "" : updated.error().message;
}

Packet bytes_of(const detail::ClientPacket& packet) {
  detail::BitWriter bits;
  write_packet(bits, packet);
  return {bits.bytes().begin(), bits.bytes().end()};
}

TEST(Connecting, PeersThatDifferAreToldHow) {
  Network network(boxer());
  network.spawn();
  TestClient& other_packs = network.join({.libraries = {puppet_library(puppet_pack())}});
  TestClient& other_policy =
      network.join({.policy = {.parameters = {"x"}}, .libraries = {boxer()}});
  TestClient& same = network.join({.libraries = {boxer()}});
  network.run(10);
  EXPECT_TRUE(contains(error_of_update(other_packs), "different packs"));
  EXPECT_TRUE(contains(error_of_update(other_policy), "different policy"));
  EXPECT_EQ(network.server.status(0), LinkStatus::refused);
  EXPECT_EQ(other_packs.client.status(), LinkStatus::refused);
  EXPECT_TRUE(other_packs.client.entities().empty());
  EXPECT_TRUE(network.is_in_step(same));
}

TEST(Connecting, AnotherVersionIsRefusedByNumber) {
  Network network(boxer());
  TestClient& member = network.join(present, {.loss = 1});
  network.server.receive(0, bytes_of({.hello = detail::Handshake{.protocol = 99}}));
  network.run(1);
  EXPECT_EQ(network.server.status(0), LinkStatus::refused);
  ASSERT_EQ(member.sent_down.size(), 1);

  detail::BitWriter refusal;
  write_header(refusal, {.refusal = detail::Handshake{.rules = 7}});
  member.client.receive(refusal.bytes());
  EXPECT_TRUE(contains(error_of_update(member), "the server has rules version 7, and this client " +
                                                    std::to_string(rules_version)));
}

TEST(Clock, FollowsTheServerThroughJitterAndDriftWithoutAJump) {
  for (const double pace : {1.0, 1.005, 0.995}) {
    Network network(boxer());
    TestClient& member = network.join(present, {2, 6, 0.1, 0.05, 0.05});
    member.pace = pace;
    network.run(300);
    double total_error = 0;
    for (int tick = 0; tick < 6000; ++tick) {
      const Fixed before = member.client.time();
      network.run(1);
      const double error = std::abs(to_double(member.client.time() - (network.world.now() - 1)));
      ASSERT_NEAR(to_double(member.client.time() - before), 1, 0.06);
      ASSERT_LT(error, 3) << pace << " at " << tick;
      total_error += error;
    }
    EXPECT_LT(total_error / 6000, 0.6) << pace;
  }
}

TEST(Clock, WaitsForAServerThatHasStalled) {
  Network network(boxer());
  TestClient& member = network.join();
  network.run(1000);

  // Its own clock gains 30 ticks at once, as it would if the server had stood still.
  member.epoch += 30;
  Fixed before = member.client.time();
  for (int tick = 0; tick < 400; ++tick) {
    network.run(1);
    ASSERT_GE(member.client.time(), before);
    before = member.client.time();
  }
  EXPECT_NEAR(to_double(before), network.world.now() - 1, 0.5);
}

TEST(Clock, CanBeHeldWhileChangesWaitAndThenCatchesUp) {
  Network network(boxer());
  network.spawn();
  TestClient& member = network.join();
  network.run(50);
  const Fixed held = member.client.time();
  member.shown_time = held - 10;
  network.apply(Play{{"walk"}});
  network.run(700);
  EXPECT_EQ(member.client.time(), held);
  EXPECT_EQ(member.client.status(), LinkStatus::connected);
  EXPECT_TRUE(network.is_in_step(member));

  member.shown_time = held + 20;
  network.run(1);
  EXPECT_EQ(member.client.time(), held + 20);
  EXPECT_EQ(member.status().clip, "walk");
  EXPECT_TRUE(network.is_in_step(member));

  member.shown_time.reset();
  network.run(1);
  EXPECT_NEAR(to_double(member.client.time()), network.world.now() - 1, 1);
  EXPECT_TRUE(network.is_in_step(member));
}

TEST(Changes, ListEveryEntityWhoseChecksumMovesAndNoIdleOne) {
  Network network(boxer());
  network.spawn(1);
  network.spawn(0);
  TestClient& member = network.join(present, {.latency = 3, .loss = 0.2});
  std::uint64_t checksum = 0;
  int moves = 0;
  int idle_reports = 0;
  for (int tick = 0; tick < 400; ++tick) {
    if (tick % 50 == 30) {
      network.apply(Play{{"jab"}});
      network.apply(Queue{{"walk"}});
    }
    must(network.server.set_visible(0, 0, tick < 350));
    network.run(1);
    const std::span<const Address> changed = member.client.changed();
    const std::uint64_t present = member.client.checksum(0).value_or(0);
    if (std::exchange(checksum, present) != present) {
      ++moves;
      EXPECT_NE(std::ranges::count(changed, Address(0)), 0) << tick;
    }
    idle_reports += std::ranges::count(changed, Address(1)) != 0 ? 1 : 0;
  }
  EXPECT_GT(moves, 10);
  EXPECT_EQ(checksum, 0U);
  EXPECT_EQ(idle_reports, 1);
}

/// A server of 80 entities, whose client has been told the wrong clip for id 0.
struct Misled {
  Misled(const ServerOptions& options, Tick ticks) : network(boxer(), options) {
    Network twin(boxer(), options);
    for (Network* one : {&network, &twin}) {
      for (NetId id = 80; id-- > 0;) {
        one->spawn(id);
        one->apply(Play{{"idle"}});
      }
      one->join();
      one->run(ticks);
      one->apply(Play{{one == &twin ? "jab" : "walk"}});
      one->members[0].down.faults.loss = 1;
      one->run(1);
    }
    member().down.faults.loss = 0;
    member().client.receive(twin.members[0].sent_down.back());
    network.run(5);
    EXPECT_FALSE(network.is_in_step(member()));
    EXPECT_EQ(network.server.traffic().resyncs, 0);
  }

  TestClient& member() { return network.members[0]; }

  Network network;
};

TEST(Resync, ComesOnlyWhenTheDigestsDifferAndOnlyForThatBucket) {
  Misled misled({}, 450);
  const Traffic joined = misled.network.server.traffic();
  const std::size_t earlier = misled.member().sent_down.size();
  misled.network.run(420);
  EXPECT_TRUE(misled.network.is_in_step(misled.member()));
  EXPECT_EQ(misled.network.server.traffic().resyncs, 1);
  for (const Packet& packet : std::span(misled.member().sent_down).subspan(earlier)) {
    EXPECT_LT(packet.size(), joined.join_bytes_sent / 6);
  }
}

TEST(Resync, ComesOnRequestButNoMoreOftenThanTheCooldown) {
  Misled misled({.resync_interval = 0}, 50);
  for (int tick = 0; tick < 300; ++tick) {
    misled.member().client.request_resync();
    misled.network.run(1);
  }
  EXPECT_TRUE(misled.network.is_in_step(misled.member()));
  EXPECT_EQ(misled.network.server.traffic().resyncs, 5);
}

TEST(Resync, StartsAgainAfterADamagedPacketAndSaysThatEventsMayBeLost) {
  int restarts = 0;
  for (std::size_t bit = 48; bit < 80; ++bit) {
    Network network(boxer());
    network.spawn();
    TestClient& member = network.join();
    network.run(50);
    network.apply(Play{{"walk"}});
    member.down.faults.loss = 1;
    network.run(1);
    member.down.faults.loss = 0;
    Packet packet = member.sent_down.back();
    packet.at(bit / 8) ^= std::byte(1 << bit % 8);
    member.client.receive(packet);
    network.run(700);
    network.apply(Play{{"jab"}}, "arms");
    network.run(700);
    EXPECT_TRUE(network.is_in_step(member)) << bit;
    restarts += member.events_lost != 0 ? 1 : 0;
  }
  EXPECT_GT(restarts, 0);
}

TEST(Limits, PacketsFitAndALargeJoinIsSpreadOverTicks) {
  Network network(boxer(), {.max_packets_per_tick = 2});
  for (NetId id = 0; id < 400; ++id) {
    network.spawn(id * 10'000'000);
    network.apply(Play{{"walk"}});
  }
  TestClient& member = network.join();
  network.run(7);
  EXPECT_LT(member.client.entities().size(), 200);
  network.run(20);
  EXPECT_EQ(member.client.entities().size(), 400);
  for (const Packet& packet : member.sent_down) {
    EXPECT_LE(packet.size(), max_packet_bytes);
  }
}

TEST(Limits, AClientThatNeverAcknowledgesIsSentLittleAndThenDropped) {
  Network network(boxer(), {.timeout = 300});
  network.spawn();
  TestClient& member = network.join();
  network.run(20);
  member.up.faults.loss = 1;
  for (int tick = 0; tick < 320; ++tick) {
    network.apply(Play{{"jab"}});
    network.run(1);
    ASSERT_LT(member.sent_down.back().size(), 300);
  }
  EXPECT_EQ(network.server.status(0), LinkStatus::timed_out);
  const std::uint64_t bytes = network.server.traffic().bytes_sent;
  network.apply(Play{{"jab"}});
  network.run(700);
  EXPECT_EQ(network.server.traffic().bytes_sent, bytes);
  EXPECT_EQ(member.client.status(), LinkStatus::timed_out);
}

TEST(BadPackets, EveryCutOrLengthenedOneIsDroppedWholeAndCounted) {
  Network network(boxer());
  network.spawn(0);
  network.spawn(1);
  network.apply(Play{{"walk"}});
  TestClient& member = network.join();
  member.down.faults.loss = 1;
  network.run(4);
  ASSERT_EQ(member.sent_down.size(), 1);
  const auto wrong_lengths = [](const Packet& whole) {
    std::vector<Packet> packets(1, whole);
    packets[0].emplace_back();
    for (std::size_t size = 0; size < whole.size(); ++size) {
      packets.emplace_back(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
    }
    return packets;
  };
  const std::vector<Packet> down = wrong_lengths(member.sent_down[0]);
  const std::vector<Packet> up = wrong_lengths(member.sent_up[0]);
  for (const Packet& packet : down) {
    member.client.receive(packet);
  }
  for (const Packet& packet : up) {
    network.server.receive(0, packet);
  }
  network.run(1);
  EXPECT_EQ(member.client.traffic().malformed_packets, down.size());
  EXPECT_EQ(network.server.traffic().malformed_packets, up.size());
  EXPECT_EQ(member.client.status(), LinkStatus::connecting);
}

Packet mutate(Packet packet, Random& random) {
  for (std::uint64_t left = 1 + random.below(3); left > 0; --left) {
    const std::size_t at = random.below(packet.size());
    if (random.below(8) == 0) {
      packet.insert(packet.begin() + static_cast<std::ptrdiff_t>(at), std::byte(random.bits()));
    } else {
      packet[at] ^= std::byte(1 << random.below(8));
    }
  }
  return packet;
}

/// Real packets with a few bits changed, of which many are still valid. The sanitizers judge it.
TEST(BadPackets, AClientSurvivesAnyServer) {
  const Library library = puppet_library(puppet_pack());
  std::uint64_t taken = 0;
  for (std::uint64_t seed = 0; seed < fuzz_rounds(20); ++seed) {
    Random random(seed);
    Network network(library, {.policy = {.controllers = {{"arms", Authority::predicted}}},
                              .resync_interval = 20});
    const std::vector entities{network.spawn(0), network.spawn(1), network.spawn(2)};
    TestClient& member = network.join({.presentation = {{"", {5, 5}}}});
    network.run(10);
    member.down.faults.loss = 1;
    Poser poser(library.rig());
    ModelPose pose(library.rig());

    // Some are refused, since no more than so many may wait for an answer.
    int predicted = 0;
    for (std::uint64_t tick = 0; tick < 150; ++tick) {
      give_random_commands(network.world, entities, hash_combine(seed, tick));
      predicted += member.client.apply(0, "arms", Play{{"Slash"}}) ? 1 : 0;
      network.run(1);
      for (int copy = 0; copy < 6; ++copy) {
        // Most keep their header, or they would end the link at once.
        Packet packet = mutate(member.sent_down.back(), random);
        const std::size_t kept =
            random.below(200) == 0 ? 0 : std::min<std::size_t>(4, member.sent_down.back().size());
        std::copy_n(member.sent_down.back().begin(), kept, packet.begin());
        member.client.receive(packet);
      }
      for (const Address address : member.client.entities()) {
        must(member.client.sample(address, member.sample));
        must(poser.pose(member.sample, pose));
        member.sample.properties();
        member.sample.sounds();
        static_cast<void>(member.sample.motion_delta());
        ++taken;
      }
    }
    EXPECT_GT(predicted, 0);
  }
  EXPECT_GT(taken, 1000);
}

TEST(BadPackets, AClientCannotChangeTheServerWithoutApproval) {
  for (std::uint64_t seed = 0; seed < fuzz_rounds(10); ++seed) {
    const bool approves = seed % 2 == 0;
    Random random(seed);
    Network network(boxer(), {.policy = {.controllers = {{"base", Authority::predicted}}}});
    network.spawn();
    network.apply(Play{{"idle"}}, "legs");
    must(network.server.set_owner(0, 0));
    int asked = 0;
    network.server.on_request([&](const Request& /*request*/) { return ++asked > 0 && approves; });
    TestClient& member = network.join();
    TestClient& honest = network.join();
    network.run(20);
    const std::uint64_t before = must(network.server.checksum(0));
    member.up.faults.loss = 0.5;

    // Some are refused, since no more than so many may wait for an answer.
    int predicted = 0;
    for (int tick = 0; tick < 300; ++tick) {
      const Play jab{{.clip = "jab", .rate = 2, .offset = 1, .blend = 3}};
      predicted += member.client.apply(0, "base", jab) ? 1 : 0;
      for (int copy = 0; copy < 20; ++copy) {
        network.server.receive(0, mutate(member.sent_up.back(), random));
      }
      network.run(1);
    }
    EXPECT_GT(predicted, 0);
    network.server.disconnect(0);
    member.up.faults.loss = 1;
    network.run(20);
    EXPECT_GT(asked, 0);
    EXPECT_EQ(must(network.server.checksum(0)) != before, approves);
    EXPECT_EQ(honest.status(0, "legs").clip, "idle");
    EXPECT_TRUE(network.is_in_step(honest));
  }
}

TEST(Servers, SayWhatIsWrongWithACall) {
  Network network(boxer());
  const Entity entity = network.spawn();
  network.run(2);
  const auto send = [](ClientId, std::span<const std::byte>) {};
  EXPECT_TRUE(
      fails_with(network.server.track(0, network.world, entity), "id 0 is already tracked"));
  EXPECT_TRUE(
      fails_with(network.server.track(1, network.world, entity), "already tracked, as id 0"));
  EXPECT_TRUE(fails_with(network.server.set_visible(4, 0, true), "client 4 is not connected"));
  EXPECT_TRUE(fails_with(network.server.set_owner(4, 0), "id 4 is not tracked"));
  EXPECT_TRUE(fails_with(network.server.update(1, send), "a later tick"));
  EXPECT_TRUE(fails_with(network.server.update(9, send), "a world is at tick 2"));
  EXPECT_TRUE(
      fails_with(must(Server::create({})).track(0, network.world, entity), "another server"));
}

TEST(Servers, OutliveAWorld) {
  const Library library = boxer();
  Network network(library);
  TestClient& member = network.join();
  {
    World world = must(World::create());
    must(network.server.track(5, world, must(world.spawn(library))));
    must(network.server.set_visible(0, 5, true));
  }
  network.run(10);
  EXPECT_FALSE(network.server.checksum(5));
  EXPECT_TRUE(member.client.entities().empty());
}

}  // namespace
}  // namespace tactus::test
