#pragma once

#include <optional>
#include <string>

#include "cli/net/socket.hpp"
#include "common/simulation.hpp"

namespace tactus::apps {

struct SimulateArguments {
  std::string pack;
  SimulationOptions options;
  bool json = false;
};

struct PeerArguments {
  std::string pack;
  Endpoint endpoint;

  /// How long to run, or else until it is interrupted.
  std::optional<Tick> ticks;
  bool json = false;
};

struct ServeArguments : PeerArguments {
  std::size_t entities = 100;
  std::uint64_t seed = 1;
};

struct JoinArguments : PeerArguments {
  std::optional<Tick> delay;
};

void run_simulate(const SimulateArguments& arguments);
void run_serve(const ServeArguments& arguments);
void run_join(const JoinArguments& arguments);

}  // namespace tactus::apps
