#include "cli/net/net_commands.hpp"

#include <iostream>

#include "common/format.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"
#include "tactus/math/text.hpp"
#include "tactus/net/client.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::apps {
namespace {

using Kind = Socket::SocketEvent::Kind;

Library load_library(const std::string& file) {
  const Pack pack = or_refuse(load_pack(file));
  return within(printable(file), [&] {
    if (pack.clips().empty()) {
      refuse("it has no clips to play");
    }
    return or_refuse(Library::create({.packs = {{pack}}}));
  });
}

/// Twice a second, a line that is the same on the server and on a client that is in step.
class PoseLog {
 public:
  PoseLog(const Library& library, bool json)
      : interval_(std::max(library.tick_rate() / 2, 1)),
        json_(json),
        poser_(library.rig()),
        pose_(library.rig()) {}

  /// `fill` is given an id and a Sample.
  template <typename Fill>
  void add(Tick tick, std::size_t entities, const Traffic& traffic, Fill fill) {
    if (tick % interval_ != 0 || std::exchange(last_, tick) == tick) {
      return;
    }
    std::uint64_t checksum = 0;
    for (NetId id = 0; id < entities; ++id) {
      const bool is_posed = fill(id, sample_) && poser_.pose(sample_, pose_);
      checksum = hash_combine(checksum, is_posed ? pose_.checksum() : 0);
    }
    if (json_) {
      std::cout << R"({"tick":)" << tick << R"(,"entities":)" << entities << R"(,"poses":")"
                << hex(checksum) << R"(","bytes_sent":)" << traffic.bytes_sent << "}\n";
    } else {
      std::cout << "tick " << tick << "  entities " << entities << "  poses " << hex(checksum)
                << "  bytes sent " << traffic.bytes_sent << '\n';
    }
    std::cout.flush();
  }

 private:
  Tick interval_;
  bool json_;
  std::optional<Tick> last_;
  Sample sample_;
  Poser poser_;
  ModelPose pose_;
};

class ServerLoop {
 public:
  ServerLoop(const Library& library, const ServeArguments& arguments)
      : entities_(library, arguments.entities, arguments.seed),
        socket_(Socket::Role::listen, arguments.endpoint),
        log_(library, arguments.json) {
    std::cerr << "Serving on " << Endpoint{arguments.endpoint.host, socket_.port()}.text() << '\n';
  }

  void poll() {
    const std::optional<Socket::SocketEvent> event = socket_.poll();
    if (!event) {
      return;
    }
    const ClientId client = event->peer;
    if (event->kind == Kind::packet) {
      entities_.server.receive(client, event->packet);
    } else if (event->kind == Kind::disconnected) {
      disconnect(client, "left");
    } else {
      std::cerr << "Client " << client << " has connected.\n";
      clients_.insert(client);
      or_refuse(entities_.server.connect(client));
      for (NetId id = 0; id < entities_.size(); ++id) {
        or_refuse(entities_.server.set_visible(client, id, true));
      }
    }
  }

  void run_tick(Tick tick) {
    Server& server = entities_.server;
    or_refuse(entities_.world.advance(tick));
    for (const NetId id : entities_.choose(SimulatedEntities::usual_rate)) {
      entities_.give_command(id);
    }
    or_refuse(entities_.world.end_tick());
    or_refuse(server.update(tick, [&](ClientId client, std::span<const std::byte> packet) {
      socket_.send(client, packet);
    }));
    for (const ClientId client : std::set(clients_)) {
      if (server.status(client) == LinkStatus::timed_out) {
        disconnect(client, "timed out");
      }
    }
    log_.add(tick, entities_.size(), server.traffic(), [&](NetId id, Sample& sample) {
      return entities_.world.sample(entities_.entity(id), sample);
    });
  }

 private:
  void disconnect(ClientId client, const char* why) {
    const bool was_refused = entities_.server.status(client) == LinkStatus::refused;
    std::cerr << "Client " << client << " has " << (was_refused ? "been refused" : why) << ".\n";
    clients_.erase(client);
    entities_.server.disconnect(client);
    socket_.drop(client);
  }

  SimulatedEntities entities_;
  Socket socket_;
  PoseLog log_;
  std::set<ClientId> clients_;
};

void run_client(const Library& library, const JoinArguments& arguments) {
  constexpr int timeout_seconds = 5;
  Client client =
      or_refuse(Client::create({.tick_rate = library.tick_rate(),
                                .libraries = {library},
                                .delay = arguments.delay,
                                .timeout = Tick{timeout_seconds} * library.tick_rate()}));
  Socket socket(Socket::Role::connect, arguments.endpoint);
  PoseLog log(library, arguments.json);
  const WallClock clock(library.tick_rate());
  ClientId server = 0;
  while (std::cout && (!arguments.ticks || clock.ticks() < static_cast<double>(*arguments.ticks))) {
    const std::optional<Socket::SocketEvent> event = socket.poll();
    if (event && event->kind == Kind::disconnected) {
      std::cerr << "The server has closed the connection.\n";
      break;
    }
    if (event && event->kind == Kind::packet) {
      client.receive(event->packet);
    }
    server = event ? event->peer : server;
    or_refuse(client.update(to_fixed(clock.ticks()), [&](std::span<const std::byte> packet) {
      socket.send(server, packet);
    }));
    if (client.status() == LinkStatus::connected) {
      log.add(client.now(), client.entities().size(), client.traffic(),
              [&](NetId id, Sample& sample) { return client.sample(id, sample); });
    }
  }
  if (client.status() != LinkStatus::connected) {
    refuse("no server has answered");
  }
}

}  // namespace

void run_simulate(const SimulateArguments& arguments) {
  const SimulationResult result = simulate(load_library(arguments.pack), arguments.options);
  const std::vector<std::vector<std::string>> rows{
      {"mismatches", std::to_string(result.mismatches)},
      {"bytes_per_change", decimal(result.bytes_per_change, 2)},
      {"heal_ticks_p99", std::to_string(result.heal_ticks_p99)},
      {"changes", std::to_string(result.changes)},
      {"compared", std::to_string(result.compared)},
      {"resyncs", std::to_string(result.resyncs)},
      {"bytes_per_second", decimal(result.bytes_per_second, 0)},
      {"events", std::to_string(result.events)},
      {"events_lost", std::to_string(result.events_lost)},
      {"wrong_events", std::to_string(result.wrong_events)}};
  Table table;
  std::string json;
  for (const std::vector<std::string>& row : rows) {
    table.add_row(row);
    json += (json.empty() ? "{\"" : ",\"") + row[0] + "\":" + row[1];
  }
  arguments.json ? std::cout << json << "}\n" : std::cout << table;
}

void run_serve(const ServeArguments& arguments) {
  const Library library = load_library(arguments.pack);
  ServerLoop server(library, arguments);
  const WallClock clock(library.tick_rate());
  for (Tick tick = 1; std::cout && tick <= arguments.ticks.value_or(tick); ++tick) {
    do {
      server.poll();
    } while (clock.ticks() < static_cast<double>(tick));
    server.run_tick(tick);
  }
}

void run_join(const JoinArguments& arguments) {
  const Library library = load_library(arguments.pack);
  within(printable(arguments.endpoint.text()), [&] { run_client(library, arguments); });
}

}  // namespace tactus::apps
