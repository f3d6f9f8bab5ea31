// Times history and rollback beside a memcpy of 256 bytes an entity. See docs/performance.md.

#include <cstring>
#include <iostream>

#include <benchmark/benchmark.h>

#include "battle.hpp"
#include "report.hpp"
#include "source/refusal.hpp"
#include "stopwatch.hpp"
#include "tactus/pose/hit_shapes.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::bench {
namespace {

using detail::or_refuse;
using Figures = std::vector<std::pair<std::string, double>>;

constexpr std::size_t entity_count = 10'000;
constexpr std::size_t bytes_per_entity = 256;
constexpr Tick history = 64;
constexpr Tick rollback_ticks = 8;

void nothing() {}

/// With a history that never ends, so that nothing is forgotten to make room.
double idle_bytes_per_tick(const Library& soldier) {
  constexpr int ticks = 1000;
  Battle idle(soldier, entity_count, 0, 1'000'000);
  const std::size_t before = idle.world().history_bytes();
  for (int tick = 0; tick < ticks; ++tick) {
    idle.run_tick();
  }
  return static_cast<double>(idle.world().history_bytes() - before) / ticks;
}

double events_per_tick(Battle& battle) {
  constexpr int ticks = 100;
  const std::size_t before = battle.event_count();
  for (int tick = 0; tick < ticks; ++tick) {
    battle.run_tick();
  }
  return static_cast<double>(battle.event_count() - before) / ticks;
}

void check_replay(Battle& battle) {
  const std::uint64_t before = battle.world().checksum();
  battle.roll_back_and_replay(rollback_ticks);
  if (battle.world().checksum() != before) {
    detail::refuse("a replay ended in another state");
  }
}

Figures measure_rollback(const Library& soldier) {
  Battle idle(soldier, entity_count, 0, history);
  Battle busy(soldier, entity_count, entity_count / 100, history);
  Battle rolling(soldier, entity_count, entity_count / 100, history);
  Battle large(soldier, 10 * entity_count, entity_count / 10, history);
  check_replay(rolling);

  const std::vector<std::byte> states(entity_count * bytes_per_entity, std::byte{1});
  std::vector<std::byte> copy(states.size());
  std::vector<std::byte> snapshot;
  const auto copy_states = [&] {
    std::memcpy(copy.data(), states.data(), states.size());
    benchmark::ClobberMemory();
  };
  const Stopwatch watch({
      {"idle tick", nothing, [&] { idle.run_tick(); }},
      {"tick", nothing, [&] { busy.run_tick(); }},
      {"memcpy", nothing, copy_states},
      {"rollback", [&] { rolling.run_tick(); },
       [&] { rolling.roll_back_and_replay(rollback_ticks); }},
      {"large rollback", [&] { large.run_tick(); },
       [&] { large.roll_back_and_replay(rollback_ticks); }},
      {"checksum", [&] { busy.run_tick(); },
       [&] { benchmark::DoNotOptimize(busy.world().checksum()); }},
      {"snapshot", nothing, [&] { busy.world().save(snapshot); }},
  });
  return {
      {"save_vs_memcpy", watch.extra_ratio("tick", "idle tick", "memcpy")},
      {"rollback8_vs_memcpy", watch.ratio("rollback", "memcpy")},
      {"idle_bytes_per_tick", idle_bytes_per_tick(soldier)},
      {"time_per_entity_100000_vs_10000", watch.ratio("large rollback", "rollback") / 10},
      {"tick_vs_memcpy", watch.ratio("tick", "memcpy")},
      {"checksum_vs_memcpy", watch.ratio("checksum", "memcpy")},
      {"snapshot_vs_memcpy", watch.ratio("snapshot", "memcpy")},
      {"snapshot_bytes_per_entity", static_cast<double>(snapshot.size()) / entity_count},
      {"history_bytes_per_tick", static_cast<double>(busy.world().history_bytes()) / history},
      {"events_per_tick", events_per_tick(busy)},
      {"memcpy_microseconds", watch.seconds("memcpy") * 1e6},
  };
}

/// A head and a torso six ticks ago, beside posing the whole character then.
Figures measure_hit_tests(const Library& soldier) {
  Battle battle(soldier, 1000, 10, history);
  const std::array shapes{
      HitShape{"head", Sphere{{}, Fixed::ratio(12, 100)}},
      HitShape{"spine", Capsule{{}, {0, Fixed::ratio(4, 10), 0}, Fixed::ratio(2, 10)}}};
  HitShapes hit_shapes = or_refuse(HitShapes::create(soldier, shapes));
  Poser poser(soldier.rig());
  ModelPose pose(soldier.rig());
  Sample sample;
  const auto for_each_sample = [&](auto use) {
    return [&battle, &sample, use] {
      for (const Entity entity : battle.entities()) {
        or_refuse(battle.world().sample_at(entity, battle.world().now() - 6, sample));
        use();
      }
    };
  };
  const Stopwatch watch({
      {"sample", nothing, for_each_sample(nothing)},
      {"pose", nothing, for_each_sample([&] { or_refuse(poser.pose(sample, pose)); })},
      {"hit test", nothing, for_each_sample([&] {
         or_refuse(hit_shapes.place(sample));
         benchmark::DoNotOptimize(hit_shapes.raycast({{0, Fixed::ratio(13, 10), -5}, {0, 0, 1}}));
       })},
  });
  const double to_nanoseconds = 1e9 / static_cast<double>(battle.entities().size());
  return {{"past_sample_nanoseconds", watch.seconds("sample") * to_nanoseconds},
          {"past_pose_nanoseconds", watch.seconds("pose") * to_nanoseconds},
          {"past_hit_test_nanoseconds", watch.seconds("hit test") * to_nanoseconds}};
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
  using namespace tactus::bench;
  const bool json = argc == 2 && std::string_view(argv[1]) == "--json";
  if (argc > (json ? 2 : 1)) {
    std::cerr << "Usage: scripts/bench rollback [--json]\n";
    return 2;
  }
  try {
    const tactus::Library soldier = make_soldier();
    Figures figures = measure_rollback(soldier);
    std::ranges::copy(measure_hit_tests(soldier), std::back_inserter(figures));
    print_figures(figures, json);
  } catch (const std::exception& error) {
    std::cerr << "tactus-bench-rollback: " << error.what() << '\n';
    return 1;
  }
}
