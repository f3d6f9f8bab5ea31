#include "molang/parser.hpp"

#include <optional>

#include "math/text.hpp"
#include "molang/functions.hpp"
#include "molang/lexer.hpp"
#include "molang/spelling.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::molang {
namespace {

using Kind = Node::Kind;

/// A long sum is as deep as it is long, with no nesting at all.
constexpr std::size_t deepest_tree = 4 * limits::molang_depth;

/// After the first fault it sees only the end of the text, so that every rule returns.
class Parser {
 public:
  Parser(std::string_view source, Rules rules)
      : source_(source), rules_(rules), token_(token_at(source, 0)) {}

  ParseDetails run() && {
    tree_.root = statements(true);
    if (token_.kind != Token::Kind::end) {
      expected("an operator or \";\"");
    }
    return {std::move(tree_), std::move(fault_), std::move(operations_)};
  }

 private:
  NodeIndex fault(const Token& at, const std::string& cause) {
    if (!fault_) {
      fault_ = {at.offset, cause};
    }
    token_ = {.offset = source_.size()};
    return tree_.constant(0);
  }

  NodeIndex expected(const std::string& what) {
    const bool is_end = token_.kind == Token::Kind::end;
    return fault(token_, "expected " + what + ", not " + (is_end ? "the end" : quote(token_.text)));
  }

  Token take() {
    taken_end_ = token_.end();
    return std::exchange(token_, token_at(source_, taken_end_));
  }

  bool accept(std::string_view symbol) { return token_.text == symbol && !take().text.empty(); }

  void require(std::string_view symbol) {
    if (!accept(symbol)) {
      expected(quote(symbol));
    }
  }

  NodeIndex statements(bool is_whole) {
    std::vector<NodeIndex> list;
    bool is_closed = true;
    while (token_.kind != Token::Kind::end && token_.text != "}") {
      if (accept(";")) {
        is_closed = true;
      } else if (std::exchange(is_closed, false)) {
        list.push_back(expression());
      } else {
        break;
      }
    }
    // The game gives 0 for statements that reach no `return`. A last one that does nothing but
    // work out a value, after others, can only be a `return` that the author left out.
    const bool is_meant = is_whole && list.size() > 1 && !tree_[list.back()].has_effects;
    if (is_closed && !is_meant) {
      list.push_back(tree_.constant(0));
    }
    return list.size() == 1 ? list.front() : tree_.add({Kind::block, std::move(list)});
  }

  NodeIndex expression(int loosest = 1) {
    if (++depth_ > limits::molang_depth) {
      return fault(token_, "it is nested more than " + std::to_string(depth_ - 1) + " deep");
    }
    const std::size_t begin = token_.offset;
    NodeIndex left = unary();
    for (int level = 0; (level = precedence_of(token_, rules_)) >= loosest;) {
      left = checked(binary(left, take().text, level));
      operations_.push_back({begin, taken_end_});
    }
    --depth_;
    return left;
  }

  NodeIndex checked(NodeIndex node) {
    return tree_[node].depth > deepest_tree ? fault(token_, "it is too long a chain") : node;
  }

  NodeIndex binary(NodeIndex left, std::string_view symbol, int level) {
    if (symbol == "?") {
      const NodeIndex if_true = expression();
      const int loosest = rules_ == Rules::before_1_18_10 ? level + 1 : level;
      return tree_.choice(left, if_true, accept(":") ? expression(loosest) : tree_.constant(0));
    }
    if (symbol == "??") {
      // Taken rightwards, so that each name in a chain is tested.
      return fallback(left, expression(level));
    }
    const NodeIndex right = expression(level + 1);
    return symbol == "&&" || symbol == "||" ? tree_.logic(symbol == "&&", left, right)
                                            : tree_.call(symbol, {left, right});
  }

  NodeIndex fallback(NodeIndex left, NodeIndex right) {
    if (tree_[left].kind == Kind::fallback) {
      const std::vector<NodeIndex> chain = tree_[left].children;
      return fallback(chain[0], fallback(chain[1], right));
    }
    return is_cell(left) ? tree_.add({Kind::fallback, {left, right}}) : left;
  }

  NodeIndex unary() {
    constexpr int tightest = 10;
    if (accept("-")) {
      return tree_.call(" negate", {expression(tightest)});
    }
    if (accept("!")) {
      return tree_.call("==", {expression(tightest), tree_.constant(0)});
    }
    if (accept("+")) {
      return expression(tightest);
    }
    const Token first = token_;
    NodeIndex node = primary();
    while (token_.text == "[" || token_.text == "->") {
      node = checked(take().text == "[" ? list_item(node, first) : other_entity(node));
    }
    if (!accept("=")) {
      return node;
    }
    require_assignable(node, first);
    return tree_.add({Kind::assignment, {node, expression()}});
  }

  [[nodiscard]] bool is_cell(NodeIndex node) const {
    return tree_[node].kind == Kind::name || tree_[node].kind == Kind::item;
  }

  void require_assignable(NodeIndex node, const Token& at) {
    if (!is_cell(node) || !is_assignable(tree_[node].text)) {
      fault(at, "only a variable or a temporary can be set");
    }
  }

  /// A list's own name holds its length.
  std::string row_of(NodeIndex node, const Token& at) {
    if (tree_[node].kind != Kind::name) {
      fault(at, "only a query, a variable or an array can be a list");
    }
    return items_of(tree_[node].text);
  }

  NodeIndex list_item(NodeIndex list, const Token& at) {
    const std::string row = row_of(list, at);
    const NodeIndex index = expression();
    require("]");
    return tree_.add({Kind::item, {tree_.call(" place", {index, list})}, row});
  }

  NodeIndex other_entity(NodeIndex entity) {
    const Token at = token_;
    const NodeIndex name = at.kind == Token::Kind::word ? word() : tree_.constant(0);
    if (tree_[name].kind != Kind::name || is_temporary(tree_[name].text)) {
      return fault(at, "\"->\" must lead to a query or a variable");
    }
    return tree_.add({Kind::item, {entity}, others_of(tree_[name].text)});
  }

  NodeIndex primary() {
    if (token_.kind == Token::Kind::word) {
      return word();
    }
    if (token_.kind == Token::Kind::number || token_.kind == Token::Kind::string) {
      return literal(take());
    }
    const bool is_block = accept("{");
    if (!is_block && !accept("(")) {
      return expected("a value");
    }
    const NodeIndex inner = is_block ? statements(false) : expression();
    require(is_block ? "}" : ")");
    return inner;
  }

  NodeIndex literal(const Token& token) {
    std::string_view text = token.text;
    if (token.kind == Token::Kind::string) {
      if (text.size() < 2 || !text.ends_with('\'')) {
        return fault(token, "the string has no closing quote");
      }
      const Number value = Number::of_text(text.substr(1, text.size() - 2));
      return tree_.add({.text = std::string(text), .value = value});
    }
    text.remove_suffix(text.ends_with('f') || text.ends_with('F') ? 1 : 0);
    const Result<Number> value = Number::parse(text);
    return value ? tree_.constant(*value) : fault(token, quote(token.text) + " is not a number");
  }

  NodeIndex word() {
    const Token at = take();
    const std::string lower = lower_case(at.text);
    if (lower == "return") {
      return tree_.add({Kind::result, {expression()}});
    }
    if (lower == "loop" || lower == "for_each") {
      return loop(lower == "for_each");
    }
    if (lower == "break" || lower == "continue") {
      return loops_ == 0 ? fault(at, quote(lower) + " is outside any loop")
                         : tree_.add({lower == "break" ? Kind::break_out : Kind::next_lap});
    }
    if (lower.ends_with('.') || lower.find("..") != std::string::npos) {
      return fault(at, quote(at.text) + " is not a whole name");
    }
    const bool is_called = accept("(");
    return named(at, full_name(lower, is_called),
                 is_called ? arguments() : std::vector<NodeIndex>());
  }

  std::vector<NodeIndex> arguments() {
    std::vector<NodeIndex> list;
    if (!accept(")")) {
      do {
        list.push_back(expression());
      } while (accept(","));
      require(")");
    }
    return list;
  }

  NodeIndex named(const Token& at, const std::string& name, std::vector<NodeIndex> given) {
    const std::optional<Number> constant = constant_named(name);
    if (constant && given.empty()) {
      return tree_.constant(*constant);
    }
    if (const std::optional<std::uint8_t> function = find_function(name)) {
      const std::size_t arity = functions()[*function].arity;
      // GeckoLib's random numbers may have only an upper bound.
      if (functions()[*function].is_random && arity == 2 && given.size() == 1) {
        given.insert(given.begin(), tree_.constant(0));
      }
      return given.size() == arity ? tree_.call(name, std::move(given))
                                   : fault(at, name + " takes " + std::to_string(arity) +
                                                   (arity == 1 ? " argument" : " arguments"));
    }
    if (name.starts_with("math.") || (is_assignable(name) && !given.empty())) {
      return fault(at, "there is no function named " + quote(at.text));
    }
    if ((name == "query.any" || name == "query.all" || name == "query.approx_eq") &&
        !given.empty()) {
      return compare_with_each(given, name != "query.any");
    }
    return tree_.add({.kind = Kind::name, .text = name + spell_out(given) + members()});
  }

  NodeIndex compare_with_each(const std::vector<NodeIndex>& given, bool must_all) {
    // The first is worked out once, into a temporary that no expression can name.
    const bool is_known = tree_.is_constant(given[0]);
    const NodeIndex first =
        is_known ? given[0]
                 : tree_.add({.kind = Kind::name, .text = "temp. " + std::to_string(depth_)});
    NodeIndex outcome = tree_.constant(must_all);
    for (const NodeIndex other : std::span(given).subspan(1)) {
      outcome = checked(tree_.logic(must_all, outcome, tree_.call("==", {first, other})));
    }
    return is_known ? outcome
                    : tree_.add({Kind::block,
                                 {tree_.add({Kind::assignment, {first, given[0]}}), outcome}});
  }

  /// Constant arguments are part of a query's name, so that the host can give each its own value.
  [[nodiscard]] std::string spell_out(const std::vector<NodeIndex>& given) const {
    std::string list;
    for (const NodeIndex index : given) {
      const Node& node = tree_[index];
      if (node.kind != Kind::constant) {
        return "";
      }
      list += list.empty() ? '(' : ',';
      list += node.text.empty() ? node.value.to_string() : node.text;
    }
    return list.empty() ? list : list + ')';
  }

  /// As in `q.bone_origin('head').y`.
  std::string members() {
    if (!accept(".")) {
      return "";
    }
    if (token_.kind != Token::Kind::word) {
      expected("the name of a member");
    }
    return '.' + lower_case(take().text);
  }

  NodeIndex loop(bool is_over_list) {
    require("(");
    Node node{is_over_list ? Kind::for_each : Kind::loop};
    Token at = token_;
    NodeIndex count = expression();
    require(",");
    if (is_over_list) {
      require_assignable(tree_[count].kind == Kind::name ? count : tree_.constant(0), at);
      node.children.push_back(count);
      at = token_;
      count = expression();
      node.text = row_of(count, at);
      require(",");
    }
    node.children.push_back(tree_.call(is_over_list ? " length" : " laps", {count}));
    ++loops_;
    node.children.push_back(expression());
    --loops_;
    require(")");
    return tree_.add(std::move(node));
  }

  std::string_view source_;
  Rules rules_;
  Token token_;
  std::size_t taken_end_ = 0;
  Tree tree_;
  std::optional<SyntaxError> fault_;
  std::vector<TextRange> operations_;
  std::size_t depth_ = 0;
  std::size_t loops_ = 0;
};

}  // namespace

Result<Tree> parse(std::string_view source) {
  if (source.size() > limits::molang_bytes) {
    return fail(detail::over_limit(source.size(), "bytes of Molang", limits::molang_bytes));
  }
  ParseDetails details = parse_in_detail(source);
  if (details.error) {
    return fail(describe_place(source, details.error->offset) + " of " + quote(source) + ": " +
                details.error->cause);
  }
  return std::move(details.tree);
}

ParseDetails parse_in_detail(std::string_view source, Rules rules) {
  return Parser(source, rules).run();
}

}  // namespace tactus::molang
