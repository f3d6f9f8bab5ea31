#include "fuzz/samples.hpp"

#include "support/modified_game.hpp"
#include "support/must.hpp"
#include "support/random_game.hpp"
#include "support/random_graph.hpp"
#include "tactus/io/file.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::fuzz {

Pack committed_pack(const std::string& name) {
  return test::must(load_pack(TESTS_FOLDER "/determinism/" + name + "-v1.tactus"));
}

const std::array<Library, 5>& sample_libraries() {
  static const std::array libraries{
      test::puppet_library(committed_pack("puppet")), test::puppet_library(committed_pack("imp")),
      test::graph_library(committed_pack("puppet"), 0),
      test::graph_library(committed_pack("puppet"), 2),
      test::must(
          Library::create({.packs = {{test::with_every_modifier(committed_pack("mannequin"))}}}))};
  return libraries;
}

void give_sample_input(World& world, const Library& library, Entity entity) {
  if (!library.modifier_inputs().empty()) {
    test::give_modifier_input(world, library, world.entities(),
                              hash_combine(world.now(), entity.index));
    return;
  }
  if (!library.graph_names().empty()) {
    test::must(world.now() == 0 ? world.apply(entity, "base", Play{{"graph"}}) : Result<void>());
    test::GraphDriver(library).drive(world, {&entity, 1}, hash_combine(world.now(), entity.index));
    return;
  }
  if (world.now() == 0 && library.find_clip("animate") != nullptr) {
    test::must(world.apply(entity, "mind", Play{{"animate"}}));
  }
  test::must(world.set_variable(entity, "query.speed", world.now() / 8 % 3));
  test::give_random_commands(world, {&entity, 1}, hash_combine(world.now(), entity.index));
}

}  // namespace tactus::fuzz
