#pragma once

#include <set>
#include <string>
#include <vector>

#include "bake/source_reader.hpp"
#include "tree/tree_names.hpp"

namespace tactus::godot {

/// One of a tree's nodes, at one of the places where it is used.
struct TreeNode {
  gd::Resource resource;
  std::string path;

  /// The paths of the nodes on its input ports, in a blend tree.
  std::vector<std::string> inputs;

  /// Whether anything leads to it. A fault in any other does not matter.
  bool is_connected = true;

  /// Whether some node above it may never play it.
  bool is_optional = false;

  [[nodiscard]] TreeNode child(const std::string& name, const gd::Variant& node) const {
    return {node.as<gd::Resource>(), path + '/' + name, {}, is_connected, is_optional};
  }

  /// One that the engine lacks, in an earlier version, is zero.
  template <typename T>
  [[nodiscard]] T field(const char* name) const {
    return resource.get(name).as<T>();
  }
};

/// Turns a tree's nodes into a graph, with its parameters and masks.
class NodeReader {
 public:
  NodeReader(const gd::AnimationTree& tree, ReadSource& source, Graph graph)
      : tree_(tree), source_(source), graph_(std::move(graph)) {}

  CharacterDefinition run(const gd::Resource& root) &&;

 private:
  /// A transition of a state machine, with the path of the machine that has its condition.
  struct Link {
    gd::Resource settings;
    std::string machine;
  };

  /// The parent's transitions into a grouped machine and out of it.
  struct GroupLinks {
    Link in;
    Link out;
  };

  // node_reader.cpp
  void add_node(const TreeNode& node, const GroupLinks& links = {});
  Graph::Kind read_kind(const TreeNode& node, const GroupLinks& links);

  /// A node that takes its inputs from a blend tree.
  Graph::Kind read_mixer(const TreeNode& node, const std::string& type);
  Graph::Kind read_animation(const TreeNode& node);
  Graph::Kind read_blend_tree(const TreeNode& node);
  Graph::Kind read_one_shot(const TreeNode& node);
  Graph::Kind read_transition(const TreeNode& node);
  Graph::Kind read_space_1d(const TreeNode& node);
  Graph::Kind read_space_2d(const TreeNode& node);
  std::vector<std::string> add_points(const TreeNode& space);

  /// For a node that would stop the engine's whole tree if it were played.
  Graph::Kind leave_empty(const TreeNode& node, const std::string& cause);

  // node_fields.cpp
  [[nodiscard]] Fixed ticks_in(const gd::Resource& resource, const char* field) const;
  [[nodiscard]] Fixed length_in_ticks(double seconds) const;
  static FadeCurve curve_in(const gd::Resource& resource, const char* field);
  graph::Sync sync_of(const TreeNode& node);
  std::string add_parameter(const TreeNode& node, const char* name);
  std::string add_flag(const std::string& name, bool initial);
  std::string add_mask(const TreeNode& node);
  void add_markers();

  // machine_reader.cpp
  Graph::Kind read_machine(const TreeNode& node, const GroupLinks& links);
  graph::GodotMachine::Edge read_edge(const Link& link, const std::string& to);

  const gd::AnimationTree& tree_;
  ReadSource& source_;
  Graph graph_;
  CharacterDefinition character_;
  std::set<std::string> played_clips_;
  bool keeps_phase_ = false;
  std::size_t depth_ = 0;
};

/// The names of the nodes in a blend tree, given "nodes", or in a state machine, given "states".
std::vector<std::string> child_names(const gd::Resource& parent, const std::string& group);

}  // namespace tactus::godot
