#include "molang/syntax.hpp"

#include <algorithm>

#include "molang/functions.hpp"

namespace tactus::molang {

std::vector<const Node*> Tree::live_nodes() const {
  // Children come before their parents.
  std::vector<bool> is_live(root + 1);
  std::vector<const Node*> live;
  is_live[root] = true;
  for (std::size_t index = is_live.size(); index-- > 0;) {
    if (is_live[index]) {
      live.push_back(&nodes_[index]);
      for (const NodeIndex child : nodes_[index].children) {
        is_live[child] = true;
      }
    }
  }
  return live;
}

NodeIndex Tree::add(Node node) {
  node.has_effects = node.kind == Node::Kind::assignment || node.kind >= Node::Kind::loop;
  for (const NodeIndex child : node.children) {
    node.has_effects |= nodes_[child].has_effects;
    node.depth = std::max(node.depth, nodes_[child].depth + 1);
  }
  nodes_.push_back(std::move(node));
  return static_cast<NodeIndex>(nodes_.size() - 1);
}

NodeIndex Tree::call(std::string_view function, std::vector<NodeIndex> arguments) {
  const std::uint8_t index = *find_function(function);
  const auto is_constant = [&](NodeIndex node) {
    return nodes_[node].kind == Node::Kind::constant;
  };
  if (functions()[index].is_random || !std::ranges::all_of(arguments, is_constant)) {
    return add({.kind = Node::Kind::call, .children = std::move(arguments), .function = index});
  }
  const auto value = [&](std::size_t place) {
    return place < arguments.size() ? nodes_[arguments[place]].value : 0;
  };
  return constant(functions()[index].call({nullptr, value(0), value(1), value(2)}));
}

NodeIndex Tree::choice(NodeIndex condition, NodeIndex if_true, NodeIndex if_false) {
  if (nodes_[condition].kind == Node::Kind::constant) {
    return is_true(nodes_[condition].value) ? if_true : if_false;
  }
  return add({Node::Kind::choice, {condition, if_true, if_false}});
}

NodeIndex Tree::logic(bool is_and, NodeIndex left, NodeIndex right) {
  const NodeIndex truth = call("!=", {right, constant(0)});
  return is_and ? choice(left, truth, constant(0)) : choice(left, constant(1), truth);
}

std::string name_in_row(std::string_view row, std::int64_t index) {
  if (row.starts_with("->")) {
    return std::to_string(index + 1).append(row);
  }
  return std::string(row).insert(row.size() - 1, std::to_string(index));
}

}  // namespace tactus::molang
