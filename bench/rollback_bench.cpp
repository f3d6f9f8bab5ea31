// Times history and rollback beside a memcpy of 256 bytes an entity. See docs/performance.md.

#include <cstring>
#include <iostream>

#include <benchmark/benchmark.h>

#include "report.hpp"
#include "rollback_scene.hpp"
#include "stopwatch.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/pose/hit_shapes.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::bench {
namespace {

using Figures = std::vector<std::pair<std::string, double>>;

constexpr std::size_t army = 10'000;
constexpr std::size_t bytes_per_entity = 256;
constexpr Tick kept_ticks = 64;
constexpr Tick rollback_ticks = 8;

/// Once round the history, by when the memcpy has reached its full speed too.
constexpr int warm_up = 80;
constexpr int large_warm_up = 3;

void nothing() {}

/// The baseline.
struct Copy {
  explicit Copy(std::size_t entities)
      : from(entities * bytes_per_entity, std::byte{1}), to(from.size()) {}

  void operator()() {
    std::memcpy(to.data(), from.data(), from.size());
    benchmark::ClobberMemory();
  }

  std::vector<std::byte> from;
  std::vector<std::byte> to;
};

/// With a history that never ends, so that nothing is forgotten to make room.
double idle_bytes_per_tick(const Library& soldier) {
  constexpr int ticks = 1000;
  RollbackScene idle(soldier, army, 0, 1'000'000);
  const std::size_t before = idle.world().history_bytes();
  for (int tick = 0; tick < ticks; ++tick) {
    idle.run_tick();
  }
  return static_cast<double>(idle.world().history_bytes() - before) / ticks;
}

double events_per_tick(RollbackScene& scene) {
  constexpr int ticks = 100;
  const std::size_t before = scene.event_count();
  for (int tick = 0; tick < ticks; ++tick) {
    scene.run_tick();
  }
  return static_cast<double>(scene.event_count() - before) / ticks;
}

void check_replay(RollbackScene& scene) {
  const std::uint64_t before = scene.world().checksum();
  scene.roll_back_and_replay(rollback_ticks);
  if (scene.world().checksum() != before) {
    refuse("a replay ended in another state");
  }
}

Figures measure_rollback(const Library& soldier) {
  RollbackScene busy(soldier, army, army / 100, kept_ticks);
  RollbackScene rolling(soldier, army, army / 100, kept_ticks);
  RollbackScene large(soldier, 10 * army, army / 10, kept_ticks);
  RollbackScene travelling(make_soldier({.root_motion = true}), army, army / 100, kept_ticks);
  check_replay(rolling);

  Copy copy(army);
  Copy large_copy(10 * army);
  std::vector<std::byte> snapshot;
  const auto tick_of = [](RollbackScene& scene) { return [&] { scene.run_tick(); }; };
  const auto rollback_of = [](RollbackScene& scene) {
    return [&] { scene.roll_back_and_replay(rollback_ticks); };
  };
  const Stopwatch watch({
      {"tick", nothing, tick_of(busy), warm_up},
      {"checksum", tick_of(busy), [&] { benchmark::DoNotOptimize(busy.world().checksum()); }},
      {"snapshot", tick_of(busy), [&] { busy.world().save(snapshot); }},
      {"memcpy", nothing, std::ref(copy), warm_up},
      {"rollback", tick_of(rolling), rollback_of(rolling), warm_up},
      {"travelling rollback", tick_of(travelling), rollback_of(travelling), large_warm_up},
      {"large rollback", tick_of(large), rollback_of(large), large_warm_up},
      {"large memcpy", nothing, std::ref(large_copy), large_warm_up},
  });
  return {
      {"rollback8_vs_memcpy", watch.ratio("rollback", "memcpy")},
      {"idle_bytes_per_tick", idle_bytes_per_tick(make_soldier({.footstep_sounds = false}))},
      {"idle_bytes_per_tick_with_sounds", idle_bytes_per_tick(soldier)},
      {"rollback8_vs_memcpy_100000", watch.ratio("large rollback", "large memcpy")},
      {"time_per_entity_100000_vs_10000", watch.ratio("large rollback", "rollback") / 10},
      {"rollback8_vs_memcpy_with_root_motion", watch.ratio("travelling rollback", "memcpy")},
      {"tick_vs_memcpy", watch.ratio("tick", "memcpy")},
      {"checksum_vs_memcpy", watch.ratio("checksum", "memcpy")},
      {"snapshot_vs_memcpy", watch.ratio("snapshot", "memcpy")},
      {"snapshot_bytes_per_entity", static_cast<double>(snapshot.size()) / army},
      {"history_bytes_per_tick", static_cast<double>(busy.world().history_bytes()) / kept_ticks},
      {"events_per_tick", events_per_tick(busy)},
      {"memcpy_microseconds", watch.seconds("memcpy") * 1e6},
  };
}

/// A head and a torso six ticks ago, beside posing the whole character then.
Figures measure_hit_tests(const Library& soldier) {
  RollbackScene scene(soldier, 1000, 10, kept_ticks);
  const std::array shapes{
      HitShape{"head", Sphere{{}, Fixed::ratio(12, 100)}},
      HitShape{"spine", Capsule{{}, {0, Fixed::ratio(4, 10), 0}, Fixed::ratio(2, 10)}}};
  HitShapes hit_shapes = or_refuse(HitShapes::create(soldier, shapes));
  Poser poser(soldier.rig());
  ModelPose pose(soldier.rig());
  Sample sample;
  const auto for_each_sample = [&](auto use) {
    return [&scene, &sample, use] {
      for (const Entity entity : scene.entities()) {
        or_refuse(scene.world().sample_at(entity, scene.world().now() - 6, sample));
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
  const double to_nanoseconds = 1e9 / static_cast<double>(scene.entities().size());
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
