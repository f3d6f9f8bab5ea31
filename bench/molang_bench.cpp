// Our half of "scripts/bench molang". molang_peers.mjs calls it between its own turns.

#include <ctime>
#include <iostream>

#include "report.hpp"
#include "stopwatch.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/import/import.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/playback/world.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::bench {
namespace {

/// As molang_peers.mjs has them: the time goes round in 1,024 steps of 1/64 s.
constexpr int time_steps = 1024;
constexpr std::int64_t time_step = Fixed::raw_one / 64;

void time_expression(const std::string& expression) {
  constexpr int laps = 4000;
  molang::Memory memory(or_refuse(molang::Program::compile({&expression, 1})));
  or_refuse(memory.set("query.speed", Fixed::ratio(3, 4)));
  const std::size_t time = or_refuse(memory.program().find("query.anim_time")).value();
  detail::Wide sum = 0;
  const std::clock_t start = std::clock();
  for (int count = 0; count < laps * time_steps; ++count) {
    memory.set(time, Fixed::from_raw(count % time_steps * time_step));
    sum += memory.evaluate(0).raw();
  }
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  std::cout << R"({"rate": )" << laps * time_steps / seconds << R"(, "mean": )"
            << molang::Number::from_raw(sum / laps / time_steps).to_string() << "}\n";
}

/// Each entity plays all that the model's entity file animates, with every query at 1.
void time_poses(const std::filesystem::path& model) {
  constexpr int entity_count = 500;
  const Pack pack = or_refuse(bake(or_refuse(import_models({&model, 1})).model)).pack;
  if (pack.molang() == nullptr || pack.clips().empty()) {
    refuse(model, " is not a Bedrock model with clips");
  }
  const Library library = or_refuse(Library::create({.packs = {{pack}}}));
  const Clip& clip = pack.entity_clip() != nullptr ? *pack.entity_clip() : pack.clips().front();
  World world = or_refuse(World::create());
  std::vector<Entity> entities;
  for (int index = 0; index < entity_count; ++index) {
    or_refuse(world.advance(index));
    const Entity entity = entities.emplace_back(or_refuse(world.spawn(library)));
    for (const molang::Name& name : pack.molang()->names()) {
      if (name.text.starts_with("query.") && !name.text.ends_with(']')) {
        or_refuse(world.set_variable(entity, name.text, 1));
      }
    }
    or_refuse(world.apply(entity, "base", Play{{clip.name(), LoopMode::loop}}));
  }
  Sample sample;
  Poser poser(pack.rig());
  ModelPose pose(pack.rig());
  const auto tick = [&] { or_refuse(world.advance(world.now() + 1)); };
  const auto pose_all = [&] {
    for (const Entity entity : entities) {
      or_refuse(world.sample(entity, sample));
      or_refuse(poser.pose(sample, pose));
    }
  };
  const Stopwatch times({{"pose", tick, pose_all}, {"tick", [] {}, tick}});
  print_figures({{"joints", static_cast<double>(pack.rig().joint_count())},
                 {"poses_per_second", entity_count / times.seconds("pose")},
                 {"entity_ticks_per_second", entity_count / times.seconds("tick")}},
                true);
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 2 || (words[0] != "expression" && words[0] != "model")) {
    std::cerr << "Usage: tactus-bench-molang expression TEXT, or tactus-bench-molang model PATH\n";
    return 2;
  }
  try {
    words[0] == "model" ? tactus::bench::time_poses(words[1])
                        : tactus::bench::time_expression(words[1]);
  } catch (const std::exception& error) {
    std::cerr << "tactus-bench-molang: " << error.what() << '\n';
    return 1;
  }
  return 0;
}
