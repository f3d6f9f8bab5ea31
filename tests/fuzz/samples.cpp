#include "fuzz/samples.hpp"

#include "support/must.hpp"
#include "support/random_game.hpp"
#include "tactus/io/file.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::fuzz {

Pack committed_pack(const std::string& name) {
  return test::must(load_pack(TESTS_FOLDER "/determinism/" + name + "-v1.tactus"));
}

const std::array<Library, 2>& sample_libraries() {
  static const std::array libraries{test::puppet_library(committed_pack("puppet")),
                                    test::puppet_library(committed_pack("imp"))};
  return libraries;
}

void give_sample_input(World& world, const Library& library, Entity entity) {
  if (world.now() == 0 && library.find_clip("animate") != nullptr) {
    test::must(world.apply(entity, "mind", Play{{"animate"}}));
  }
  test::must(world.set_variable(entity, "query.speed", world.now() / 8 % 3));
  test::give_random_commands(world, {&entity, 1}, hash_combine(world.now(), entity.index));
}

}  // namespace tactus::fuzz
