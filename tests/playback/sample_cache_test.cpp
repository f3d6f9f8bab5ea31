#include "playback/world/sample_cache.hpp"

// The short cuts for quiet ticks must give what the long way does, in any game.

#include <map>

#include "support/puppet.hpp"
#include "support/random.hpp"
#include "support/random_game.hpp"
#include "support/stage.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::test {
namespace {

using Properties =
    std::map<std::string_view, std::tuple<Value, PropertyValue::Origin, std::uint32_t>>;

void overwrite(Properties& properties, std::span<const PropertyValue> values) {
  for (const PropertyValue& value : values) {
    properties[value.name] = {value.value, value.origin, value.stamp};
  }
}

Properties properties_of(Sample& sample) {
  Properties properties;
  overwrite(properties, sample.properties());
  return properties;
}

/// Advances to the end of the entity's cruise, and returns how many of its ticks it covered.
int follow_cruise(World& world, Entity entity, const std::vector<Event>& events) {
  constexpr Tick max_ticks = 25;
  Sample sample;
  Sample cruised;
  const SampleCache cache = must(SampleCache::begin(world, entity, sample));
  const std::uint64_t checksum = must(world.checksum(entity));
  const auto events_before = std::ranges::count(events, entity, &Event::entity);
  const Tick start = world.now();
  for (Tick tick = start + 1; cache.covers(tick) && tick < start + max_ticks; ++tick) {
    cache.sample(tick, cruised);
    const Properties ahead = properties_of(cruised);

    must(world.advance(tick));
    must(world.sample(entity, sample));
    EXPECT_EQ(must(world.checksum(entity)), checksum);
    EXPECT_EQ(std::ranges::count(events, entity, &Event::entity), events_before);
    EXPECT_TRUE(ahead == properties_of(sample)) << tick;
  }
  return static_cast<int>(world.now() - start);
}

TEST(SampleCache, GivesWhatASampleWouldInEachTickThatItCovers) {
  const Library library = puppet_library(puppet_pack());
  int covered_ticks = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    World world = must(World::create());
    std::vector<Event> events;
    must(world.on_event([&](const Event& event) { events.push_back(event); }));
    for (std::uint64_t turn = 0; turn < 40; ++turn) {
      give_random_input(world, library, hash_combine(seed, turn));
      must(world.advance(world.now() + 1));
      for (const Entity entity : world.entities()) {
        covered_ticks += follow_cruise(world, entity, events);
      }
    }
  }
  EXPECT_GT(covered_ticks, 1000);
}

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
