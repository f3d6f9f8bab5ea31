#include "molang/emitter.hpp"

#include <algorithm>
#include <limits>

#include "molang/functions.hpp"
#include "molang/spelling.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::molang {
namespace {

constexpr std::size_t max_instructions = std::numeric_limits<std::uint16_t>::max();

/// Each rule leaves its node's value in the accumulator.
class Emitter {
 public:
  Emitter(const Tree& tree, const NameTable& names, const DefaultTable& defaults)
      : tree_(tree), names_(names), defaults_(defaults) {}

  Result<void> run(ProgramData& program) && {
    emit(tree_.root);
    add(Op::finish);
    if (is_too_large()) {
      return fail("it is too large: split it, or use fewer temporaries");
    }
    finish_early();
    const Operand first_value = first_value_ ? *first_value_ : constant(0);
    program.expressions.push_back({static_cast<std::uint32_t>(program.instructions.size()),
                                   static_cast<std::uint32_t>(code_.size()),
                                   static_cast<std::uint32_t>(program.constants.size()),
                                   static_cast<std::uint16_t>(named_count_), reads_anim_time_,
                                   first_value});
    program.instructions.insert(program.instructions.end(), code_.begin(), code_.end());
    program.constants.insert(program.constants.end(), constants_.begin(), constants_.end());
    return {};
  }

 private:
  using Kind = Node::Kind;

  struct Loop {
    std::size_t start = 0;
    std::vector<std::size_t> exits;
  };

  [[nodiscard]] bool is_too_large() const {
    return code_.size() > max_instructions || named_count_ > max_named_temporaries ||
           max_spilled_ > max_temporaries;
  }

  /// Returns its place.
  std::size_t add(Op op, std::size_t index = 0, std::uint8_t source = 0) {
    code_.push_back({op, source, static_cast<std::uint16_t>(index)});
    return code_.size() - 1;
  }

  void add(Op op, Operand cell) {
    if (op == Op::load && code_.empty() && !first_value_) {
      first_value_ = cell;
      return;
    }
    const bool is_whole = cell.bank == Bank::constant && !is_too_large() &&
                          constants_[cell.index].value.fraction() == 0;
    add(op == Op::multiply && is_whole ? Op::multiply_by_whole : op, cell.index,
        static_cast<std::uint8_t>(cell.bank));
  }

  /// Points a jump at the next instruction.
  void land(std::size_t jump) { code_[jump].index = static_cast<std::uint16_t>(code_.size()); }

  /// A jump to the finish becomes one. Jumps go forwards, so this goes backwards.
  void finish_early() {
    std::for_each(code_.rbegin(), code_.rend(), [&](Instruction& step) {
      if (step.op == Op::jump && code_[step.index].op == Op::finish) {
        step = {Op::finish};
      }
    });
  }

  Operand constant(Number value) {
    constants_.push_back({value, true});
    return {Bank::constant, static_cast<std::uint16_t>(constants_.size() - 1)};
  }

  Operand cell_named(const std::string& name) {
    reads_anim_time_ |= name == name_of(Builtin::anim_time);
    if (!is_temporary(name)) {
      return {Bank::memory, static_cast<std::uint16_t>(names_.slot_of(name))};
    }
    const auto [entry, is_new] = temporaries_.try_emplace(name, named_count_);
    if (is_new) {
      named_count_ += is_row(name) ? limits::molang_list : 1;
    }
    return {Bank::temporary, static_cast<std::uint16_t>(entry->second)};
  }

  /// Saves the accumulator until the current node is done.
  Operand spill() {
    const Operand cell{Bank::temporary, static_cast<std::uint16_t>(spilled_++)};
    max_spilled_ = std::max(max_spilled_, spilled_ + 1);
    add(Op::store, cell);
    return cell;
  }

  [[nodiscard]] bool is_simple(const Node& node) const {
    return node.kind == Kind::constant ||
           (node.kind == Kind::name && defaults_.find(node.text) == nullptr);
  }

  void load_name(const std::string& name) {
    const DefaultTable::Entry* entry = defaults_.find(name);
    reads_anim_time_ |= entry != nullptr && entry->reads_anim_time;
    add(entry != nullptr ? Op::load_or_default : Op::load, cell_named(name));
  }

  /// For an item, this overwrites the accumulator.
  Operand locate(const Node& node) {
    if (node.kind != Kind::item) {
      return node.kind == Kind::constant ? constant(node.value) : cell_named(node.text);
    }
    emit(node.children[0]);
    add(Op::select, cell_named(node.text));
    return {Bank::selected};
  }

  void emit(NodeIndex index) {
    if (!is_too_large()) {
      const std::size_t spilled = spilled_;
      emit_node(tree_[index]);
      spilled_ = spilled;
    }
  }

  void emit_node(const Node& node) {
    switch (node.kind) {
      case Kind::name:
        return load_name(node.text);
      case Kind::constant:
      case Kind::item:
        return add(Op::load, locate(node));
      case Kind::call:
        return emit_call(node);
      case Kind::assignment:
        return emit_assignment(tree_[node.children[0]], node.children[1]);
      case Kind::choice:
        return emit_choice(node);
      case Kind::fallback:
        return emit_fallback(node);
      case Kind::block:
        std::ranges::for_each(node.children, [&](NodeIndex statement) { emit(statement); });
        return;
      case Kind::loop:
      case Kind::for_each:
        return emit_loop(node);
      case Kind::break_out:
        return loops_.back().exits.push_back(add(Op::jump));
      case Kind::next_lap:
        add(Op::repeat, loops_.back().start);
        return;
      case Kind::result:
        emit(node.children[0]);
        add(Op::finish);
        return;
    }
  }

  void emit_call(const Node& node) {
    const Function& function = functions()[node.function];
    if (function.op != Op::call && function.arity == 2) {
      return emit_operator(function, node.children[0], node.children[1]);
    }
    const std::size_t first = spilled_;
    for (const NodeIndex argument : std::span(node.children).first(function.arity - 1)) {
      emit(argument);
      spill();
    }
    emit(node.children.back());
    add(function.op, first, node.function);
  }

  void emit_operator(const Function& function, NodeIndex left, NodeIndex right) {
    if (is_simple(tree_[right])) {
      emit(left);
      add(function.op, locate(tree_[right]));
    } else if (is_simple(tree_[left]) && !tree_[right].has_effects) {
      emit(right);
      add(function.reversed, locate(tree_[left]));
    } else {
      emit(left);
      const Operand saved = spill();
      emit(right);
      add(function.reversed, saved);
    }
  }

  void emit_assignment(const Node& target, NodeIndex value) {
    if (target.kind == Kind::name && tree_[value].kind == Kind::name) {
      copy_members(target.text, tree_[value].text);
    }
    emit(value);
    if (target.kind == Kind::name) {
      return add(Op::store, locate(target));
    }
    const Operand saved = spill();
    const Operand cell = locate(target);
    add(Op::load, saved);
    add(Op::store, cell);
  }

  void copy_members(const std::string& to, const std::string& from) {
    for (const std::string& member : names_.members_of(to)) {
      if (!names_.contains(from + member) || to == from || is_too_large()) {
        continue;
      }
      Operand target = cell_named(to + member);
      if (defaults_.find(from + member) != nullptr) {
        load_name(from + member);
        add(Op::store, target);
        continue;
      }
      Operand source = cell_named(from + member);
      for (std::size_t left = is_row(member) ? limits::molang_list : 1; left > 0; --left) {
        add(Op::clear, target);
        add(Op::test_set, source);
        const std::size_t skip = add(Op::jump_unless);
        add(Op::load, source);
        add(Op::store, target);
        land(skip);
        ++target.index;
        ++source.index;
      }
    }
  }

  /// Goes on if it is true, and adds the jumps that are taken if not.
  void emit_test(NodeIndex index, std::vector<std::size_t>& if_false) {
    const Node& node = tree_[index];
    const bool is_and = node.kind == Kind::choice && tree_.is_constant(node.children[2]) &&
                        tree_[node.children[2]].value == 0;
    if (is_and && !is_too_large()) {
      emit_test(node.children[0], if_false);
      emit_test(node.children[1], if_false);
      return;
    }
    emit(index);
    if_false.push_back(add(Op::jump_unless));
  }

  void emit_choice(const Node& node) {
    std::vector<std::size_t> to_second;
    emit_test(node.children[0], to_second);
    emit(node.children[1]);
    const std::size_t to_end = add(Op::jump);
    std::ranges::for_each(to_second, [&](std::size_t jump) { land(jump); });
    emit(node.children[2]);
    land(to_end);
  }

  void emit_fallback(const Node& node) {
    const Operand cell = locate(tree_[node.children[0]]);
    add(Op::test_set, cell);
    const std::size_t to_cell = add(Op::jump_if);
    emit(node.children[1]);
    const std::size_t to_end = add(Op::jump);
    land(to_cell);
    add(Op::load, cell);
    land(to_end);
  }

  void emit_loop(const Node& node) {
    const bool is_over_list = node.kind == Kind::for_each;
    emit(node.children[is_over_list ? 1 : 0]);
    const Operand laps = spill();
    add(Op::load, constant(0));
    const Operand lap = spill();

    loops_.push_back({code_.size()});
    add(Op::load, lap);
    add(Op::add, constant(1));
    add(Op::store, lap);
    add(Op::greater, laps);
    loops_.back().exits.push_back(add(Op::jump_if));
    if (is_over_list) {
      add(Op::load, lap);
      add(Op::select, cell_named(node.text));
      add(Op::load, Operand{Bank::selected});
      add(Op::store, locate(tree_[node.children[0]]));
    }
    emit(node.children.back());
    add(Op::repeat, loops_.back().start);

    std::ranges::for_each(loops_.back().exits, [&](std::size_t exit) { land(exit); });
    loops_.pop_back();
    add(Op::load, constant(0));
  }

  const Tree& tree_;
  const NameTable& names_;
  const DefaultTable& defaults_;
  std::vector<Instruction> code_;
  std::optional<Operand> first_value_;
  std::vector<Cell> constants_;
  std::vector<Loop> loops_;
  std::map<std::string, std::size_t> temporaries_;
  std::size_t named_count_ = 0;
  std::size_t spilled_ = max_named_temporaries;
  std::size_t max_spilled_ = 0;
  bool reads_anim_time_ = false;
};

}  // namespace

Result<void> emit(const Tree& tree, const NameTable& names, const DefaultTable& defaults,
                  ProgramData& program) {
  return Emitter(tree, names, defaults).run(program);
}

}  // namespace tactus::molang
