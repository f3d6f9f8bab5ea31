#include "molang/syntax.hpp"

#include <algorithm>
#include <bit>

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
  const auto is_known = [&](NodeIndex node) { return is_constant(node); };
  if (const std::optional<NodeIndex> simpler = expand(function, arguments)) {
    return *simpler;
  }
  if (functions()[index].is_random || !std::ranges::all_of(arguments, is_known)) {
    return add({.kind = Node::Kind::call, .children = std::move(arguments), .function = index});
  }
  const auto value = [&](std::size_t place) {
    return place < arguments.size() ? nodes_[arguments[place]].value : 0;
  };
  return constant(functions()[index].call({nullptr, value(0), value(1), value(2)}));
}

std::optional<NodeIndex> Tree::expand(std::string_view function,
                                      const std::vector<NodeIndex>& given) {
  if (function == "math.lerp" && is_constant(given[0]) && is_constant(given[1])) {
    return call("+", {call("*", {given[2], call("-", {given[1], given[0]})}), given[0]});
  }
  if (function == "math.clamp" && is_constant(given[1]) && is_constant(given[2]) &&
      nodes_[given[1]].value.raw() <= nodes_[given[2]].value.raw()) {
    return call("math.max", {call("math.min", {given[0], given[2]}), given[1]});
  }
  if (function == "/" && is_constant(given[1])) {
    const Number divisor = nodes_[given[1]].value;
    if (divisor.fraction() == 0 &&
        std::has_single_bit(static_cast<std::uint64_t>(divisor.whole()))) {
      return call("*", {given[0], constant(1 / divisor)});
    }
  }
  return std::nullopt;
}

NodeIndex Tree::choice(NodeIndex condition, NodeIndex if_true, NodeIndex if_false) {
  if (is_constant(condition)) {
    return is_true(nodes_[condition].value) ? if_true : if_false;
  }
  return add({Node::Kind::choice, {condition, if_true, if_false}});
}

NodeIndex Tree::logic(bool is_and, NodeIndex left, NodeIndex right) {
  const Op last =
      nodes_[right].kind == Node::Kind::call ? functions()[nodes_[right].function].op : Op::call;
  const bool is_comparison = last >= Op::less && last <= Op::not_equal;
  const NodeIndex truth = is_comparison ? right : call("!=", {right, constant(0)});
  return is_and ? choice(left, truth, constant(0)) : choice(left, constant(1), truth);
}

std::string name_in_row(std::string_view row, std::int64_t index) {
  if (row.starts_with("->")) {
    return std::to_string(index + 1).append(row);
  }
  return std::string(row).insert(row.size() - 1, std::to_string(index));
}

}  // namespace tactus::molang
