#include "debug/active_nodes.hpp"

#include <algorithm>

#include "errors.hpp"
#include "tactus/math/real.hpp"

namespace tactus::godot {
namespace {

struct NodeRow {
  std::int64_t depth = 0;
  std::string_view name;
  std::string detail;
  Fixed weight;
};

/// Whether its other inputs go on top of the first, which keeps all the node's weight.
bool lays_over_first_input(const Graph::Kind& kind) {
  const auto test = [](const auto& node) {
    bool is_layered = false;
    if constexpr (requires { node.mask; }) {
      is_layered |= !node.mask.empty();
    }
    if constexpr (requires { node.adds; }) {
      is_layered |= node.adds;
    }
    return is_layered;
  };
  return std::holds_alternative<graph::Add>(kind) ||
         std::holds_alternative<graph::Subtract>(kind) || std::visit(test, kind);
}

std::string describe_position(const ShownClip& clip) {
  return words("at ", floor(clip.position));
}

std::string describe_node_status(const Graph::Kind& kind, const NodeStatus& status) {
  if (std::holds_alternative<graph::OneShot>(kind) ||
      std::holds_alternative<graph::GodotOneShot>(kind)) {
    const char* showing = status.is_fading_out ? "fading out" : "active";
    return status.is_active ? showing : "";
  }
  return status.previous_state.empty() ? std::string(status.state)
                                       : words(status.state, ", from ", status.previous_state);
}

std::string describe_controller(const ControllerStatus& controller) {
  std::string text(controller.state);
  for (const auto& [is_so, word] : {std::pair(!controller.playing, "stopped"),
                                    {controller.paused, "paused"},
                                    {controller.finished, "finished"}}) {
    if (is_so) {
      text += words(text.empty() ? "" : ", ", word);
    }
  }
  return text;
}

class NodeLister {
 public:
  explicit NodeLister(Sample& sample) : sample_(sample) {}

  void add_controller(const ControllerStatus& controller, const Graph* graph) {
    rows.push_back({0, controller.name, describe_controller(controller), controller.weight});
    for (const ShownClip& clip : sample_.clips()) {
      if (clip.controller == controller.name && clip.share != 0) {
        unlisted_.push_back(clip);
      }
    }
    if (graph != nullptr) {
      add_node(*graph, graph->root, 1);
    }
    // Plain clips, and those of a graph that is fading out.
    for (const ShownClip& clip : std::exchange(unlisted_, {})) {
      const bool is_plain = clip.node.empty();
      rows.push_back({1, is_plain ? clip.clip : clip.node,
                      words(is_plain ? "" : words(clip.clip, ' '), describe_position(clip)),
                      clip.share});
    }
  }

  std::vector<NodeRow> rows;

 private:
  /// Returns its weight. A state keeps only those of the clips, so the rest are summed from them.
  Fixed add_node(const Graph& graph, const std::string& name, std::int64_t depth) {
    const auto node = std::ranges::find(graph.nodes, name, &Graph::Node::name);
    if (node == graph.nodes.end()) {
      return 0;
    }
    const std::size_t index = rows.size();
    NodeRow row{depth, node->name,
                describe_node_status(node->kind, sample_.node(name).value_or(NodeStatus()))};
    rows.emplace_back();
    const bool has_clip = take_clips(row);
    const std::vector<std::string> inputs = inputs_of(node->kind);
    for (std::size_t input = 0; input < inputs.size(); ++input) {
      const Fixed weight = add_node(graph, inputs[input], depth + 1);
      const bool is_layer = input != 0 && lays_over_first_input(node->kind);
      row.weight = is_layer && row.weight != 0 ? row.weight : row.weight + weight;
    }

    const Fixed weight = row.weight;
    if (has_clip || rows.size() > index + 1 || depth == 1) {
      rows[index] = std::move(row);
    } else {
      rows.pop_back();
    }
    return weight;
  }

  /// Returns whether the row's node shows any. One that has started again may show two.
  bool take_clips(NodeRow& row) {
    const auto is_own = [&](const ShownClip& clip) { return clip.node == row.name; };
    for (const ShownClip& clip : unlisted_) {
      if (is_own(clip)) {
        row.weight += clip.share;
        row.detail = words(clip.clip, ' ', describe_position(clip));
      }
    }
    return std::erase_if(unlisted_, is_own) != 0;
  }

  Sample& sample_;

  /// Of the controller that is being added.
  std::vector<ShownClip> unlisted_;
};

}  // namespace

gd::Array list_active_nodes(Sample& sample, const CompiledLibrary& library) {
  NodeLister lister(sample);
  for (const ControllerStatus& controller : sample.controllers()) {
    lister.add_controller(controller,
                          controller.playing ? library.find_graph(controller.clip) : nullptr);
  }
  return gd::array_of(lister.rows, [](const NodeRow& row) {
    return gd::Dictionary{{"depth", row.depth},
                          {"name", std::string(row.name)},
                          {"detail", row.detail},
                          {"weight", to_double(row.weight)}};
  });
}

std::string summarize_clips(Sample& sample) {
  std::vector<ShownClip> heaviest;
  for (const ShownClip& clip : sample.clips()) {
    if (heaviest.empty() || heaviest.back().controller != clip.controller) {
      heaviest.push_back(clip);
    } else if (clip.share >= heaviest.back().share) {
      heaviest.back() = clip;
    }
  }
  std::string text;
  for (const ShownClip& clip : heaviest) {
    text += words(text.empty() ? "" : ", ", clip.clip);
  }
  return text;
}

}  // namespace tactus::godot
