#include "tree/node_reader.hpp"

#include <algorithm>
#include <map>

#include "tactus/math/limits.hpp"
#include "tree/tree_names.hpp"
#include "values/loop_modes.hpp"

namespace tactus::godot {
namespace {

using Connections = std::map<std::string, std::map<std::int64_t, std::string>>;

/// By node and port, the node that is connected there.
Connections connections_of(const TreeNode& tree) {
  const std::vector triples = tree.field<gd::Array>("node_connections").items();
  Connections connections;
  for (std::size_t first = 0; first + 2 < triples.size(); first += 3) {
    connections[triples[first].text()][triples[first + 1].as<std::int64_t>()] =
        triples[first + 2].text();
  }
  return connections;
}

/// Whether it visits an input only when that is asked for.
bool chooses_input(const gd::Resource& node, std::int64_t port) {
  return node && (node.is_class("AnimationNodeTransition") ||
                  (node.is_class("AnimationNodeOneShot") && port == 1));
}

/// For each node that leads to the output, whether some node on the way may never play it.
void trace_inputs(const TreeNode& tree, const Connections& connections, const std::string& name,
                  bool is_optional, std::map<std::string, bool>& reached) {
  const auto ports = connections.find(name);
  if (!reached.emplace(name, is_optional).second || ports == connections.end()) {
    return;
  }
  const auto node = tree.resource.get("nodes/" + name + "/node").as<gd::Resource>();
  for (const auto& [port, input] : ports->second) {
    trace_inputs(tree, connections, input, is_optional || chooses_input(node, port), reached);
  }
}

graph::SpaceMode mode_of(const TreeNode& space) {
  return static_cast<graph::SpaceMode>(space.field<std::int64_t>("blend_mode"));
}

/// Automatic ones depend on the engine's rounding, and a node has none until the frame ends.
std::vector<graph::BlendSpace2D::Triangle> triangles_of(const TreeNode& space,
                                                        std::span<const gd::Variant> positions) {
  gd::Variant corners = space.resource.get("triangles");
  if (space.field<bool>("auto_triangles")) {
    corners = positions.size() >= 3
                  ? gd::Geometry2D::singleton().call("triangulate_delaunay", gd::Array(positions))
                  : gd::Array();
  }
  const std::vector indices = corners.as<gd::Array>().items();
  std::vector<graph::BlendSpace2D::Triangle> triangles(indices.size() / 3);
  for (std::size_t index = 0; index < 3 * triangles.size(); ++index) {
    triangles[index / 3][index % 3] = static_cast<std::uint32_t>(indices[index].as<std::int64_t>());
  }
  std::ranges::for_each(triangles, std::ranges::sort);
  return triangles;
}

}  // namespace

CharacterDefinition NodeReader::run(const gd::Resource& root) && {
  add_node({root, std::string(tree_root)});
  if (keeps_phase_) {
    add_markers();
  }
  character_.graphs.push_back(std::move(graph_));
  return std::move(character_);
}

void NodeReader::add_node(const TreeNode& node, const GroupLinks& links) {
  if (++depth_ > limits::graph_depth || graph_.nodes.size() > limits::graph_nodes) {
    refuse(quote(node.path), " is past the limit of ", limits::graph_nodes, " nodes, ",
           limits::graph_depth, " deep");
  }
  graph_.add(node.path, read_kind(node, links));
  --depth_;
}

Graph::Kind NodeReader::leave_empty(const TreeNode& node, const std::string& cause) {
  if (node.is_connected && !node.is_optional) {
    refuse(quote(node.path), ": ", cause);
  }
  if (node.is_connected) {
    source_.problems.emplace(
        tree_graph, words(quote(node.path), ": ", cause, "; the pose will freeze while it plays"));
  }
  return graph::GodotAnimation();
}

Graph::Kind NodeReader::read_kind(const TreeNode& node, const GroupLinks& links) {
  if (!node.resource) {
    return leave_empty(node, "nothing is connected there");
  }
  const std::string type = node.resource.get_class().text();
  const bool has_script = static_cast<bool>(node.resource.get_script().as<gd::Object>());
  if (has_script && node.is_connected) {
    refuse(quote(node.path), " has a script, so it cannot be baked");
  }
  if (type == "AnimationNodeAnimation") {
    return read_animation(node);
  }
  if (type == "AnimationNodeBlendTree") {
    return read_blend_tree(node);
  }
  if (type == "AnimationNodeStateMachine") {
    return read_machine(node, links);
  }
  if (type == "AnimationNodeBlendSpace1D") {
    return read_space_1d(node);
  }
  if (type == "AnimationNodeBlendSpace2D") {
    return read_space_2d(node);
  }
  if (type == "AnimationNodeTransition") {
    return read_transition(node);
  }
  return read_mixer(node, type);
}

Graph::Kind NodeReader::read_mixer(const TreeNode& node, const std::string& type) {
  const std::vector<std::string>& in = node.inputs;
  if (type == "AnimationNodeOneShot" && in.size() == 2) {
    return read_one_shot(node);
  }
  if (type == "AnimationNodeBlend2" && in.size() == 2) {
    return graph::Blend{in[0], in[1], add_parameter(node, "blend_amount"), add_mask(node),
                        sync_of(node)};
  }
  if (type == "AnimationNodeBlend3" && in.size() == 3) {
    return graph::Blend3{in[0], in[1], in[2], add_parameter(node, "blend_amount"), sync_of(node)};
  }
  if (type == "AnimationNodeAdd2" && in.size() == 2) {
    return graph::Add{in[0],          in[1], add_parameter(node, "add_amount"),
                      add_mask(node), "",    sync_of(node)};
  }
  if (type == "AnimationNodeAdd3" && in.size() == 3) {
    return graph::Add{in[1],          in[2], add_parameter(node, "add_amount"),
                      add_mask(node), in[0], sync_of(node)};
  }
  if (type == "AnimationNodeSub2" && in.size() == 2) {
    return graph::Subtract{in[0], in[1], add_parameter(node, "sub_amount"), add_mask(node),
                           sync_of(node)};
  }
  if (type == "AnimationNodeTimeScale" && in.size() == 1) {
    return graph::TimeScale{in[0], add_parameter(node, "scale")};
  }
  if (type == "AnimationNodeTimeSeek" && in.size() == 1) {
    return graph::TimeSeek{in[0], node.field<bool>("explicit_elapse")};
  }
  if (node.is_connected) {
    refuse(quote(node.path), " is of the class ", type, ", which cannot be baked");
  }
  return leave_empty(node, "");
}

Graph::Kind NodeReader::read_animation(const TreeNode& node) {
  const std::string name = node.resource.get("animation").text();
  if (!source_.animations.contains(name)) {
    return leave_empty(node, "there is no animation named " + quote(name));
  }
  played_clips_.insert(name);
  const gd::Animation animation = source_.mixer.get_animation(name);
  const bool has_timeline = node.field<bool>("use_custom_timeline");
  const double length = animation.get_length();
  return graph::GodotAnimation{
      .clip = name,
      .clip_length = length_in_ticks(length),
      .timeline_length =
          length_in_ticks(has_timeline ? node.field<double>("timeline_length") : length),
      .loop = to_loop_mode(has_timeline ? node.field<gd::Animation::LoopMode>("loop_mode")
                                        : animation.get_loop_mode()),
      .start_offset = ticks_in(node.resource, "start_offset"),
      .stretches = node.field<bool>("stretch_time_scale"),
      .plays_backwards = node.field<bool>("play_mode"),
      .advances_on_start = node.field<bool>("advance_on_start")};
}

Graph::Kind NodeReader::read_blend_tree(const TreeNode& node) {
  Connections connections = connections_of(node);
  std::map<std::string, bool> reached;
  trace_inputs(node, connections, "output", node.is_optional, reached);

  const auto input_at = [&](const TreeNode& of, const std::string& name, std::int64_t port) {
    if (const std::string& input = connections[name][port]; !input.empty()) {
      return node.path + '/' + input;
    }
    TreeNode missing = of.child(words(missing_input_prefix, port), {});
    missing.is_optional |= chooses_input(of.resource, port);
    add_node(missing);
    return missing.path;
  };
  for (const std::string& name : child_names(node.resource, "nodes")) {
    TreeNode child = node.child(name, node.resource.get("nodes/" + name + "/node"));
    child.is_connected &= reached.contains(name);
    child.is_optional = child.is_connected && reached[name];
    const auto ports = child.resource.call("get_input_count").as<std::int64_t>();
    for (std::int64_t port = 0; port < ports; ++port) {
      child.inputs.push_back(input_at(child, name, port));
    }
    add_node(child);
  }
  return graph::TimeScale{input_at(node.child("output", {}), "output", 0)};
}

Graph::Kind NodeReader::read_one_shot(const TreeNode& node) {
  graph::GodotOneShot shot;
  shot.base = node.inputs[0];
  shot.shot = node.inputs[1];
  shot.fade_in = ticks_in(node.resource, "fadein_time");
  shot.fade_out = ticks_in(node.resource, "fadeout_time");
  shot.mask = add_mask(node);
  shot.adds = node.field<bool>("mix_mode");
  shot.fade_in_curve = curve_in(node.resource, "fadein_curve");
  shot.fade_out_curve = curve_in(node.resource, "fadeout_curve");
  shot.keeps_base_running = node.field<bool>("sync");
  shot.breaks_loop = node.field<bool>("break_loop_at_end");
  if (node.field<bool>("autorestart")) {
    shot.repeat_after = ticks_in(node.resource, "autorestart_delay");
    shot.repeat_jitter = ticks_in(node.resource, "autorestart_random_delay");
  }
  return shot;
}

Graph::Kind NodeReader::read_transition(const TreeNode& node) {
  graph::GodotTransition transition{.blend = ticks_in(node.resource, "xfade_time"),
                                    .curve = curve_in(node.resource, "xfade_curve"),
                                    .keeps_all_running = node.field<bool>("sync"),
                                    .allows_self = node.field<bool>("allow_transition_to_self")};

  // The engine chooses the first input only for a node whose inputs have been edited since loading.
  transition.waits_for_request = !node.resource.get("resource_path").text().empty();
  const auto present = tree_.get(node.path + "/current_index").as<std::int64_t>();
  for (std::int64_t port = 0; port < std::ssize(node.inputs); ++port) {
    const auto field = [&](const char* name) {
      return node.resource.get(words("input_", port, '/', name));
    };
    // A request finds the first input of a name, so a later one only needs some other.
    std::string name = field("name").text();
    if (name.empty() ||
        std::ranges::count(transition.cases, name, &graph::Switch::Case::name) != 0) {
      name = words(name, '/', port);
    }
    transition.cases.push_back(
        {{name, node.inputs[static_cast<std::size_t>(port)], field("auto_advance").as<bool>()},
         field("reset").as<bool>(),
         field("break_loop_at_end").as<bool>()});
    transition.initial = port == present ? name : transition.initial;
  }
  return transition;
}

std::vector<std::string> NodeReader::add_points(const TreeNode& space) {
  std::vector<std::string> paths;
  const auto count = space.resource.call("get_blend_point_count").as<std::int64_t>();
  for (std::int64_t index = 0; index < count; ++index) {
    TreeNode point = space.child(words(index), space.resource.call("get_blend_point_node", index));
    point.is_optional = true;
    add_node(point);
    paths.push_back(point.path);
  }
  return paths;
}

Graph::Kind NodeReader::read_space_1d(const TreeNode& node) {
  graph::BlendSpace1D space{
      add_parameter(node, "blend_position"), {}, sync_of(node), mode_of(node)};
  for (const std::string& input : add_points(node)) {
    const gd::Variant position =
        node.resource.call("get_blend_point_position", std::int64_t{std::ssize(space.points)});
    space.points.push_back({input, to_tree_number(position.as<double>())});
  }
  return space;
}

Graph::Kind NodeReader::read_space_2d(const TreeNode& node) {
  graph::BlendSpace2D space{
      add_parameter(node, "blend_position"), {}, sync_of(node), mode_of(node)};
  std::vector<gd::Variant> positions;
  for (const std::string& input : add_points(node)) {
    positions.push_back(
        node.resource.call("get_blend_point_position", std::int64_t{std::ssize(positions)}));
    space.points.push_back({input, to_tree_vector(positions.back().as<gd::Vector2>())});
  }
  space.triangles = triangles_of(node, positions);
  return space;
}

std::vector<std::string> child_names(const gd::Resource& parent, const std::string& group) {
  const std::string prefix = group + '/';
  constexpr std::string_view suffix = "/node";
  std::vector<std::string> names;
  for (const gd::Variant& property : parent.call("get_property_list").as<gd::Array>().items()) {
    const std::string name = property.as<gd::Dictionary>().get("name").text();
    if (name.starts_with(prefix) && name.ends_with(suffix)) {
      names.push_back(name.substr(prefix.size(), name.size() - prefix.size() - suffix.size()));
    }
  }
  // The engine's order depends on how they were added.
  std::ranges::sort(names);
  return names;
}

}  // namespace tactus::godot
