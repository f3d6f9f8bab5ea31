#include "compatibility/fixtures.hpp"
#include "net/wire/packets.hpp"
#include "support/stored.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::test {
namespace {

/// The trace has rounds of commands. Each ends in a pause, so that the client's clock does not
/// matter.
constexpr Tick ticks_in_a_round = 100;
constexpr std::uint32_t traced_entities = 4;

void read_game(const std::string& folder, const Library& library, Checksums& checksums) {
  const std::string name(library.name());
  const auto stored = [&](const char* kind) { return read_stored(folder + '/' + name + kind); };
  World world = must(World::create());
  must(world.add_library(library));
  must(world.load(bytes_in(stored("-world.state"))));
  const Tick saved_at = world.now();
  checksums[name + "_world"] = checksum_of_future(world, library);

  world = must(World::create({.start = saved_at}));
  const Entity entity = must(world.spawn(library));
  must(world.load(entity, bytes_in(stored("-entity.state"))));
  checksums[name + "_entity"] = checksum_of_future(world, library, entity);

  world = must(World::create({.start = saved_at}));
  must(world.add_library(library));
  Server server = must(Server::create({.libraries = {library}}));
  const auto slots = must(server.import_entity(0, world, bytes_in(stored("-handover.state"))));
  checksums[name + "_handover"] = checksum_of_future(world, library, slots.at(0).second);
}

struct TracedPacket {
  std::string to;
  std::vector<std::byte> bytes;
};

std::multimap<Tick, TracedPacket> read_trace(const std::string& file) {
  std::multimap<Tick, TracedPacket> trace;
  std::istringstream lines(read_stored(file));
  Tick tick = 0;
  std::string to;
  std::string digits;
  while (lines >> tick >> to >> digits) {
    TracedPacket& packet = trace.emplace(tick, TracedPacket{to})->second;
    for (std::size_t at = 0; at < digits.size(); at += 2) {
      packet.bytes.push_back(static_cast<std::byte>(std::stoi(digits.substr(at, 2), nullptr, 16)));
    }
  }
  return trace;
}

/// It admits the traced client, unless the rules have changed since.
void expect_a_server_to_answer(const std::multimap<Tick, TracedPacket>& trace,
                               const Library& library) {
  const auto is_upstream = [](const auto& entry) { return entry.second.to == "server"; };
  Server server = must(Server::create({.libraries = {library}}));
  must(server.connect(1));
  const auto& hello = std::find_if(trace.begin(), trace.end(), is_upstream)->second.bytes;
  server.receive(1, hello);
  must(server.update(1, [](ClientId /*to*/, std::span<const std::byte> /*packet*/) {}));
  detail::Handshake handshake = detail::read_client_packet(hello).value().hello.value();
  const bool has_our_rules = std::exchange(handshake.rules, rules_version) == rules_version;
  if (handshake != must(detail::handshake_of(library.tick_rate(), {}, {&library, 1})) ||
      server.status(1) != (has_our_rules ? LinkStatus::connected : LinkStatus::refused)) {
    throw std::runtime_error("a server does not understand the traced client");
  }
}

void read_packets(const std::string& folder, const Library& library, Checksums& checksums) {
  const auto trace = read_trace(folder + "/packets.txt");
  expect_a_server_to_answer(trace, library);
  Client client = must(Client::create({.libraries = {library}}));
  Sample sample;
  for (Tick tick = 1; tick <= 3 * ticks_in_a_round; ++tick) {
    for (auto [entry, end] = trace.equal_range(tick); entry != end; ++entry) {
      if (entry->second.to == "client") {
        client.receive(entry->second.bytes);
      }
    }
    must(client.update(tick, [](std::span<const std::byte> /*packet*/) {}));
    for (NetId id = 0; tick % ticks_in_a_round == 0 && id < traced_entities; ++id) {
      must(client.sample_exact(id, sample));
      std::uint64_t& hash = checksums["packets_" + std::to_string(tick)];
      hash = hash_combine(hash, must(client.checksum(id)));
      hash = hash_combine(hash, checksum_of_pose(library, sample));
    }
  }
}

}  // namespace

Checksums read_states(const std::string& folder) {
  const FixtureLibraries libraries(folder);
  Checksums checksums;
  read_game(folder, libraries.puppet, checksums);
  read_game(folder, libraries.imp, checksums);
  return checksums;
}

Checksums read_version_1(const std::string& folder) {
  Checksums checksums = read_states(folder);
  read_packets(folder, FixtureLibraries(folder).puppet, checksums);
  add_drawing_checksums(folder, checksums);
  return checksums;
}

}  // namespace tactus::test
