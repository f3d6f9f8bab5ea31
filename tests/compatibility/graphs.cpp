// Packs with a character, and the saved states of their graphs.

#include "compatibility/fixtures.hpp"
#include "support/random_graph.hpp"
#include "support/stored.hpp"

namespace tactus::test {
namespace {

/// Between them, these have every kind of node. The last is for a Bedrock model.
constexpr std::array<std::uint64_t, 7> graph_seeds{0, 1, 2, 3, 5, 6, 8};

std::string name_for(std::uint64_t seed) {
  return "graph-" + std::to_string(seed);
}

Library library_in(const std::string& file) {
  return must(Library::create({.packs = {{stored_pack(file + ".tactus")}}}));
}

}  // namespace

Checksums record_graphs(const std::string& folder) {
  const Pack puppet = stored_pack(folder + "/../../determinism/puppet-v1.tactus");
  const Pack imp = stored_pack(folder + "/../../determinism/imp-v1.tactus");
  Checksums checksums;
  for (const std::uint64_t seed : graph_seeds) {
    const std::string file = folder + '/' + name_for(seed);
    const CharacterDefinition character = random_character(seed, static_cast<GraphStyle>(seed % 3));
    const Pack pack = seed == graph_seeds.back() ? with_bedrock_graph(imp, seed)
                                                 : must(with_character(puppet, character));
    store(file + ".tactus", pack.to_bytes());
    const Library library = library_in(file);
    const GraphDriver driver(library);
    World world = must(World::create());
    std::array<Entity, 6> entities;
    for (Entity& entity : entities) {
      entity = must(world.spawn(library));
      must(world.apply(entity, "base", Play{{"graph"}}));
    }
    for (Tick tick = 1; tick <= 170; ++tick) {
      must(world.advance(tick));
      driver.drive(world, entities, static_cast<std::uint64_t>(tick));
    }
    std::vector<std::byte> bytes;
    world.save(bytes);
    store(file + ".state", bytes);
    checksums[name_for(seed)] = checksum_of_future(world, library);
  }
  return checksums;
}

Checksums read_graphs(const std::string& folder) {
  Checksums checksums;
  for (const std::uint64_t seed : graph_seeds) {
    const std::string file = folder + '/' + name_for(seed);
    const Library library = library_in(file);
    World world = must(World::create());
    must(world.add_library(library));
    must(world.load(bytes_in(read_stored(file + ".state"))));
    checksums[name_for(seed)] = checksum_of_future(world, library);
  }
  return checksums;
}

}  // namespace tactus::test
