#include "compatibility/fixtures.hpp"
#include "support/stored.hpp"
#include "tactus/net/server.hpp"

namespace tactus::test {
namespace {

World played_world(const Library& library, decltype(give_random_input)* give_input) {
  World world = must(World::create({.seed = 5}));
  for (Tick tick = 1; tick <= 400; ++tick) {
    must(world.advance(tick));
    give_input(world, library, tick);
  }
  must(world.end_tick());
  return world;
}

void record_game(const std::string& folder, const Library& library,
                 decltype(give_random_input)* give_input, Checksums& checksums) {
  const std::string name(library.name());
  std::vector<std::byte> bytes;
  World world = played_world(library, give_input);
  world.save(bytes);
  store(folder + '/' + name + "-world.state", bytes);
  checksums[name + "_world"] = checksum_of_future(world, library);

  world = played_world(library, give_input);
  const Entity entity = world.entities().at(0);
  Server server = must(Server::create({.libraries = {library}}));
  must(server.track(0, world, entity));
  must(world.save(entity, bytes));
  store(folder + '/' + name + "-entity.state", bytes);
  store(folder + '/' + name + "-handover.state", must(server.export_entity(0)));
  checksums[name + "_entity"] = checksum_of_future(world, library, entity);
  checksums[name + "_handover"] = checksums[name + "_entity"];
}

}  // namespace

void store(const std::string& file, std::span<const std::byte> bytes) {
  std::ofstream(file, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

Checksums record_states(const std::string& folder) {
  const FixtureLibraries libraries(folder);
  Checksums checksums;
  record_game(folder, libraries.puppet, give_random_input, checksums);
  record_game(folder, libraries.imp, give_molang_input, checksums);
  return checksums;
}

}  // namespace tactus::test
