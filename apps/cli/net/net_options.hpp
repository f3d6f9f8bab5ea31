#pragma once

#include "cli/net/net_commands.hpp"
#include "cli/options.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::apps {

inline constexpr const char* simulate_notes = R"(
The real server and clients run over links that lose, repeat and reorder packets.
Each tick, 1% of the entities get a random command. Entities are replaced and go
in and out of range, and clients leave and join. A steered entity also has a
rate and a weight set on every tick.

  mismatches        client entities whose state or pose is wrong at the end
  bytes_per_change  what the server sends for a change to one client, without
                    the snapshots of entities that come into range
  heal_ticks_p99    the ticks that 99% of the changes take to show on a client
  bytes_per_second  all that the server sends to one client
  events            game events that clients should get
  events_lost       those that a client is told it fell too far behind to get
  wrong_events      those missed silently, repeated, out of order or never fired

Example:
  tactus simulate knight.tactus --entities 500 --loss 0.1 --latency 50 --json
  tactus simulate knight.tactus --entities 100 --steered 100 --bandwidth 128)";

inline constexpr const char* peer_notes = R"(
The server gives its entities random commands. Twice a second both ends print a
checksum of every pose, which is the same for the same tick so long as the delay
covers the latency. Nothing is encrypted, and anyone who reaches the port can join.

Example, in two terminals:
  tactus serve knight.tactus
  tactus join knight.tactus)";

inline void add_seed(CLI::App& command, std::uint64_t& seed) {
  add_count(command, "--seed", seed, "The same seed gives the same commands", 0, 0x1p64)
      ->capture_default_str();
}

inline CLI::App* add_simulate(CLI::App& app, SimulateArguments& arguments) {
  CLI::App* command = add_pack_command(app, "simulate", "Replicate over a bad link, and measure it",
                                       arguments.pack, arguments.json);
  SimulationOptions& options = arguments.options;
  add_count(*command, "--entities", options.entities, "On the server", 1, 50'000)
      ->capture_default_str();
  add_count(*command, "--clients", options.clients, "At any one time", 1, 1000)
      ->capture_default_str();
  add_count(*command, "--ticks", options.ticks, "Of commands", 0, 1e7)->capture_default_str();
  add_value(*command, "--loss", "P", options.loss, "The share of packets that are lost")
      ->check(between(0, 0.9))
      ->capture_default_str();
  add_value(*command, "--latency", "MS", options.latency_ms, "Each way")
      ->check(between(0, 2000))
      ->capture_default_str();
  add_count(*command, "--steered", options.steered, "How many of the entities", 0, 50'000)
      ->capture_default_str();
  add_value(*command, "--bandwidth", "KBIT", options.bandwidth_kbit,
            "A second, to each client; no limit unless given")
      ->check(between(16, 1e7));
  add_seed(*command, options.seed);
  return command->footer(simulate_notes);
}

inline CLI::App* add_peer_command(CLI::App& app, const char* name, const char* summary,
                                  const char* host_help, PeerArguments& arguments) {
  CLI::App* command = add_pack_command(app, name, summary, arguments.pack, arguments.json);
  add_value(*command, "--host", "ADDRESS", arguments.endpoint.host, host_help)
      ->capture_default_str();
  add_count(*command, "--port", arguments.endpoint.port, "UDP; a server takes any free one for 0",
            0, 65'535)
      ->capture_default_str();
  add_count(*command, "--ticks", arguments.ticks, "Stop after this long", 1,
            limits::ticks_per_clip);
  return command->footer(peer_notes);
}

inline CLI::App* add_serve(CLI::App& app, ServeArguments& arguments) {
  CLI::App* command = add_peer_command(app, "serve", "Run a server over ENet",
                                       "To listen on; 0.0.0.0 lets other machines in", arguments);
  add_count(*command, "--entities", arguments.entities, "To replicate", 1, 50'000)
      ->capture_default_str();
  add_seed(*command, arguments.seed);
  return command;
}

inline CLI::App* add_join(CLI::App& app, JoinArguments& arguments) {
  CLI::App* command =
      add_peer_command(app, "join", "Follow a server over ENet", "Of the server", arguments);
  add_count(*command, "--delay", arguments.delay, "Ticks to run behind it; measured unless given",
            0, 200);
  return command;
}

}  // namespace tactus::apps
