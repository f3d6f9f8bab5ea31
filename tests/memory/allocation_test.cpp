#include <gtest/gtest.h>

#include "memory/counted_heap.hpp"
#include "support/random_game.hpp"
#include "support/random_graph.hpp"
#include "support/stored.hpp"
#include "support/wild_pack.hpp"

namespace tactus::test {
namespace {

TEST(Allocation, PosingNeedsNone) {
  const Pack pack = make_wild_pack(1);
  const std::size_t at_start = heap.allocations;
  Poser poser(pack.rig());
  LocalPose local(pack.rig());
  ModelPose model(pack.rig());
  const JointMask mask(pack.rig(), 1);
  const Skin skin{"", {{0}}};
  ASSERT_GT(heap.allocations, at_start) << "allocations are not being counted";

  const Clip* clip = pack.clips().data();
  const std::array layers{Layer{clip}, Layer{clip, 1}, Layer{clip, 2, 1, BlendMode::over, &mask},
                          Layer{clip, 3, 1, BlendMode::add, &mask, &local}};
  const std::array characters{Character{layers, &model}};
  std::array<Matrix3x4<float>, 1> palette{};
  const std::size_t before = heap.allocations;
  const bool posed = poser.blend(layers, local) && poser.to_model(local, model) &&
                     poser.pose(layers, model) && poser.pose(characters) &&
                     poser.skinning_matrices(model, skin, palette);
  EXPECT_EQ(heap.allocations, before);
  EXPECT_TRUE(posed);
}

TEST(Allocation, MolangNeedsNone) {
  const std::string text = "loop(3, {t.a = t.a + math.random(0, 9);}); v.b = math.pow(t.a, 0.5);";
  molang::Memory memory(must(molang::Program::compile({&text, 1})));
  const std::size_t before = heap.allocations;
  memory.evaluate(0);
  EXPECT_EQ(heap.allocations, before);
  EXPECT_TRUE(memory.get("v.b"));
}

void expect_a_warm_game_to_need_none(const char* pack, decltype(give_random_input)* give_input) {
  const Library library = puppet_library(stored_pack(pack));
  Observer observer(library);
  World world = must(World::create({.history = 16}));
  must(world.add_library(library));
  must(world.on_event([&](const Event& event) {
    if (event.occasion <= Occasion::replay) {
      react_to(world, event);
    }
  }));
  std::vector<std::byte> start;
  std::vector<std::byte> saved;
  world.save(start);

  const auto allocations_in_a_game = [&] {
    const std::size_t before = heap.allocations;
    must(world.load(start));
    for (std::uint64_t step = 1; step <= 1000; ++step) {
      must(world.advance(world.now() + 1));
      give_input(world, library, step);
      observer.observe(world, world.now());
      static_cast<void>(world.checksum());
      if (step % 20 == 0) {
        must(world.rewind(world.now() - 8));
        world.save(saved);
        must(world.load(saved));
      }
    }
    return heap.allocations - before;
  };
  EXPECT_GT(allocations_in_a_game(), 0);

  // Controllers change places, so it takes some games for each list to meet its longest.
  std::size_t count = 1;
  for (int game = 0; game < 8 && count != 0; ++game) {
    count = allocations_in_a_game();
  }
  EXPECT_EQ(count, 0);
}

TEST(Allocation, PlaybackAndRollbackNeedNoneOnceWarm) {
  expect_a_warm_game_to_need_none(TESTS_FOLDER "/determinism/puppet-v1.tactus", give_random_input);
}

TEST(Allocation, GraphsNeedNoneOnceWarm) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Library library =
        graph_library(stored_pack(TESTS_FOLDER "/determinism/puppet-v1.tactus"), seed);
    const GraphDriver driver(library);
    Observer observer(library);
    World world = must(World::create({.history = 16}));
    const Entity entity = must(world.spawn(library));
    must(world.apply(entity, "base", Play{{"graph"}}));
    std::vector<std::byte> start;
    world.save(start);
    std::size_t count = 1;
    for (int game = 0; game < 8 && count != 0; ++game) {
      const std::size_t before = heap.allocations;
      must(world.load(start));
      for (std::uint64_t step = 1; step <= 300; ++step) {
        must(step % 20 == 0 ? world.rewind(world.now() - 8) : world.advance(world.now() + 1));
        driver.drive(world, {&entity, 1}, step);
        observer.observe(world, world.now() + Fixed::ratio(1, 2));
      }
      count = heap.allocations - before;
    }
    EXPECT_EQ(count, 0) << seed;
  }
}

TEST(Allocation, ABedrockEntityNeedsNoneOnceWarm) {
  expect_a_warm_game_to_need_none(TESTS_FOLDER "/determinism/imp-v1.tactus", give_molang_input);
}

}  // namespace
}  // namespace tactus::test
