#include "tactus/playback/sync_test.hpp"

namespace tactus {

SyncTest::SyncTest(World& world, Tick depth, Game game)
    : world_(&world), depth_(depth), game_(std::move(game)) {}

Result<void> SyncTest::step() {
  if (depth_ < 1 || !game_.simulate) {
    return fail("a sync test needs a depth of at least 1, and a game to simulate");
  }
  const Tick newest = world_->now() + 1;
  if (Result<void> ran = run_tick(newest); !ran) {
    return ran;
  }
  world_->save(saved_.emplace_back());
  if (std::ssize(saved_) > depth_) {
    saved_.pop_front();
  }

  Tick tick = newest - std::ssize(saved_);
  Result<void> replayed = world_->rewind(tick);
  if (replayed && game_.rewind) {
    game_.rewind(tick);
  }
  for (const std::vector<std::byte>& expected : saved_) {
    replayed = replayed.and_then([&] { return replay(++tick, expected); });
  }
  if (!replayed) {
    saved_.clear();
  }
  return replayed;
}

Result<void> SyncTest::run_tick(Tick tick) {
  return world_->advance(tick).and_then([&] { return game_.simulate(tick); }).and_then([&] {
    return world_->end_tick();
  });
}

Result<void> SyncTest::replay(Tick tick, const std::vector<std::byte>& expected) {
  if (Result<void> ran = run_tick(tick); !ran) {
    return ran;
  }
  world_->save(replayed_);
  if (replayed_ == expected) {
    return {};
  }
  return world_->compare(expected).and_then([&](const std::optional<Difference>& difference) {
    return Result<void>(fail("the replay of tick " + std::to_string(tick) +
                             " differs: " + difference.value_or(Difference()).to_string()));
  });
}

}  // namespace tactus
