#include "graph/scene.hpp"

#include <algorithm>

#include "bedrock/models.hpp"
#include "support/puppet.hpp"
#include "support/random_graph.hpp"

namespace tactus::test {
namespace {

source::Clip ramp(source::Clip clip, double ticks, double first, double distance = 0) {
  clip.properties = {track_of("x", {{0, first}, {ticks, first + ticks}})};
  if (distance != 0) {
    clip.root_motion.position =
        track_of("", {{0, source::Vector{}}, {ticks, source::Vector{0, 0, distance}}});
  }
  return clip;
}

const Pack& ramps() {
  static const Pack pack = [] {
    source::Clip jab = clip_with_keys("jab", 12, {{6, "hit"}});
    jab.loop = LoopMode::once;
    jab.events.insert(jab.events.begin(), {seconds(3), "arm", {}, false, "disarm", true});
    return pack_of({ramp(clip_with_keys("walk", 40, {{10, "step"}, {30, "step"}}), 40, 100, 1),
                    ramp(clip_with_keys("run", 20, {{2, "step"}, {14, "step"}}), 20, 200, 2),
                    ramp(clip_with_keys("idle", 60), 60, 300), ramp(jab, 12, 400)});
  }();
  return pack;
}

}  // namespace

LibraryDefinition definition_for(Graph graph) {
  graph.name = "graph";
  return {.packs = {{ramps()}},
          .parameters = {{"a"},
                         {"b"},
                         {.name = "stick", .type = ParameterType::vector2},
                         {"strike", 0, true}},
          .graphs = {graph}};
}

GraphScene::GraphScene(const Graph& graph, const WorldOptions& options)
    : TestScene(must(Library::create(definition_for(graph))), options) {
  apply(Play{{"graph"}});
}

void GraphScene::set(std::string_view parameter, double value) {
  must(world.set_parameter(entity, parameter, to_fixed(value)));
}

void GraphScene::request(std::string_view node, std::string_view choice) {
  must(world.request(entity, node, choice));
}

Names GraphScene::run(Tick ticks) {
  Names fired = advance(world.now() + ticks);
  std::erase_if(fired, [](const std::string& event) { return event.starts_with("loop@"); });
  return fired;
}

double GraphScene::position_of(std::string_view clip) {
  const std::span<const ShownClip> clips = sample().clips();
  const auto found = std::ranges::find(clips, clip, &ShownClip::clip);
  return found != clips.end() ? to_double(found->position) : -1;
}

std::string GraphScene::state_of(std::string_view node) {
  return std::string(sample().node(node).value().state);
}

Library random_graph_library(std::uint64_t seed) {
  return seed % 5 == 4 ? bedrock_graph_library(make_imp(), seed)
                       : graph_library(puppet_pack(), seed);
}

Graph graph_of(Graph::Kind kind) {
  Graph graph;
  graph.add("top", std::move(kind));
  return graph;
}

}  // namespace tactus::test
