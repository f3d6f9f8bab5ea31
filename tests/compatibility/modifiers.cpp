// A pack with modifiers, and a saved state with their inputs, placements and attachments.

#include "compatibility/fixtures.hpp"
#include "support/modified_game.hpp"
#include "support/stored.hpp"

namespace tactus::test {
namespace {

Library modified_library_in(const std::string& folder) {
  return must(Library::create({.packs = {{stored_pack(folder + "/mannequin.tactus")}}}));
}

Checksums future_of_modified(World& world, const Library& library) {
  HitScene scene(world);
  Poser poser(library.rig());
  std::uint64_t hash = 0;
  for (int step = 0; step < 4; ++step) {
    must(world.advance(world.now() + 3));
    hash =
        hash_combine(hash, checksum_of_modified(world, scene, poser, library.rig(), world.now()));
  }
  return {{"poses", hash}, {"state", world.checksum()}};
}

}  // namespace

Checksums record_modifiers(const std::string& folder) {
  const Pack mannequin = stored_pack(folder + "/../../determinism/mannequin-v1.tactus");
  store(folder + "/mannequin.tactus", with_every_modifier(mannequin).to_bytes());
  const Library library = modified_library_in(folder);
  World world = must(World::create());
  std::array<Entity, 5> entities;
  for (Entity& entity : entities) {
    entity = must(world.spawn(library));
  }
  for (Tick tick = 1; tick <= 60; ++tick) {
    must(world.advance(tick));
    give_modifier_input(world, library, entities, static_cast<std::uint64_t>(tick));
  }
  std::vector<std::byte> bytes;
  world.save(bytes);
  store(folder + "/world.state", bytes);
  return future_of_modified(world, library);
}

Checksums read_modifiers(const std::string& folder) {
  const Library library = modified_library_in(folder);
  World world = must(World::create());
  must(world.add_library(library));
  must(world.load(bytes_in(read_stored(folder + "/world.state"))));
  return future_of_modified(world, library);
}

}  // namespace tactus::test
