// What a client can make a server keep.

#include <gtest/gtest.h>

#include "memory/counted_heap.hpp"
#include "net/wire/client_packet.hpp"
#include "support/random_game.hpp"
#include "support/stored.hpp"
#include "tactus/net/server.hpp"

namespace tactus::test {
namespace {

/// It sends new requests and inputs, all to be refused, and acknowledges none of the answers. Its
/// entities change, and go in and out of its range.
TEST(Floods, LeaveAServersMemoryBounded) {
  const Library library = puppet_library(stored_pack(TESTS_FOLDER "/determinism/puppet-v1.tactus"));
  World world = must(World::create());
  Server server = must(Server::create({.libraries = {library}, .timeout = 100'000}));
  must(server.connect(0));
  const std::array entities{must(world.spawn(library)), must(world.spawn(library))};
  must(server.track(0, world, entities[0]));
  must(server.track(1, world, entities[1]));
  must(server.set_visible(0, 0, true));

  detail::ClientPacket packet{.hello = must(detail::handshake_of(60, {}, {&library, 1}))};
  detail::WirePredictions& predictions = packet.predictions.emplace();
  predictions.requests.assign(20, {.name = "Walk", .command = Play()});
  predictions.inputs.resize(60);
  std::uint64_t serial = 0;
  const auto most_bytes_over = [&](Tick ticks) {
    std::size_t most = 0;
    for (; ticks > 0; --ticks) {
      must(world.advance(world.now() + 1));
      for (const Entity entity : entities) {
        must(world.apply(entity, "base", Play{{"Walk"}}));
      }
      must(world.end_tick());
      must(server.set_visible(0, 1, ticks % 2 == 0));
      for (int copy = 0; copy < 2; ++copy) {
        for (detail::WireInput& input : predictions.inputs) {
          input.serial = ++serial;
        }
        detail::BitWriter bits;
        write_packet(bits, packet);
        server.receive(0, bits.bytes());
        predictions.answered += predictions.requests.size();
      }
      must(server.update(world.now(), [](ClientId /*to*/, std::span<const std::byte> /*sent*/) {}));
      most = std::max(most, heap.live_bytes);
    }
    return most;
  };
  const std::size_t before = heap.live_bytes;
  const std::size_t early = most_bytes_over(3000);
  EXPECT_LT(early - before, 512 << 10);
  EXPECT_LT(most_bytes_over(3000) - early, 32 << 10);
  EXPECT_EQ(server.status(0), LinkStatus::connected);
  EXPECT_EQ(server.traffic().malformed_packets, 0);
}

}  // namespace
}  // namespace tactus::test
