#include "debug/state_comparison.hpp"

#include "errors.hpp"

namespace tactus::godot {

std::optional<Difference> compare_saved_entities(const Library& library, Tick tick,
                                                 std::span<const std::byte> own,
                                                 std::span<const std::byte> peers) {
  World world = or_refuse(World::create({.tick_rate = library.tick_rate(), .start = tick}));
  const Entity entity = or_refuse(world.spawn(library));
  or_refuse(world.load(entity, peers));
  std::vector<std::byte> saved;
  world.save(saved);
  or_refuse(world.load(entity, own));
  return or_refuse(world.compare(saved));
}

}  // namespace tactus::godot
