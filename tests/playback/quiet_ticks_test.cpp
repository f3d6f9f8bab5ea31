// The short cuts for quiet ticks must give what the long way does, in any game.

#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/test_scene.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::test {
namespace {

TEST(NextBusyTick, ComesNoLaterThanAnyEventOrCancellation) {
  const Library library = puppet_library(puppet_pack());
  Tick skipped = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    World world = must(World::create());
    int events = 0;
    must(world.on_event([&](const Event& /*event*/) { ++events; }));
    for (std::uint64_t turn = 0; turn < 100; ++turn) {
      give_random_input(world, library, hash_combine(seed, turn));
      if (random.below(5) == 0) {
        must(world.rewind(std::max(world.oldest(), world.now() - 4)));
      }
      const Tick quiet_ticks = std::min<Tick>(world.next_busy_tick() - 1 - world.now(), 50);
      const int before = events;
      must(world.advance(world.now() + quiet_ticks));
      ASSERT_EQ(events, before);
      must(world.advance(world.now() + 1));
      skipped += quiet_ticks;
    }
  }
  EXPECT_GT(skipped, 1000);
}

TEST(WorkingSet, FollowsTheEntitysStateAndIsEmptyWithNoEntity) {
  TestScene scene(library_of({clip_with_keys("walk", 20)}));
  const auto bytes_for = [&](Entity entity) {
    std::size_t sum = 0;
    for (const std::span<const std::byte> memory : scene.world.working_set(entity)) {
      sum += memory.size();
    }
    return sum;
  };
  const std::size_t at_rest = bytes_for(scene.entity);
  scene.apply(Play{{.clip = "walk"}});
  EXPECT_GT(at_rest, 0);
  EXPECT_GT(bytes_for(scene.entity), at_rest);
  EXPECT_EQ(bytes_for({scene.entity.index + 1, 1}), 0);
}

TEST(SavedState, IsNeverStaleWhateverWasSavedOrLoadedBefore) {
  const Library library = puppet_library(puppet_pack());
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    World world = must(World::create());
    must(world.add_library(library));
    std::vector<std::pair<std::vector<std::byte>, std::uint64_t>> saves;
    for (std::uint64_t turn = 0; turn < 300; ++turn) {
      const std::uint64_t choice = random.below(8);
      if (choice < 2) {
        give_random_input(world, library, hash_combine(seed, turn));
      } else if (choice < 5) {
        must(world.advance(world.now() + 1));
      } else if (choice < 7 || saves.empty()) {
        auto& [bytes, checksum] = saves.emplace_back();
        world.save(bytes);
        checksum = world.checksum();
        ASSERT_FALSE(must(world.compare(bytes))) << "seed " << seed << ", turn " << turn;
      } else {
        const std::size_t back = random.below(std::min<std::size_t>(saves.size(), 4));
        const auto& [bytes, checksum] = saves[saves.size() - 1 - back];
        must(world.load(bytes));
        ASSERT_EQ(world.checksum(), checksum) << "seed " << seed << ", turn " << turn;
      }
    }
  }
}

}  // namespace
}  // namespace tactus::test
