#pragma once

#include <cstddef>
#include <cstdint>

#include "common/simulated_entities.hpp"

namespace tactus::apps {

struct SimulationOptions {
  std::size_t entities = 500;
  std::size_t clients = 4;
  Tick ticks = 1800;
  double loss = 0;

  /// Each way. Jitter adds up to 40% more.
  double latency_ms = 50;
  std::uint64_t seed = 1;

  /// How many of the entities have two inputs set on every tick.
  std::size_t steered = 0;

  /// To each client, which has a queue of 200 ms. Zero for no limit.
  double bandwidth_kbit = 0;
};

struct SimulationResult {
  /// Client entities whose state or pose is not the server's at the end, or that should not be
  /// there.
  std::size_t mismatches = 0;

  /// Of all that clients should have at the end.
  std::size_t compared = 0;

  /// Commands that changed an entity, times the clients that had it.
  std::size_t changes = 0;

  /// All that the server sent while commands were being given, but for join snapshots.
  double bytes_per_change = 0;
  Tick heal_ticks_p99 = 0;
  std::uint64_t resyncs = 0;

  /// All that the server sent to a client in that time.
  double bytes_per_second = 0;

  /// The game events that the server fired in that time, times the clients that had them in range.
  std::size_t events = 0;

  /// Those that a client was told it had lost.
  std::size_t events_lost = 0;

  /// Those that it missed without being told, had twice or out of order, or that never happened.
  std::size_t wrong_events = 0;
};

/// Runs the real server and clients over bad links, with random commands, joins and leaves. Then it
/// lets them settle, with the links as bad as ever. It throws an InputError if it cannot.
SimulationResult simulate(const Library& library, const SimulationOptions& options);

}  // namespace tactus::apps
