// Random games over bad links. Every client must have the server's states and its game events.

#include <algorithm>

#include "common/stick.hpp"
#include "net/network.hpp"
#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"

namespace tactus::test {
namespace {

constexpr NetId entity_count = 5;
constexpr ClientId client_count = 3;

/// An event without its entity's handle, which a client does not have.
std::string identity_of(Event event) {
  event.entity = {};
  return std::string(event.name) + '@' + std::to_string(event.tick) + '#' +
         std::to_string(event.id());
}

class RandomNetwork {
 public:
  RandomNetwork(std::uint64_t seed, bool rewinds)
      : random_(seed),
        rewinds_(rewinds),
        network_(
            puppet_library(puppet_pack()),
            {.policy = seed % 2 == 0 ? NetPolicy{.parameters = {"pace", "strike"}} : NetPolicy(),
             .resync_interval = 50,
             .packet_bytes = seed % 3 == 0 ? 256 : max_packet_bytes,
             .max_event_backlog = 65'536}) {
    for (NetId id = 0; id < entity_count; ++id) {
      entities_.push_back(network_.spawn(id));
    }
    network_.react = [this](const Event& event) { note_fired(event); };
    network_.after_sending = [this] {
      for (NetId id = 0; id < entity_count; ++id) {
        must(network_.server.save(id, sent_states_[{id, network_.world.now()}]));
      }
    };
  }

  void play(Tick ticks) {
    for (Tick tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
      if (network_.members.size() < client_count && (tick == 0 || random_.below(60) == 0)) {
        join();
      }
      if (rewinds_ && tick > 10 && random_.below(25) == 0) {
        rewind();
      }
      if (random_.below(15) == 0) {
        change_range();
      }
      give_random_commands(network_.world, entities_, random_.bits());
      steer();
      run_tick();
    }
  }

  void finish() {
    for (TestClient& member : network_.members) {
      member.down.faults.bytes_per_tick = 0;
    }
    for (Tick tick = 0; tick < 400; ++tick) {
      run_tick();
    }
    for (ClientId client = 0; client < network_.members.size(); ++client) {
      for (NetId id = 0; id < entity_count; ++id) {
        const TestClient& member = network_.members[client];
        EXPECT_EQ(member.client.contains(id), views_[client][id].is_in_range);
        set_in_range(client, id, false);
      }
    }
    network_.run(200);
    for (ClientId client = 0; client < network_.members.size(); ++client) {
      for (NetId id = 0; id < entity_count; ++id) {
        events_compared +=
            compare_events(network_.members[client], id, views_[client][id].expected);
      }
      EXPECT_EQ(network_.members[client].events_lost, 0);
    }
    EXPECT_EQ(network_.server.traffic().resyncs, 0);
  }

  std::size_t states_compared = 0;
  std::size_t confirmed_states_compared = 0;
  std::size_t events_compared = 0;

 private:
  struct View {
    bool is_in_range = false;
    Names expected;
    Tick last_confirmed = -1;
  };

  void join() {
    const std::array<apps::LinkFaults, 4> links{{{.latency = 2},
                                                 {3, 4, 0.1, 0.1, 0.2},
                                                 {8, 2, 0.35, 0.05, 0.05},
                                                 {.latency = 3, .bytes_per_tick = 40}}};
    const apps::LinkFaults& faults = links.at(random_.below(links.size()));
    const auto client = static_cast<ClientId>(network_.members.size());
    must(network_.world.end_tick());
    TestClient& member = network_.join(random_.below(3) == 0 ? present : ClientOptions(), faults);
    member.client.on_confirmed([this, client](Address address, Tick tick, auto state) {
      ++confirmed_states_compared;
      EXPECT_GE(tick, std::exchange(views_[client][address.id].last_confirmed, tick));
      EXPECT_TRUE(std::ranges::equal(state, sent_states_[{address.id, tick}])) << "at " << tick;
    });
    for (View& view : views_[client]) {
      view.is_in_range = true;
    }
  }

  void set_in_range(ClientId client, NetId id, bool is_in_range) {
    must(network_.server.set_visible(client, id, is_in_range));
    views_[client][id].is_in_range = is_in_range;
  }

  void change_range() {
    const auto client = static_cast<ClientId>(random_.below(network_.members.size()));
    const auto id = static_cast<NetId>(random_.below(entity_count));
    set_in_range(client, id, random_.below(3) != 0);
  }

  void steer() {
    World& world = network_.world;
    const Fixed stick = apps::stick_at(0, world.now());
    must(world.apply(entities_[0], "base", SetRate{2 * stick}));
    must(world.apply(entities_[1], "arms", SetWeight{abs(stick)}));
    must(world.set_parameter(entities_[2], "pace", 1 + stick));
  }

  void rewind() {
    World& world = network_.world;
    const Tick now = world.now();
    const Tick tick = now - 1 - static_cast<Tick>(random_.below(8));
    must(world.rewind(tick));
    for (auto next = standing_.begin(); next != standing_.end();) {
      const auto node = next++;
      if (node->first > tick) {
        taken_back_.insert(standing_.extract(node).mapped());
      }
    }
    give_random_commands(world, entities_, random_.bits());
    must(world.advance(now));
  }

  /// A replay's event counts only if it is not one that clients have been given already.
  void note_fired(const Event& event) {
    if (event.cosmetic || event.occasion == Occasion::undo) {
      return;
    }
    const NetId id = event.entity.index;
    standing_.emplace(event.tick, event.id());
    if (event.occasion == Occasion::replay && taken_back_.extract(event.id())) {
      return;
    }
    for (auto& views : views_) {
      if (views[id].is_in_range) {
        views[id].expected.push_back(identity_of(event));
      }
    }
  }

  /// Whenever a client says that it has an entity exactly, it must be right.
  void run_tick() {
    network_.run(1);
    taken_back_.clear();
    for (const TestClient& member : network_.members) {
      for (const Address address : member.client.entities()) {
        if (must(member.client.confirmed_tick(address)) == member.client.now()) {
          ++states_compared;
          EXPECT_TRUE(network_.is_in_step(member, address)) << "at " << member.client.now();
        }
      }
    }
  }

  /// With the calls that balance them, every call must be made before it is reset, and be reset.
  static std::size_t compare_events(const TestClient& member, NetId id, const Names& expected) {
    Names heard;
    int outstanding = 0;
    for (const auto& [address, event] : member.events) {
      if (address.id != id || event.cosmetic) {
        continue;
      }
      if (event.occasion != Occasion::undo) {
        heard.push_back(identity_of(event));
      }
      outstanding += event.name == "arm" ? 1 : 0;
      outstanding -=
          event.name == "disarm" && (outstanding > 0 || event.kind == EventKind::reset) ? 1 : 0;
    }
    EXPECT_EQ(outstanding, 0) << "id " << id;
    const auto [wrong, right] = std::ranges::mismatch(heard, expected);
    EXPECT_EQ(wrong != heard.end() ? *wrong : "nothing",
              right != expected.end() ? *right : "nothing")
        << "id " << id;
    return heard.size();
  }

  Random random_;
  bool rewinds_;
  Network network_;
  std::vector<Entity> entities_;
  std::array<std::array<View, entity_count>, client_count> views_;
  std::map<std::pair<NetId, Tick>, std::vector<std::byte>> sent_states_;

  // The server's events: those of its present timeline by tick, and those that a rewind has undone.
  std::multimap<Tick, std::uint64_t> standing_;
  std::multiset<std::uint64_t> taken_back_;
};

void play_seeds(bool rewinds) {
  std::size_t states = 0;
  std::size_t confirmed_states = 0;
  std::size_t events = 0;
  for (std::uint64_t seed = 0; seed < fuzz_rounds(8); ++seed) {
    SCOPED_TRACE(seed);
    RandomNetwork network(seed, rewinds);
    network.play(400);
    network.finish();
    ASSERT_FALSE(testing::Test::HasFailure());
    states += network.states_compared;
    confirmed_states += network.confirmed_states_compared;
    events += network.events_compared;
  }
  EXPECT_GT(states, 10'000);
  EXPECT_GT(confirmed_states, states);
  EXPECT_GT(events, 10'000);
}

TEST(RandomNetworks, AgreeThroughLossReorderingAndJoins) {
  play_seeds(false);
}

TEST(RandomNetworks, DoNotConfirmATickWhoseUpdateWaitsForOtherEntities) {
  RandomNetwork(19, false).play(120);
  RandomNetwork(10, true).play(120);
}

TEST(RandomNetworks, AgreeThroughRewindsToo) {
  play_seeds(true);
}

}  // namespace
}  // namespace tactus::test
