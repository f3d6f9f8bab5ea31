#include "common/simulation.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "common/bad_link.hpp"
#include "common/event_check.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/math/real.hpp"
#include "tactus/net/client.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::apps {
namespace {

// The chances in a tick: for each entity, for each that a client might see, and for each client.
constexpr double replacement_rate = 0.0001;
constexpr double range_rate = 0.0003;
constexpr double reconnection_rate = 0.0005;
constexpr double share_in_range = 0.8;

constexpr double max_drift = 0.0005;
constexpr Tick never_times_out = limits::ticks_per_clip;

struct TestClient {
  ClientId id = 0;
  Client client;
  BadLink down;
  BadLink up;

  // Its own clock.
  double epoch = 0;
  double pace = 1;

  std::set<NetId> in_range;
  EventCheck events;
};

/// A change that some clients have yet to get.
struct Wait {
  NetId id = 0;
  Tick since = 0;

  /// The states that the entity has had from then on.
  std::set<std::uint64_t> states;
  std::set<ClientId> clients;
};

class Simulation {
 public:
  Simulation(const Library& library, const SimulationOptions& options)
      : library_(library),
        options_(options),
        latency_(options.latency_ms * library.tick_rate() / 1000),
        random_(hash_combine(options.seed, 1)),
        entities_(library, options.entities, options.seed, {.timeout = never_times_out}) {}

  SimulationResult run() && {
    or_refuse(entities_.world.on_event([this](const Event& event) { expect(event); }));
    for (std::size_t count = 0; count < options_.clients; ++count) {
      join();
    }
    for (Tick tick = 1; tick <= options_.ticks; ++tick) {
      run_tick(true);
    }
    const Traffic traffic = entities_.server.traffic();
    const auto settling =
        static_cast<Tick>((200 + 20 * latency_) / (1 - options_.loss) / (1 - options_.loss));
    for (Tick tick = 0; tick < settling + ticks_to_send_everything(); ++tick) {
      run_tick(false);
    }
    or_refuse(entities_.world.on_event({}));
    for (const auto& [client, member] : members_) {
      count_events(member, options_.ticks);
    }
    result_.bytes_per_second = static_cast<double>(traffic.bytes_sent) * library_.tick_rate() /
                               static_cast<double>(std::max<Tick>(options_.ticks, 1)) /
                               static_cast<double>(options_.clients);
    for (const Wait& wait : waits_) {
      heals_.insert(heals_.end(), wait.clients.size(), now() - wait.since);
    }
    std::ranges::sort(heals_);
    result_.heal_ticks_p99 = heals_.empty() ? 0 : heals_[(heals_.size() * 99 + 99) / 100 - 1];
    if (result_.changes != 0) {
      result_.bytes_per_change = static_cast<double>(traffic.bytes_sent - traffic.join_bytes_sent) /
                                 static_cast<double>(result_.changes);
    }
    result_.resyncs = entities_.server.traffic().resyncs;
    compare();
    return result_;
  }

 private:
  [[nodiscard]] Tick now() const { return entities_.world.now(); }

  [[nodiscard]] double bytes_per_tick() const {
    return options_.bandwidth_kbit * 1000 / 8 / library_.tick_rate();
  }

  /// Generously, for every entity and its backlog of events.
  [[nodiscard]] Tick ticks_to_send_everything() const {
    const double bytes = 400.0 * static_cast<double>(options_.entities);
    const double rate = bytes_per_tick() > 0 ? std::min(bytes_per_tick(), 4000.0) : 4000;
    return static_cast<Tick>(bytes / rate / (1 - options_.loss));
  }

  /// An entity's index is its id, since a new one takes the place of the one that it replaces.
  void expect(const Event& event) {
    for (auto& [client, member] : members_) {
      if (member.in_range.contains(event.entity.index)) {
        member.events.expect(event.entity.index, event);
        result_.events += !event.cosmetic && event.tick <= options_.ticks ? 1U : 0U;
      }
    }
  }

  void count_events(const TestClient& member, Tick due_through) {
    result_.events_lost += member.events.lost();
    result_.wrong_events += member.events.wrong_through(due_through);
  }

  void join() {
    const LinkFaults faults{latency_, 0.4 * latency_, options_.loss, 0.02, 0.02};
    const ClientOptions options{
        .tick_rate = library_.tick_rate(), .libraries = {library_}, .timeout = never_times_out};
    const ClientId id = ++last_client_;
    const std::uint64_t seed = hash_combine(options_.seed, std::uint64_t{id} << 8);
    TestClient& member =
        members_
            .emplace(
                id,
                TestClient{id, or_refuse(Client::create(options)), {faults, seed}, {faults, ~seed}})
            .first->second;
    member.down.faults.bytes_per_tick = bytes_per_tick();
    member.down.faults.longest_wait = 0.2 * library_.tick_rate();
    member.client.on_event(
        [&member](Address address, const Event& event) { member.events.hear(address.id, event); });
    member.client.on_events_lost(
        [&member](Address address, std::uint64_t count) { member.events.skip(address.id, count); });
    member.epoch = 1e6 * random_.fraction();
    member.pace = 1 + max_drift * (2 * random_.fraction() - 1);
    or_refuse(entities_.server.connect(id));
    for (NetId entity = 0; entity < entities_.size(); ++entity) {
      set_in_range(member, entity, random_.chance(share_in_range));
    }
  }

  void set_in_range(TestClient& member, NetId id, bool is_in_range) {
    or_refuse(entities_.server.set_visible(member.id, id, is_in_range));
    if (is_in_range) {
      member.in_range.insert(id);
      return;
    }
    member.in_range.erase(id);
    for (Wait& wait : waits_) {
      wait.clients.erase(wait.id == id ? member.id : 0);
    }
  }

  void come_and_go() {
    for (const NetId id : entities_.choose(replacement_rate)) {
      entities_.replace(id);
      for (auto& [client, member] : members_) {
        set_in_range(member, id, false);
        set_in_range(member, id, random_.chance(share_in_range));
      }
    }
    std::vector<ClientId> leavers;
    for (auto& [client, member] : members_) {
      for (const NetId id : entities_.choose(range_rate)) {
        set_in_range(member, id, random_.chance(share_in_range));
      }
      if (random_.chance(reconnection_rate)) {
        leavers.push_back(client);
      }
    }
    for (const ClientId client : leavers) {
      entities_.server.disconnect(client);
      count_events(members_.at(client), 0);
      members_.erase(client);
      join();
    }
  }

  void give_command(NetId id) {
    const std::uint64_t before = or_refuse(entities_.server.checksum(id));
    entities_.give_command(id);
    if (or_refuse(entities_.server.checksum(id)) == before) {
      return;
    }
    Wait& wait = waits_.emplace_back(Wait{id, now()});
    for (const auto& [client, member] : members_) {
      if (member.in_range.contains(id) && member.client.contains(id)) {
        wait.clients.insert(client);
      }
    }
    result_.changes += wait.clients.size();
  }

  void run_tick(bool is_busy) {
    or_refuse(entities_.world.advance(now() + 1));
    if (is_busy) {
      come_and_go();
      for (const NetId id : entities_.choose(SimulatedEntities::usual_rate)) {
        give_command(id);
      }
      for (NetId id = 0; id < std::min(options_.steered, options_.entities); ++id) {
        entities_.steer(id);
      }
    }
    or_refuse(entities_.world.end_tick());
    const auto time = static_cast<double>(now());
    for (auto& [client, member] : members_) {
      for (const BadLink::Packet& packet : member.up.take(time)) {
        entities_.server.receive(client, packet);
      }
    }
    or_refuse(
        entities_.server.update(now(), [&](ClientId client, std::span<const std::byte> packet) {
          members_.at(client).down.send(packet, time);
        }));
    for (auto& entry : members_) {
      run_client(entry.second, time);
    }
    note_heals();
  }

  static void run_client(TestClient& member, double time) {
    for (const BadLink::Packet& packet : member.down.take(time)) {
      member.client.receive(packet);
    }
    const auto send = [&](std::span<const std::byte> packet) { member.up.send(packet, time); };
    or_refuse(member.client.update(to_fixed(member.epoch + member.pace * time), send));
  }

  void note_heals() {
    for (Wait& wait : waits_) {
      wait.states.insert(or_refuse(entities_.server.checksum(wait.id)));
      std::erase_if(wait.clients, [&](ClientId client) {
        const auto member = members_.find(client);
        const bool has_it =
            member != members_.end() &&
            wait.states.contains(member->second.client.checksum(wait.id).value_or(0));
        if (has_it) {
          heals_.push_back(now() - wait.since);
        }
        return has_it || member == members_.end();
      });
    }
    waits_.remove_if([](const Wait& wait) { return wait.clients.empty(); });
  }

  /// Each client is compared with the server at its own tick.
  void compare() {
    std::multimap<Tick, const TestClient*, std::greater<>> by_tick;
    for (const auto& [client, member] : members_) {
      by_tick.emplace(member.client.now(), &member);
    }
    for (const auto& [tick, member] : by_tick) {
      World& world = entities_.world;
      const bool is_near =
          (tick > world.now() ? world.advance(tick) : world.rewind(tick)).has_value();
      for (const Address address : member->client.entities()) {
        result_.mismatches += member->in_range.contains(address.id) ? 0U : 1U;
      }
      for (const NetId id : member->in_range) {
        result_.mismatches += is_near && agrees(member->client, id) ? 0U : 1U;
        ++result_.compared;
      }
    }
  }

  bool agrees(const Client& client, NetId id) {
    if (client.checksum(id).value_or(0) != or_refuse(entities_.server.checksum(id))) {
      return false;
    }
    or_refuse(client.sample(id, sample_));
    const std::uint64_t theirs = checksum_of_pose();
    or_refuse(entities_.world.sample(entities_.entity(id), sample_));
    return theirs == checksum_of_pose();
  }

  std::uint64_t checksum_of_pose() {
    or_refuse(poser_.pose(sample_, pose_));
    return pose_.checksum();
  }

  const Library& library_;
  const SimulationOptions& options_;

  /// In ticks.
  double latency_;
  Random random_;
  SimulatedEntities entities_;
  std::map<ClientId, TestClient> members_;
  ClientId last_client_ = 0;

  std::list<Wait> waits_;
  std::vector<Tick> heals_;
  SimulationResult result_;

  Sample sample_;
  Poser poser_{library_.rig()};
  ModelPose pose_{library_.rig()};
};

}  // namespace

SimulationResult simulate(const Library& library, const SimulationOptions& options) {
  return Simulation(library, options).run();
}

}  // namespace tactus::apps
