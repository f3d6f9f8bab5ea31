#include "graph_scene.hpp"

#include "common/stick.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::bench {
namespace {

constexpr std::size_t kept_ticks = 8;

JointMask upper_body_of(const Rig& rig) {
  JointMask mask(rig);
  mask.set_branch(rig.find_joint("spine").value_or(rig.joint_count() / 2), 1);
  return mask;
}

Graph graph_for(const Pack& pack) {
  Graph graph{.name = "fighter"};
  const auto clip = [&](const char* node, const char* name, LoopMode loop = LoopMode::loop) {
    const Clip* own = pack.find_clip(name);
    const Clip& chosen =
        own != nullptr ? *own : pack.clips()[graph.nodes.size() % pack.clips().size()];
    return graph.add(node, graph::Clip{std::string(chosen.name()), loop});
  };
  graph.add("move", graph::BlendSpace2D{"stick",
                                        {{clip("idle", "Idle"), {0, 0}},
                                         {clip("forwards", "Running_A"), {0, 1}},
                                         {clip("backwards", "Walking_Backwards"), {0, -1}},
                                         {clip("left", "Running_Strafe_Left"), {-1, 0}},
                                         {clip("right", "Running_Strafe_Right"), {1, 0}}}});
  graph.add({.name = "legs",
             .states = {{"ground", {}, {{"air", {{"airborne"}}}}, "move"},
                        {"air",
                         {},
                         {{"ground", {{"airborne", Condition::Test::equal}}}},
                         clip("jump", "Jump_Idle")}},
             .blend = 9});
  graph.add("attack", graph::OneShot{"legs", clip("chop", "1H_Melee_Attack_Chop", LoopMode::hold),
                                     6, 12, "upper body"});
  return graph;
}

}  // namespace

Fighter::Fighter(const Pack& pack)
    : upper_body(upper_body_of(pack.rig())),
      library(or_refuse(Library::create(
          {.packs = {{pack}},
           .masks = {{"upper body", upper_body}},
           .parameters = {{.name = "stick", .type = ParameterType::vector2}, {"airborne"}},
           .graphs = {graph_for(pack)}}))) {}

GraphScene::GraphScene(const Fighter& fighter, std::size_t count)
    : world(or_refuse(World::create())), sticks_(kept_ticks * count) {
  or_refuse(world.on_event([this](const Event& /*event*/) { ++event_count_; }));
  while (entities.size() < count) {
    entities.push_back(or_refuse(world.spawn(fighter.library)));
    or_refuse(world.apply(entities.back(), "base", Play{{"fighter"}}));
  }
}

std::span<Vec2> GraphScene::sticks_for(Tick tick) {
  return std::span(sticks_).subspan(static_cast<std::size_t>(tick) % kept_ticks * entities.size(),
                                    entities.size());
}

void GraphScene::read_sticks() {
  const Tick tick = world.now() + 1;
  const std::span<Vec2> sticks = sticks_for(tick);
  for (std::size_t index = 0; index < sticks.size(); ++index) {
    sticks[index] = {apps::stick_at(2 * index, tick), apps::stick_at(2 * index + 1, tick)};
  }
}

void GraphScene::run_tick() {
  or_refuse(world.advance(world.now() + 1));
  give_inputs();
  or_refuse(world.end_tick());
}

void GraphScene::give_inputs() {
  const Tick tick = world.now();
  const std::span<const Vec2> sticks = sticks_for(tick);

  for (std::size_t index = 0; index < entities.size(); ++index) {
    const Tick own_tick = tick + static_cast<Tick>(index * 37);
    or_refuse(world.set_parameter(entities[index], "stick", sticks[index]));
    if (own_tick % 120 == 0) {
      or_refuse(world.request(entities[index], "attack", "fire"));
    }
    if (own_tick % 300 == 0 || own_tick % 300 == 40) {
      or_refuse(world.set_parameter(entities[index], "airborne", own_tick % 300 == 0 ? 1 : 0));
    }
  }
}

void GraphScene::play(Tick ticks) {
  for (Tick tick = 0; tick < ticks; ++tick) {
    read_sticks();
    run_tick();
  }
}

void GraphScene::pass_clips(const Fighter& fighter, const Pack& pack, Peer& peer) const {
  Sample sample;
  std::vector<Layer> layers;
  for (std::size_t index = 0; index < entities.size(); ++index) {
    or_refuse(world.sample(entities[index], sample));
    layers.clear();
    for (const ShownClip& shown : sample.clips()) {
      const bool is_shot = shown.node == "chop";
      layers.push_back({pack.find_clip(shown.clip), shown.position, shown.share,
                        is_shot ? BlendMode::over : BlendMode::mix,
                        is_shot ? &fighter.upper_body : nullptr});
    }
    peer.set_layers(index, layers);
  }
}

}  // namespace tactus::bench
