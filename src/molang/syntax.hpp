#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/molang/number.hpp"

namespace tactus::molang {

using NodeIndex = std::uint32_t;

struct Node {
  /// With the children that each has.
  enum class Kind : std::uint8_t {
    /// If it was a string, `text` is that, in quotes.
    constant,
    name,

    /// The place, from 1, in the row of cells that `text` names.
    item,

    /// The arguments.
    call,

    /// A name or an item, and the value.
    assignment,

    /// The condition, and the two arms.
    choice,

    /// A name or an item, and what stands in for it if it is not set.
    fallback,

    /// The statements. It is worth the last.
    block,

    /// The number of laps, and the body.
    loop,

    /// The name to set, the list's length, and the body. `text` names the list's row.
    for_each,
    break_out,
    next_lap,

    /// The value.
    result,
  };

  Kind kind = Kind::constant;
  std::vector<NodeIndex> children;
  std::string text;
  Number value;
  std::uint8_t function = 0;

  // Of it and all under it.
  bool has_effects = false;
  std::size_t depth = 1;
};

/// One expression. Names are in full and in lower case, and constants have been folded.
class Tree {
 public:
  [[nodiscard]] const Node& operator[](NodeIndex index) const { return nodes_[index]; }

  [[nodiscard]] bool is_constant(NodeIndex index) const {
    return nodes_[index].kind == Node::Kind::constant;
  }

  /// Those that the root leads to, each once.
  [[nodiscard]] std::vector<const Node*> live_nodes() const;

  NodeIndex add(Node node);
  NodeIndex constant(Number value) { return add({.value = value}); }

  /// The function must exist.
  NodeIndex call(std::string_view function, std::vector<NodeIndex> arguments);
  NodeIndex choice(NodeIndex condition, NodeIndex if_true, NodeIndex if_false);

  /// `&&` or `||`.
  NodeIndex logic(bool is_and, NodeIndex left, NodeIndex right);

  NodeIndex root = 0;

 private:
  /// A call with some constant arguments, as cheaper operators.
  std::optional<NodeIndex> expand(std::string_view function, const std::vector<NodeIndex>& given);

  std::vector<Node> nodes_;
};

/// The row that holds a list's items, and the one that holds other entities' values of a name.
inline std::string items_of(std::string_view list) {
  return std::string(list) + "[]";
}

inline std::string others_of(std::string_view name) {
  return "->" + std::string(name);
}

inline bool is_row(std::string_view name) {
  return name.starts_with("->") || name.ends_with("[]");
}

/// The name of one cell of a row: "query.nearby[0]" or "1->query.health" for the first.
std::string name_in_row(std::string_view row, std::int64_t index);

}  // namespace tactus::molang
