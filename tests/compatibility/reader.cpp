#include "compatibility/fixtures.hpp"
#include "support/stored.hpp"
#include "tactus/net/server.hpp"

namespace tactus::test {
namespace {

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

/// The first packet of release 0.1.0's client. A line of the trace is a tick, an end and hex
/// digits.
std::vector<std::byte> traced_hello(const std::string& file) {
  std::istringstream lines(read_stored(file));
  std::string tick;
  std::string to;
  std::string digits;
  while (to != "server" && lines >> tick >> to >> digits) {
  }
  std::vector<std::byte> bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    bytes.push_back(static_cast<std::byte>(std::stoi(digits.substr(at, 2), nullptr, 16)));
  }
  return bytes;
}

/// Packets are not stored, so all that an old client is promised is an answer.
void expect_a_refusal(const std::string& folder, const Library& library) {
  Server server = must(Server::create({.libraries = {library}}));
  must(server.connect(1));
  server.receive(1, traced_hello(folder + "/packets.txt"));
  must(server.update(1, [](ClientId /*to*/, std::span<const std::byte> /*packet*/) {}));
  if (server.status(1) != LinkStatus::refused) {
    throw std::runtime_error("a server does not refuse the traced client");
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
  const Library puppet = FixtureLibraries(folder).puppet;
  expect_a_refusal(folder, puppet);
  expect_the_recorded_future(folder, puppet);
  add_drawing_checksums(folder, checksums);
  return checksums;
}

}  // namespace tactus::test
