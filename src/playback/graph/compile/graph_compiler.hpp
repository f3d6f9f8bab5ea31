#pragma once

#include "playback/graph/graph_data.hpp"

// The steps from a Graph to its GraphData. Each adds to the library what the graph needs of it.
namespace tactus::detail {

/// Makes it one of the library's clips. The library must have its masks and parameters already.
/// The prefix is that of its pack, and goes before its name and those of its clips.
Result<void> add_graph(const Graph& given, const std::string& prefix, LibraryData& library);

/// What the steps below work on.
struct GraphBuild {
  const Graph& given;
  const std::string& prefix;
  LibraryData& library;
  GraphData& graph;
};

// node_tree.cpp

/// Adds the nodes that the root leads to, with their kinds and their inputs.
Result<void> add_node_tree(const GraphBuild& build);

// node_settings.cpp

/// Checks a node's fields, and finds what they name. Its inputs must have been done.
Result<void> settle_node(const GraphBuild& build, GraphNode& node);

/// The parameter that a node takes requests by. Graphs may share one that has the same choices.
Result<std::uint32_t> add_request(const std::string& name, std::vector<std::string> choices,
                                  Fixed initial, LibraryData& library);
Result<void> check_curve(const FadeCurve& curve);

// machine_nodes.cpp

Result<void> settle_machine(const GraphBuild& build, GraphNode& node, const StateMachine& given);
Result<void> settle_machine(const GraphBuild& build, GraphNode& node,
                            const graph::GodotMachine& given);
Result<void> settle_machine(const GraphBuild& build, GraphNode& node,
                            const graph::GodotTransition& given);

// scripted_clips.cpp

/// A Bedrock controller that no clip has the name of, or `none`.
std::uint32_t find_bedrock_machine(const GraphBuild& build, const std::string& name);

/// Checks what the nodes with Molang need, and nests the controllers that they name.
Result<void> settle_scripted_clips(const GraphBuild& build);

// godot_tracks.cpp

/// Finds the regions of masks and keys, and the values that properties are folded onto.
void describe_godot_tracks(const GraphBuild& build);

}  // namespace tactus::detail
