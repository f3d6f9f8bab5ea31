#include "tactus/playback/sync_test.hpp"

#include <deque>

#include "playback/world/world_data.hpp"

namespace tactus {
namespace detail {

struct SyncTestData {
  SyncTestData(World& tested, Tick ticks, SyncTest::Game played)
      : owner(track_owner(tested)), depth(ticks), game(std::move(played)) {}

  void stop_callbacks() { owner.reset(); }

  /// Ask again after any callback, which may have moved or destroyed it.
  [[nodiscard]] Result<World*> world() const {
    if (!owner || *owner == nullptr) {
      return fail("the sync test or its world has been destroyed");
    }
    return *owner;
  }

  /// Returns the World, at the end of the tick.
  [[nodiscard]] Result<World*> run_tick(Tick tick) const {
    const auto find_world = [&] { return world(); };
    return world()
        .and_then([&](World* found) { return found->advance(tick); })
        .and_then(find_world)
        .and_then([&](World* /*found*/) { return game.simulate(tick); })
        .and_then(find_world)
        .and_then([](World* found) { return found->end_tick(); })
        .and_then(find_world);
  }

  Result<void> replay(Tick tick, const Bytes& expected) {
    const Result<World*> ran = run_tick(tick);
    if (!ran) {
      return fail(ran.error());
    }
    (*ran)->save(replayed);
    if (replayed == expected) {
      return {};
    }
    return (*ran)->compare(expected).and_then([&](const std::optional<Difference>& difference) {
      return Result<void>(fail("the replay of tick " + std::to_string(tick) +
                               " differs: " + difference.value_or(Difference()).to_string()));
    });
  }

  /// Keeps the tick that has just ended, and runs all that are kept again.
  Result<void> roll_back(World& ended) {
    ended.save(saved.emplace_back());
    if (std::ssize(saved) > depth) {
      saved.pop_front();
    }
    Tick tick = ended.now() - std::ssize(saved);
    Result<void> outcome = ended.rewind(tick);
    if (outcome && game.rewind && world()) {
      game.rewind(tick);
    }
    for (const Bytes& expected : saved) {
      outcome = outcome.and_then([&] { return replay(++tick, expected); });
    }
    if (!outcome) {
      saved.clear();
    }
    return outcome;
  }

  Lifetime lifetime;
  std::shared_ptr<World* const> owner;
  Tick depth;
  SyncTest::Game game;

  /// As the most recent ticks first ended, oldest first.
  std::deque<Bytes> saved;
  Bytes replayed;
};

}  // namespace detail

SyncTest::SyncTest(World& world, Tick depth, Game game)
    : data_(std::make_unique<detail::SyncTestData>(world, depth, std::move(game))) {}

SyncTest::SyncTest(SyncTest&& other) noexcept = default;

SyncTest& SyncTest::operator=(SyncTest&& other) noexcept {
  replace_data(data_, std::move(other.data_));
  return *this;
}

SyncTest::~SyncTest() {
  replace_data(data_);
}

Result<void> SyncTest::step() {
  detail::SyncTestData& test = *data_;
  if (test.depth < 1 || !test.game.simulate) {
    return fail("a sync test needs a depth of at least 1, and a game to simulate");
  }
  if (test.lifetime.calls != 0) {
    return fail("a game cannot step its own sync test");
  }
  const detail::KeepAlive alive(test);
  return test.world()
      .and_then([&](const World* world) { return test.run_tick(world->now() + 1); })
      .and_then([&](World* world) { return test.roll_back(*world); });
}

}  // namespace tactus
