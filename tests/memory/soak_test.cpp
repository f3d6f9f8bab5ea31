// A server and its clients for hours of game time, with all that comes and goes in a real game.

#include <iostream>
#include <map>

#include <gtest/gtest.h>

#include "common/bad_link.hpp"
#include "memory/counted_heap.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/stored.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::test {
namespace {

class LongGame {
 public:
  LongGame() {
    must(world_.on_event([this](const Event& event) {
      if (event.occasion <= Occasion::replay) {
        react_to(world_, event);
      }
    }));
    for (NetId id = 0; id < entities_.size(); ++id) {
      spawn(id);
    }
    join();
    join();
  }

  /// The same World, server and first client then have the same game again.
  void start_over() {
    random_ = Random(seed);
    for (NetId id = 0; id < entities_.size(); ++id) {
      replace_entity(id);
    }
    replace_a_client();
  }

  void run_tick() {
    if (one_in(25) && world_.now() > last_spawn_) {
      roll_back();
    }
    must(world_.advance(world_.now() + 1));
    give_input();
    if (one_in(300)) {
      replace_entity(static_cast<NetId>(random_.below(entities_.size())));
    }
    if (one_in(500)) {
      replace_a_client();
    }
    if (one_in(100)) {
      const auto id = static_cast<NetId>(random_.below(entities_.size()));
      must(server_.set_visible(last_client_, id, one_in(2)));
    }
    exchange_packets();
  }

  std::size_t joins = 0;
  std::size_t rollbacks = 0;
  std::size_t events_heard = 0;

 private:
  static constexpr std::uint64_t seed = 9;

  struct Visitor {
    Client client;
    apps::BadLink down;
    apps::BadLink up;
  };

  bool one_in(std::uint64_t count) { return random_.below(count) == 0; }

  void give_input() {
    if (one_in(8)) {
      give_random_commands(world_, entities_, random_.bits());
    }
    must(world_.end_tick());
  }

  void roll_back() {
    const Tick present = world_.now();
    const Tick depth = 1 + static_cast<Tick>(random_.below(8));
    must(world_.rewind(std::max(present - depth, last_spawn_)));
    while (world_.now() < present) {
      must(world_.advance(world_.now() + 1));
      give_input();
    }
    ++rollbacks;
  }

  /// The first entity is a Bedrock model, whose state changes on every tick.
  void spawn(NetId id) {
    entities_.at(id) = must(world_.spawn(id == 0 ? imp_ : puppet_));
    must(server_.track(id, world_, entities_.at(id)));
    last_spawn_ = world_.now();
  }

  void replace_entity(NetId id) {
    server_.untrack(id);
    must(world_.destroy(entities_.at(id)));
    spawn(id);
    must(world_.end_tick());
    for (const auto& [client, visitor] : visitors_) {
      must(server_.set_visible(client, id, true));
    }
  }

  void join() {
    const apps::LinkFaults faults{.latency = 3, .jitter = 2, .loss = 0.1, .duplication = 0.02};
    Visitor visitor{must(Client::create({.libraries = {puppet_, imp_}})),
                    {faults, random_.bits()},
                    {faults, random_.bits()}};
    visitor.client.on_event([this](Address, const Event&) { ++events_heard; });

    // A seek through a short loop can fire more than a whole backlog at once.
    visitor.client.on_events_lost([](Address, std::uint64_t) {});
    visitors_.emplace(++last_client_, std::move(visitor));
    must(server_.connect(last_client_));
    for (NetId id = 0; id < entities_.size(); ++id) {
      must(server_.set_visible(last_client_, id, true));
    }
    ++joins;
  }

  /// The first client stays for the whole game.
  void replace_a_client() {
    server_.disconnect(last_client_);
    visitors_.erase(last_client_);
    join();
  }

  void exchange_packets() {
    const auto time = static_cast<double>(world_.now());
    must(server_.update(world_.now(), [&](ClientId to, std::span<const std::byte> packet) {
      visitors_.at(to).down.send(packet, time);
    }));
    for (auto& [id, visitor] : visitors_) {
      for (const auto& packet : visitor.down.take(time)) {
        visitor.client.receive(packet);
      }
      apps::BadLink& up = visitor.up;
      must(visitor.client.update(world_.now(), [&](auto packet) { up.send(packet, time); }));
      for (const auto& packet : up.take(time)) {
        server_.receive(id, packet);
      }
    }
  }

  Library puppet_ = puppet_library(stored_pack(TESTS_FOLDER "/determinism/puppet-v1.tactus"));
  Library imp_ = puppet_library(stored_pack(TESTS_FOLDER "/determinism/imp-v1.tactus"), "imp");
  World world_ = must(World::create());
  Server server_ = must(Server::create({.libraries = {puppet_, imp_}}));
  std::array<Entity, 5> entities_;
  Tick last_spawn_ = 0;
  std::map<ClientId, Visitor> visitors_;
  ClientId last_client_ = 0;
  Random random_{seed};
};

struct Usage {
  std::size_t least = SIZE_MAX;
  std::size_t most = 0;
};

// Under the sanitizers it is short, and they look for the leaks.
#ifdef NDEBUG
constexpr Tick ticks_in_a_fifth = 200'000;
#else
constexpr Tick ticks_in_a_fifth = 4000;
#endif

TEST(Soak, MemoryStaysFlatThroughJoinsLeavesAndRollbacks) {
  const std::size_t at_start = heap.live_bytes;
  LongGame game;
  std::array<Usage, 5> fifths;
  for (Usage& usage : fifths) {
    game.start_over();
    for (Tick tick = 0; tick < ticks_in_a_fifth; ++tick) {
      game.run_tick();
      usage.least = std::min(usage.least, heap.live_bytes - at_start);
      usage.most = std::max(usage.most, heap.live_bytes - at_start);
    }
    std::cout << "From " << usage.least << " to " << usage.most << " bytes\n";
  }
  std::cout << game.joins << " joins, " << game.rollbacks << " rollbacks\n";
  EXPECT_GT(game.joins, 20);
  EXPECT_GT(game.events_heard, game.rollbacks);

  // Rings and pools keep the room for their largest burst, which can lift the floor once. Each
  // fifth has the same commands, so only a leak lifts it every time.
  if (ticks_in_a_fifth > 4000) {
    const auto rises = [&](std::size_t fifth) {
      constexpr std::size_t slack = 16 << 10;
      return fifths.at(fifth).least > fifths.at(fifth - 1).least + slack;
    };
    EXPECT_FALSE(rises(3) && rises(4));
    EXPECT_LT(fifths[4].most, fifths[1].most * 5 / 4);
  }
}

}  // namespace
}  // namespace tactus::test
