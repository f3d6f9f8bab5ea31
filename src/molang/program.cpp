#include "tactus/molang/program.hpp"

#include <algorithm>
#include <set>

#include "math/text.hpp"
#include "molang/arithmetic.hpp"
#include "molang/emitter.hpp"
#include "molang/interpreter.hpp"
#include "molang/parser.hpp"
#include "molang/spelling.hpp"

namespace tactus::molang {
namespace {

/// Copying structs can make many instructions of a few bytes.
constexpr std::size_t max_program_instructions = std::size_t{1} << 24;

/// As ProgramData::slot_names has it.
std::optional<std::string> slot_name_of(const Tree& tree) {
  const Node& node = tree[tree.root];
  if (is_temporary(node.text) || (node.kind != Node::Kind::name && node.kind != Node::Kind::item)) {
    return std::nullopt;
  }
  if (node.kind == Node::Kind::name) {
    return node.text;
  }
  // A list's index is the first argument of the call that wraps it.
  const bool is_entity = node.text.starts_with("->");
  const Node& place = tree[node.children[0]];
  const Node& number = is_entity ? place : tree[place.children[0]];
  const std::int64_t index = round_down(number.value) - (is_entity ? 1 : 0);
  if (number.kind != Node::Kind::constant || index < 0 ||
      std::cmp_greater_equal(index, limits::molang_list)) {
    return std::nullopt;
  }
  return name_in_row(node.text, index);
}

/// Adds the names in the defaults that are read, and returns those defaults' indices, in order.
std::vector<std::size_t> add_defaults(std::span<const Default> defaults, const DefaultTable& table,
                                      NameTable& names) {
  std::set<std::size_t> used;
  for (std::vector<std::string> pending = names.all(); !pending.empty();) {
    const DefaultTable::Entry* entry = table.find(pending.back());
    pending.pop_back();
    if (entry != nullptr && used.insert(entry->index).second) {
      names.add(*parse(defaults[entry->index].expression));
      pending.insert(pending.end(), entry->reads.begin(), entry->reads.end());
    }
  }
  return {used.begin(), used.end()};
}

Result<void> emit_all(std::span<const std::string> expressions, const NameTable& names,
                      const DefaultTable& table, ProgramData& program) {
  for (const std::string& expression : expressions) {
    if (const Result<void> emitted = emit(*parse(expression), names, table, program); !emitted) {
      return fail(quote(expression), emitted.error());
    }
    if (program.instructions.size() > max_program_instructions) {
      return fail("there is too much Molang");
    }
  }
  return {};
}

}  // namespace

Result<Program> Program::compile(std::span<const std::string> expressions,
                                 std::span<const Default> defaults) {
  if (expressions.size() > limits::molang_expressions) {
    return fail(detail::over_limit(expressions.size(), "expressions", limits::molang_expressions));
  }
  const DefaultTable table(defaults);
  if (!table.faults().empty()) {
    const auto& [index, cause] = table.faults().front();
    return fail("the default of " + quote(defaults[index].name), Error{cause});
  }
  // Each is parsed twice, since all the trees together could be many times the size of the text.
  NameTable names;
  for (const std::string& expression : expressions) {
    const Result<Tree> tree = parse(expression);
    if (!tree) {
      return fail(tree.error());
    }
    names.add(*tree);
  }
  names.match_members();
  const std::vector<std::size_t> used = add_defaults(defaults, table, names);
  ProgramData program{.given_count = expressions.size()};
  if (const Result<void> allotted = names.allot_slots(program); !allotted) {
    return fail(allotted.error());
  }
  program.defaults.resize(program.slot_names.size());
  for (const Name& name : program.names) {
    if (const DefaultTable::Entry* entry = table.find(name.text)) {
      const auto place = std::ranges::lower_bound(used, entry->index) - used.begin();
      program.defaults[names.slot_of(name.text)] =
          static_cast<std::uint32_t>(std::ssize(expressions) + place);
    }
  }
  std::vector<std::string> used_defaults;
  used_defaults.reserve(used.size());
  for (const std::size_t index : used) {
    used_defaults.push_back(defaults[index].expression);
  }
  return emit_all(expressions, names, table, program)
      .and_then([&] { return emit_all(used_defaults, names, table, program); })
      .map([&] { return Program(std::make_shared<const ProgramData>(std::move(program))); });
}

std::size_t Program::size() const {
  return data_->given_count;
}

std::span<const Name> Program::names() const {
  return data_->names;
}

Result<std::optional<std::size_t>> Program::find(std::string_view name) const {
  auto found = data_->slots.find(name);
  if (found == data_->slots.end()) {
    const Result<Tree> tree = parse(name);
    const std::optional<std::string> spelled = tree ? slot_name_of(*tree) : std::nullopt;
    if (!spelled) {
      return fail(quote(name) + " is not the name of a query or a variable");
    }
    found = data_->slots.find(*spelled);
  }
  return found != data_->slots.end() ? std::optional<std::size_t>(found->second) : std::nullopt;
}

Memory::Memory(Program program)
    : program_(std::move(program)), cells_(program_.data().slot_names.size()) {}

Result<void> Memory::set(std::string_view name, Number value) {
  return program_.find(name).map([&](std::optional<std::size_t> slot) {
    if (slot) {
      set(*slot, value);
    }
  });
}

std::optional<Number> Memory::get(std::string_view name) const {
  const std::optional<std::size_t> slot = program_.find(name).value_or(std::nullopt);
  return slot && cells_[*slot].is_set ? std::optional(cells_[*slot].value) : std::nullopt;
}

Number Memory::evaluate(std::size_t expression) {
  return Interpreter(program_.data(), cells_).run(expression);
}

}  // namespace tactus::molang
