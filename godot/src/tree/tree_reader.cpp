#include "tree/tree_reader.hpp"

#include "tree/node_reader.hpp"

namespace tactus::godot {
namespace {

/// AnimationMixer's ANIMATION_CALLBACK_MODE_DISCRETE_FORCE_CONTINUOUS.
constexpr std::int64_t force_continuous = 2;

/// A scene holds whatever values were last tried in the editor, and those change no bake.
std::optional<std::uint64_t> hash_without_values(const Pack& pack, CharacterDefinition character) {
  for (Parameter& parameter : character.parameters) {
    parameter.initial = 0;
    parameter.initial_vector.reset();
  }
  for (Graph& graph : character.graphs) {
    for (Graph::Node& node : graph.nodes) {
      if (auto* transition = std::get_if<graph::GodotTransition>(&node.kind)) {
        transition->initial.clear();
        transition->waits_for_request = false;
      }
    }
  }
  const Result<Pack> whole = with_character(pack, character);
  return whole ? std::optional(whole->simulation_hash()) : std::nullopt;
}

}  // namespace

gd::AnimationMixer animations_of(const gd::AnimationMixer& source) {
  const auto tree = source.as<gd::AnimationTree>();
  const auto player =
      tree ? tree.get_node_or_null(tree.get("anim_player").as<gd::NodePath>()) : gd::Node();
  return player.as<gd::AnimationPlayer>() ? player.as<gd::AnimationMixer>() : source;
}

ReadSource read_tree(const gd::AnimationTree& tree, const ReadOptions& options) {
  const auto root = tree.get("tree_root").as<gd::Resource>();
  if (!root) {
    refuse(describe_node(tree), " has no tree_root");
  }
  // The graph takes root motion in the tree's way, from curves that are as they were keyed.
  ReadOptions of_clips = options;
  of_clips.is_root_motion_local = true;
  ReadSource source = read_source(animations_of(tree), of_clips);

  Graph graph{
      .name = std::string(tree_graph),
      .rules = tree.is_deterministic() ? Graph::Rules::godot : Graph::Rules::godot_normalized,
      .is_root_motion_local = options.is_root_motion_local,
      .blends_discrete_tracks =
          tree.get("callback_mode_discrete").as<std::int64_t>() == force_continuous};
  for (const auto& [property, numbers] : source.base_values) {
    graph.base_values.push_back({property, numbers});
  }
  source.tree = NodeReader(tree, source, std::move(graph)).run(root);
  return source;
}

bool has_same_tree(const Pack& pack, const CharacterDefinition& character) {
  const Result<CharacterDefinition> baked = character_of(pack);
  return baked && hash_without_values(pack, *baked) == hash_without_values(pack, character);
}

}  // namespace tactus::godot
