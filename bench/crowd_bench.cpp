// The half of "scripts/bench crowd" that needs no engine: baking, culling and updating.

#include <bit>
#include <chrono>
#include <cmath>
#include <iostream>
#include <numbers>
#include <numeric>
#include <random>

#include <benchmark/benchmark.h>

#include "report.hpp"
#include "stopwatch.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/bake/crowd.hpp"
#include "tactus/crowd/crowd.hpp"
#include "tactus/import/import.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::bench {
namespace {

using CrowdFigures = std::vector<std::pair<std::string, double>>;

constexpr std::size_t member_count = 1'000'000;

/// In sizes of the model. That is one member to a square of that side.
constexpr float field_radius = 500;

/// From the file to the pack's bytes.
Pack time_bake(const char* file, CrowdMode mode, const std::string& name, CrowdFigures& figures) {
  const auto start = std::chrono::steady_clock::now();
  const source::Model model = or_refuse(import_model(file)).model;
  Pack pack = or_refuse(bake_crowd(model, or_refuse(bake(model)).pack, {.mode = mode})).pack;
  benchmark::DoNotOptimize(pack.to_bytes());
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  const CrowdModel baked = or_refuse(CrowdModel::read(pack));
  figures.emplace_back(name + "_bake_seconds", taken.count());
  figures.emplace_back(name + "_texture_bytes", baked.frames.words().size_bytes());
  figures.emplace_back(name + "_error_mm", baked.worst_error_mm());
  return pack;
}

/// A game's camera, 75 degrees high and 16:9, that walks and turns 30 degrees a second.
CrowdView view_in_frame(int frame, float size) {
  const float heading = static_cast<float>(frame) * std::numbers::pi_v<float> / 360;
  const Float3 eye{0.05F * size * static_cast<float>(frame), size, 0};
  const auto plane = [&](float yaw, float pitch, float distance) {
    const Float3 normal{std::cos(pitch) * std::sin(heading + yaw), std::sin(pitch),
                        std::cos(pitch) * std::cos(heading + yaw)};
    return Float4{normal[0], normal[1], normal[2],
                  -normal[0] * eye[0] - normal[1] * eye[1] - normal[2] * eye[2] - distance};
  };
  constexpr float side = 2.509F;
  constexpr float top = 2.225F;
  return {.planes = {plane(std::numbers::pi_v<float>, 0, 0), plane(0, 0, 4 * field_radius * size),
                     plane(side, 0, 0), plane(-side, 0, 0), plane(0, top, 0), plane(0, -top, 0)},
          .eye = eye,
          .shadow_reach = 5 * size};
}

/// As fast as the machine can, with the widest instructions that the culling has.
#if defined(__x86_64__)
[[gnu::target_clones("avx2", "default")]]
#endif
std::uint32_t
read_all(const std::vector<std::uint32_t>& words) {
  std::array<std::uint32_t, 32> sums{};
  for (std::size_t first = 0; first + sums.size() <= words.size(); first += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) {
      sums[lane] += words[first + lane];
    }
  }
  return std::accumulate(sums.begin(), sums.end(), 0U);
}

void time_culling(const Pack& pack, CrowdFigures& figures) {
  const Library library = or_refuse(Library::create({.packs = {{pack}}}));
  World world = or_refuse(World::create({.history = 0}));
  Crowd crowd = or_refuse(Crowd::create(pack));
  const float size = crowd.model().size;

  // Neighbours in memory are far apart, which is the hardest order.
  std::mt19937 random(1);
  std::uniform_real_distribution<float> place(-field_radius * size, field_radius * size);
  std::vector<std::uint32_t> positions;
  for (std::size_t index = 0; index < member_count; ++index) {
    const Entity entity = or_refuse(world.spawn(library));
    const Float3 origin{place(random), 0, place(random)};
    or_refuse(crowd.place(entity, {{{1, 0, 0, origin[0]}, {0, 1, 0, 0}, {0, 0, 1, origin[2]}}}));
    const Clip& clip = pack.clips()[index % pack.clips().size()];
    or_refuse(world.apply(entity, "base", Play{{clip.name(), LoopMode::loop}}));
    for (const float coordinate : origin) {
      positions.push_back(std::bit_cast<std::uint32_t>(coordinate));
    }
  }
  or_refuse(world.advance(2));
  int frame = 0;
  const auto update = [&] { or_refuse(crowd.update(world, view_in_frame(frame, size))); };
  const auto tick = [&] {
    or_refuse(world.advance(world.now() + 1));
    update();
  };
  update();
  const Stopwatch stopwatch(
      {{"read", [] {}, [&] { benchmark::DoNotOptimize(read_all(positions)); }},
       {"cull", [&] { frame = (frame + 1) % 720; }, update},
       {"still", [] {}, tick}});
  std::size_t drawn = 0;
  for (const CrowdBatch& batch : crowd.drawing().batches) {
    drawn += batch.count;
  }
  figures.emplace_back("cull_vs_read", stopwatch.ratio("cull", "read"));
  figures.emplace_back("cull_million_ms", 1e3 * stopwatch.seconds("cull"));
  figures.emplace_back("read_million_ms", 1e3 * stopwatch.seconds("read"));
  figures.emplace_back("cull_million_drawn", drawn);
  figures.emplace_back("still_million_ms", 1e3 * stopwatch.seconds("still"));
}

}  // namespace
}  // namespace tactus::bench

int main(int count, char** arguments) {
  using namespace tactus;
  if (count != 2) {
    std::cerr << "Usage: tactus-bench-crowd MODEL\n";
    return 2;
  }
  const Result<void> done = catch_input_error([&] {
    bench::CrowdFigures figures;
    bench::time_bake(arguments[1], CrowdMode::vertex, "vertex", figures);
    const Pack pack = bench::time_bake(arguments[1], CrowdMode::bone, "bone", figures);
    if (pack.clips().empty()) {
      refuse(arguments[1], ": it has no animations");
    }
    bench::time_culling(pack, figures);
    bench::print_figures(figures, true);
  });
  if (!done) {
    std::cerr << done.error().message << '\n';
  }
  return done ? 0 : 1;
}
