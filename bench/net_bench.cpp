// What replication costs in bytes, and in the server's time. See docs/performance.md.

#include <deque>
#include <iostream>

#include "common/simulation.hpp"
#include "net/client/segment_receiver.hpp"
#include "net/server/packet_batch.hpp"
#include "report.hpp"
#include "rollback_scene.hpp"
#include "steering_bench.hpp"
#include "stopwatch.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/net/client.hpp"

namespace tactus::bench {
namespace {

Figures measure_idle(const Library& library) {
  constexpr Tick seconds = 60;
  constexpr Tick joining_ticks = 200;
  apps::SimulatedEntities entities(library, 1000, 1);
  Client client = or_refuse(Client::create({.libraries = {library}}));
  or_refuse(entities.server.connect(0));
  for (NetId id = 0; id < entities.size(); ++id) {
    or_refuse(entities.server.set_visible(0, id, true));
  }
  std::uint64_t down = 0;
  std::uint64_t up = 0;
  for (Tick tick = 1; tick <= joining_ticks + seconds * library.tick_rate(); ++tick) {
    or_refuse(entities.world.advance(tick));
    or_refuse(entities.server.update(tick, [&](ClientId /*id*/, std::span<const std::byte> packet) {
      client.receive(packet);
      down += tick > joining_ticks ? packet.size() : 0;
    }));
    or_refuse(client.update(tick, [&](std::span<const std::byte> packet) {
      entities.server.receive(0, packet);
      up += tick > joining_ticks ? packet.size() : 0;
    }));
  }
  if (client.entities().size() != entities.size()) {
    refuse("the idle client does not have every entity");
  }
  return {{"idle_bytes_per_second", static_cast<double>(down) / seconds},
          {"idle_upstream_bytes_per_second", static_cast<double>(up) / seconds}};
}

/// A server whose clients each see everything. They only acknowledge, 6 ticks later, since real
/// ones would take far longer than the server does.
class ServerScene {
 public:
  ServerScene(const Library& library, std::size_t entities, ClientId clients, std::size_t commands)
      : entities_(library, entities, 1), commands_(commands), receivers_(clients) {
    const detail::Handshake handshake =
        or_refuse(detail::handshake_of(library.tick_rate(), {}, {&library, 1}));
    for (ClientId client = 0; client < clients; ++client) {
      or_refuse(entities_.server.connect(client));
      speak(client, {.hello = handshake});
      for (NetId id = 0; id < entities_.size(); ++id) {
        or_refuse(entities_.server.set_visible(client, id, true));
      }
    }
    for (std::size_t tick = 0; tick < 120 + entities / 50; ++tick) {
      play();
      serve();
    }
  }

  /// The World's own tick, which is not replication's cost.
  void play() {
    take_packets();
    or_refuse(entities_.world.advance(entities_.world.now() + 1));
    for (const NetId id : entities_.choose(static_cast<double>(commands_) / entities_.size())) {
      entities_.give_command(id);
    }
    or_refuse(entities_.world.end_tick());
  }

  void serve() {
    constexpr std::size_t round_trip = 6;
    if (on_the_way_.size() == round_trip) {
      for (ClientId client = 0; client < receivers_.size(); ++client) {
        speak(client, {.acknowledgement = on_the_way_.front()[client]});
      }
      on_the_way_.pop_front();
    }
    or_refuse(entities_.server.update(
        entities_.world.now(),
        [&](ClientId client, std::span<const std::byte> packet) { sent_.add(client, packet); }));
  }

  [[nodiscard]] bool is_connected() const {
    return entities_.server.status(0) == LinkStatus::connected;
  }

 private:
  void take_packets() {
    sent_.for_each([&](ClientId client, std::span<const std::byte> packet) {
      detail::ServerHeader header;
      receivers_[client].receive(packet, header);
    });
    sent_.clear();
    auto& acknowledgements = on_the_way_.emplace_back();
    for (detail::SegmentReceiver& receiver : receivers_) {
      acknowledgements.push_back(receiver.acknowledgement());
      while (receiver.front() != nullptr) {
        receiver.pop();
      }
    }
  }

  void speak(ClientId client, const detail::ClientPacket& packet) {
    bits_.clear();
    write_packet(bits_, packet);
    entities_.server.receive(client, bits_.bytes());
  }

  apps::SimulatedEntities entities_;
  std::size_t commands_;
  std::vector<detail::SegmentReceiver> receivers_;
  detail::PacketBatch sent_;
  std::deque<std::vector<std::optional<detail::Acknowledgement>>> on_the_way_;
  detail::BitWriter bits_;
};

Figures measure_server(const Library& library) {
  constexpr ClientId clients = 100;
  ServerScene usual(library, 10'000, clients, 100);
  ServerScene calm(library, 10'000, clients, 10);
  ServerScene idle(library, 10'000, clients, 0);
  ServerScene small(library, 1000, clients, 10);
  const auto workload = [](const char* name, ServerScene& scene) {
    return Workload{name, [&scene] { scene.play(); }, [&scene] { scene.serve(); }};
  };
  const Stopwatch watch({workload("usual", usual), workload("calm", calm), workload("small", small),
                         workload("idle", idle)});
  if (!usual.is_connected() || !idle.is_connected()) {
    refuse("a client was dropped");
  }
  return {{"server_tick_us", watch.seconds("usual") * 1e6},
          {"server_tick_10_changes_us", watch.seconds("calm") * 1e6},
          {"server_tick_idle_us", watch.seconds("idle") * 1e6},
          {"server_tick_100_vs_10_changes", watch.ratio("usual", "calm")},
          {"server_tick_10000_vs_1000_entities", watch.ratio("calm", "small")}};
}

Figures measure_links(const Library& library) {
  const apps::SimulationResult clean = apps::simulate(library, {});
  const apps::SimulationResult lossy = apps::simulate(library, {.loss = 0.1});
  const apps::SimulationResult awful = apps::simulate(library, {.loss = 0.5});
  return {{"bytes_per_change", clean.bytes_per_change},
          {"heal_ticks_p99", clean.heal_ticks_p99},
          {"heal_ticks_p99_loss_10", lossy.heal_ticks_p99},
          {"heal_ticks_p99_loss_50", awful.heal_ticks_p99},
          {"mismatches", clean.mismatches + lossy.mismatches + awful.mismatches},
          {"wrong_events", clean.wrong_events + lossy.wrong_events + awful.wrong_events}};
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
  using namespace tactus::bench;
  try {
    const tactus::Library soldier = make_soldier();
    Figures figures;
    for (const auto measure : {measure_links, measure_idle, measure_server}) {
      std::ranges::copy(measure(soldier), std::back_inserter(figures));
    }
    std::ranges::copy(measure_steering(), std::back_inserter(figures));
    print_figures(figures, argc == 2 && std::string_view(argv[1]) == "--json");
  } catch (const std::exception& error) {
    std::cerr << "tactus-bench-net: " << error.what() << '\n';
    return 1;
  }
}
