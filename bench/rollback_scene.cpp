#include "rollback_scene.hpp"

#include <array>

#include "sample/mannequin.hpp"
#include "tactus/bake/bake.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::bench {
namespace {

constexpr std::array<std::string_view, 3> gaits{"Idle", "Walk", "Run"};

void add_events(source::Clip& clip, const SceneOptions& options) {
  const double seconds = clip.tracks.front().times.back();
  if (clip.name == "Walk" || clip.name == "Run") {
    clip.events = {{0.2 * seconds, "left foot", {}, options.footstep_sounds},
                   {0.7 * seconds, "right foot", {}, options.footstep_sounds}};
    if (options.root_motion) {
      clip.root_motion.position.keys = {{0, source::Vector{}},
                                        {seconds, source::Vector{0, 0, 1.5}}};
    }
  } else if (clip.name == "Wave") {
    clip.events = {{.time = 0.5 * seconds, .name = "signal", .arguments = {std::int64_t{1}}}};
  } else if (clip.name == "Backflip") {
    clip.events = {{.time = 0.3 * seconds, .name = "arm", .undo = "disarm", .undo_on_stop = true},
                   {.time = 0.6 * seconds, .name = "disarm", .undo = "arm"}};
  }
}

}  // namespace

Library make_soldier(const SceneOptions& options) {
  source::Model model = apps::make_mannequin();
  for (source::Clip& clip : model.clips) {
    add_events(clip, options);
  }
  const Pack pack = or_refuse(bake(model)).pack;
  JointMask upper_body(pack.rig());
  upper_body.set_branch(*pack.rig().find_joint("spine"), 1);
  return or_refuse(Library::create({.packs = {{pack}},
                                    .masks = {{"upper body", upper_body}},
                                    .next = {{"Backflip", {"Wave"}}}}));
}

RollbackScene::RollbackScene(const Library& soldier, std::size_t entity_count,
                             std::size_t commands_per_tick, Tick history)
    : world_(or_refuse(World::create({.history = history}))),
      commands_per_tick_(commands_per_tick) {
  or_refuse(world_.on_event([this](const Event& /*event*/) { ++event_count_; }));
  for (std::size_t index = 0; index < entity_count; ++index) {
    const Entity entity = entities_.emplace_back(or_refuse(world_.spawn(soldier)));
    const Fixed offset = hash_combine(0, index) % 1000;
    or_refuse(world_.apply(entity, "legs", Configure{.transition = 8}));
    or_refuse(world_.apply(entity, "legs", Play{{.clip = gaits[index % 3], .offset = offset}}));
    or_refuse(world_.apply(entity, "arms", Configure{.mask = "upper body", .transition = 5}));
    or_refuse(world_.apply(entity, "arms", Play{{.clip = "Wave", .offset = offset}}));
  }
  while (world_.now() < 300) {
    run_tick();
  }
}

void RollbackScene::run_tick() {
  const Tick tick = world_.now() + 1;
  or_refuse(world_.advance(tick));
  for (std::size_t index = 0; index < commands_per_tick_; ++index) {
    give_command(hash_combine(static_cast<std::uint64_t>(tick), index));
  }
  or_refuse(world_.end_tick());
}

void RollbackScene::roll_back_and_replay(Tick ticks) {
  or_refuse(world_.rewind(world_.now() - ticks));
  for (Tick tick = 0; tick < ticks; ++tick) {
    run_tick();
  }
}

void RollbackScene::give_command(std::uint64_t random) {
  const Entity entity = entities_[(random >> 32) * entities_.size() >> 32];
  const std::uint64_t choice = random >> 8 & 0xFFFF;
  if (random % 4 == 0) {
    or_refuse(world_.apply(entity, "arms", Play{{.clip = "Backflip", .loop = LoopMode::once}}));
  } else if (random % 4 == 1) {
    or_refuse(world_.apply(entity, "legs",
                           SetRate{Fixed::ratio(75 + static_cast<int>(choice % 50), 100)}));
  } else {
    or_refuse(world_.apply(entity, "legs", Play{{gaits[choice % 3]}}));
  }
}

}  // namespace tactus::bench
