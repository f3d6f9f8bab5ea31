#include "playback/graph/compile/graph_compiler.hpp"

#include "playback/blend/plan.hpp"

namespace tactus::detail {
namespace {

/// How one of a node's inputs joins the others.
struct InputRole {
  bool is_inside_mask = false;
  bool is_added = false;
};

InputRole role_of(const GraphNode& node, std::size_t input) {
  const Overloaded role{
      [](const graph::Blend& /*blend*/) {
        return InputRole{true, false};
      },
      [](const graph::Add& /*add*/) {
        return InputRole{true, true};
      },
      [](const graph::Subtract& /*subtract*/) {
        return InputRole{true, true};
      },
      [](const graph::OneShot& shot) {
        return InputRole{true, shot.adds};
      },
      [](const graph::GodotOneShot& shot) {
        return InputRole{true, shot.adds};
      },
      [](const auto& /*other*/) { return InputRole(); },
  };
  return input != 0 ? std::visit(role, node.kind) : InputRole();
}

graph::Sync sync_of(const Graph::Kind& kind) {
  const auto read = [](const auto& node) {
    if constexpr (requires { node.sync; }) {
      return node.sync;
    } else {
      return graph::Sync::none;
    }
  };
  return std::visit(read, kind);
}

/// Tells each node what those above it do to it.
void pass_roles_down(GraphData& graph) {
  for (const GraphNode& node : graph.nodes) {
    for (std::size_t input = 0; input < node.inputs.size(); ++input) {
      if (node.inputs[input] == none) {
        continue;
      }
      const InputRole role = role_of(node, input);
      ClipNode& below = graph.nodes[node.inputs[input]].clip;
      below.masks = node.clip.masks;
      below.is_added = node.clip.is_added || role.is_added;
      below.is_in_step = node.clip.is_in_step || sync_of(node.kind) == graph::Sync::phase;
      if (role.is_inside_mask && node.mask != none) {
        below.masks.push_back(node.mask);
      }
    }
  }
}

Result<void> check_markers(const GraphBuild& build) {
  if (build.given.markers.size() > limits::graph_markers) {
    return fail("it has more than " + std::to_string(limits::graph_markers) + " markers");
  }
  for (const Graph::Marker& marker : build.given.markers) {
    const Result<std::uint32_t> clip = build.library.clips.require(build.prefix + marker.clip);
    if (!clip) {
      return fail("marker " + quote(marker.name), clip.error());
    }
    const Fixed length = build.library.clips[*clip].length;
    if (marker.time < 0 || marker.time > length) {
      return fail("marker " + quote(marker.name) + " is at tick " + marker.time.to_string() +
                  ", but clip " + quote(marker.clip) + " is " + length.to_string() + " ticks long");
    }
  }
  return {};
}

Result<void> compile(const GraphBuild& build) {
  if (build.given.rules > Graph::Rules::godot_normalized) {
    return fail("its rules are not ones that exist");
  }
  if (Result<void> added = check_markers(build).and_then([&] { return add_node_tree(build); });
      !added) {
    return added;
  }
  for (std::size_t index = build.graph.nodes.size(); index-- > 0;) {
    GraphNode& node = build.graph.nodes[index];
    if (const Result<void> settled = settle_node(build, node); !settled) {
      return fail("node " + quote(node.name), settled.error());
    }
  }
  pass_roles_down(build.graph);
  if (build.graph.follows_godot()) {
    describe_godot_tracks(build);
  }
  return settle_scripted_clips(build);
}

/// A graph has no length and no keys of its own, so its entry's playhead only counts on.
void describe_as_clip(const LibraryData& library, const GraphData& graph, LibraryClip& entry) {
  static const Tracks no_tracks{.loop = LoopMode::hold};
  entry.tracks = &no_tracks;
  entry.has_properties = !graph.bases.empty();
  for (const std::uint32_t node : graph.clip_nodes) {
    const LibraryClip& clip = library.clips[graph.nodes[node].clip.playhead.clip];
    entry.has_properties |= clip.has_properties;
    entry.has_sounds |= clip.has_sounds;
    entry.has_motion |= clip.has_motion;
  }
}

}  // namespace

Result<void> add_graph(const Graph& given, const std::string& prefix, LibraryData& library) {
  if (given.name.empty() || library.clips.find(prefix + given.name)) {
    return fail(given.name.empty() ? "a graph has no name"
                                   : "graph " + quote(given.name) + " has the name of a clip, or " +
                                         "of another graph");
  }
  const auto graph = std::make_shared<GraphData>();
  graph->tolerance = Fixed::ratio(library.packs.front().tick_rate(), 100'000);
  graph->rules = given.rules;
  graph->is_root_motion_local = given.is_root_motion_local;
  graph->blends_discrete_tracks = given.blends_discrete_tracks;
  return compile({given, prefix, library, *graph})
      .and_then([&] { return library.clips.add(prefix + given.name); })
      .map([&](LibraryClip* entry) {
        entry->graph = graph;
        describe_as_clip(library, *graph, *entry);
        library.joint_assets.clips.push_back(nullptr);
        library.has_graphs = true;
      })
      .map_error(
          [&](const Error& error) { return fail("graph " + quote(given.name), error).value(); });
}

}  // namespace tactus::detail
