// Hashes every byte that Tactus gives another machine: packs, packets, saved states and handovers.
// The committed checksums come from a 64-bit build.

#include <functional>
#include <iomanip>
#include <map>
#include <sstream>

#include "determinism/compare_checksums.hpp"
#include "support/modified_game.hpp"
#include "support/must.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/random_graph.hpp"
#include "support/stored.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::test {
namespace {

using Packet = std::span<const std::byte>;
using GiveInput = std::function<void(World&, std::span<const Entity>, std::uint64_t input)>;

/// One way of a link that loses and reorders packets.
class HashedLink {
 public:
  explicit HashedLink(std::uint64_t seed) : random_(seed) {}

  void send(Tick now, Packet packet) {
    hash_ = hash_bytes(packet, hash_);
    if (random_.below(8) != 0) {
      const Tick arrival = now + 1 + static_cast<Tick>(random_.below(4));
      in_flight_.emplace(arrival, std::vector(packet.begin(), packet.end()));
    }
  }

  void deliver(Tick now, const std::function<void(Packet)>& receive) {
    for (auto [next, end] = in_flight_.equal_range(now); next != end; ++next) {
      receive(next->second);
    }
    in_flight_.erase(now);
  }

  [[nodiscard]] std::uint64_t hash() const { return hash_; }

 private:
  Random random_;
  std::multimap<Tick, std::vector<std::byte>> in_flight_;
  std::uint64_t hash_ = 0;
};

void add_line(std::ostream& lines, const std::string& name, std::uint64_t checksum) {
  lines << name << ' ' << std::hex << std::setfill('0') << std::setw(16) << checksum << '\n';
}

/// A server's random game of three entities, and a client that predicts a controller of the first.
void add_game(std::ostream& lines, const std::string& name, const Library& library,
              const GiveInput& give_input) {
  const NetPolicy policy{.controllers = {{"own", Authority::predicted}}};
  World world = must(World::create());
  Server server =
      must(Server::create({.policy = policy, .libraries = {library}, .resync_interval = 20}));
  Client client = must(Client::create({.policy = policy, .libraries = {library}}));
  must(server.connect(1));
  std::vector<Entity> entities;
  for (NetId id = 0; id < 3; ++id) {
    entities.push_back(must(world.spawn(library)));
    must(server.track(id, world, entities.back()));
    must(server.set_visible(1, id, true));
  }
  server.on_request([](const Request& request) { return request.tick % 3 != 0; });
  must(server.set_owner(0, 1));

  HashedLink down(1);
  HashedLink up(2);
  std::uint64_t states = 0;
  std::vector<std::byte> saved;
  for (Tick tick = 1; tick <= 150; ++tick) {
    must(world.advance(tick));
    give_input(world, entities, static_cast<std::uint64_t>(tick));
    up.deliver(tick, [&](Packet packet) { server.receive(1, packet); });
    must(world.end_tick());
    must(server.update(tick, [&](ClientId /*to*/, Packet packet) { down.send(tick, packet); }));

    down.deliver(tick, [&](Packet packet) { client.receive(packet); });
    if (tick >= 30 && tick % 10 == 0) {
      must(client.apply(0, "own", Play{{tick % 20 == 0 ? "Walk" : "Idle"}}));
      world.save(saved);
      states = hash_bytes(must(server.export_entity(0)), hash_bytes(saved, states));
    }
    must(client.update(tick, [&](Packet packet) { up.send(tick, packet); }));
  }
  add_line(lines, name + "_server_packets", down.hash());
  add_line(lines, name + "_client_packets", up.hash());
  add_line(lines, name + "_states", states);
}

std::string run_bytes(const std::string& folder) {
  std::ostringstream lines;
  for (const char* name :
       {"determinism/mannequin-v1", "determinism/puppet-v1", "determinism/imp-v1",
        "compatibility/v1/crowd-bone", "compatibility/v1/crowd-vertex", "compatibility/v1/tiles",
        "compatibility/v2/card", "compatibility/v2/lamp", "compatibility/graphs/graph-2",
        "compatibility/modifiers/mannequin"}) {
    add_line(lines, name, hash_bytes(stored_pack(folder + "/../" + name + ".tactus").to_bytes()));
  }

  const Pack puppet = stored_pack(folder + "/puppet-v1.tactus");
  const Pack imp = stored_pack(folder + "/imp-v1.tactus");
  add_game(lines, "puppet", puppet_library(puppet), give_random_commands);
  add_game(lines, "imp", puppet_library(imp), give_random_commands);

  const Library graph = graph_library(puppet, 2);
  const GraphDriver driver(graph);
  add_game(lines, "graph", graph, [&](World& world, auto entities, std::uint64_t input) {
    if (input <= entities.size()) {
      must(world.apply(entities[static_cast<std::size_t>(input - 1)], "base", Play{{"graph"}}));
    }
    driver.drive(world, entities, input);
  });

  const Pack modified = with_every_modifier(stored_pack(folder + "/mannequin-v1.tactus"));
  add_line(lines, "modifiers_pack", hash_bytes(modified.to_bytes()));
  const Library aiming = must(Library::create({.packs = {{modified}}}));
  add_game(lines, "modifiers", aiming, [&](World& world, auto entities, std::uint64_t input) {
    give_modifier_input(world, aiming, entities, input);
  });
  return lines.str();
}

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) {
  return tactus::test::compare_checksums(argc, argv, "bytes-checksums.txt",
                                         tactus::test::run_bytes);
}
