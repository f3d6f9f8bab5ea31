#include "molang/interpreter.hpp"

#include <algorithm>

#include "molang/functions.hpp"
#include "tactus/math/compiler.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::molang {
namespace {

/// Roughly what a call or a draw costs, beside a plain instruction.
constexpr std::int64_t steps_for_a_call = 8;

/// Left as the stack has it, since the bytecode writes each cell before it reads it.
union Temporaries {
  Temporaries() {}

  std::array<Cell, max_temporaries> cells;
};

Cell* select_in(Cell* row, Number place, Cell& nowhere) {
  const std::int64_t index = round_down(place) - 1;
  nowhere = {};
  return index >= 0 && std::cmp_less(index, limits::molang_list) ? row + index : &nowhere;
}

Number call(const Function& function, const Cell* earlier, Number last, Interpreter& interpreter) {
  switch (function.arity) {
    case 1:
      return function.call({&interpreter, last});
    case 2:
      return function.call({&interpreter, earlier[0].value, last});
    default:
      return function.call({&interpreter, earlier[0].value, earlier[1].value, last});
  }
}

}  // namespace

Number Interpreter::run(std::size_t expression) {
  const Expression& entry = program_.expressions[expression];
  const Instruction* const code = &program_.instructions[entry.first_instruction];
  Temporaries temporaries;
  Cell nowhere;
  std::fill_n(temporaries.cells.begin(), entry.named_temporaries, Cell());
  draw_ = std::uint64_t{expression} << 32;

  // No instruction writes to a constant.
  std::array banks{const_cast<Cell*>(program_.constants.data()) + entry.first_constant,
                   memory_.data(), temporaries.cells.data(), &nowhere};
  Number value =
      banks[static_cast<std::size_t>(entry.first_value.bank)][entry.first_value.index].value;
  for (const Instruction* next = code;;) {
    const Instruction now = *next++;
    const auto cell = [&]() -> Cell& { return banks[now.source][now.index]; };
    switch (now.op) {
      case Op::load:
        value = cell().value;
        break;
      case Op::load_or_default:
        value = cell().is_set ? cell().value : run_default(now.index);
        break;
      case Op::store:
        cell() = {value, true};
        break;
      case Op::clear:
        cell() = {};
        break;
      case Op::test_set:
        value = cell().is_set;
        break;
      case Op::add:
        value = value + cell().value;
        break;
      case Op::subtract:
        value = value - cell().value;
        break;
      case Op::subtract_from:
        value = cell().value - value;
        break;
      case Op::multiply:
        value = value * cell().value;
        break;
      case Op::multiply_by_whole:
        value = value * Number::from_parts(cell().value.whole(), 0);
        break;
      case Op::divide:
        value = value / cell().value;
        break;
      case Op::divide_into:
        value = cell().value / value;
        break;
      case Op::less:
        value = is_less(value, cell().value);
        break;
      case Op::less_or_equal:
        value = !is_less(cell().value, value);
        break;
      case Op::greater:
        value = is_less(cell().value, value);
        break;
      case Op::greater_or_equal:
        value = !is_less(value, cell().value);
        break;
      case Op::equal:
        value = is_equal(value, cell().value);
        break;
      case Op::not_equal:
        value = !is_equal(value, cell().value);
        break;
      case Op::minimum:
        value = lesser(value, cell().value);
        break;
      case Op::maximum:
        value = greater(value, cell().value);
        break;
      case Op::select:
        banks.back() = select_in(&cell(), value, nowhere);
        break;
      case Op::negate:
        value = -value;
        break;
      case Op::sine:
        value = sine(value);
        break;
      case Op::cosine:
        value = cosine(value);
        break;
      case Op::call:
        steps_ += steps_for_a_call;
        value = call(functions()[now.source], &temporaries.cells[now.index], value, *this);
        break;
      case Op::jump:
        next = code + now.index;
        break;
      case Op::jump_if:
        next = is_true(value) ? code + now.index : next;
        break;
      case Op::jump_unless:
        next = is_true(value) ? next : code + now.index;
        break;
      case Op::repeat:
        steps_ += next - (code + now.index);
        if (!has_steps_left()) {
          return 0;
        }
        next = code + now.index;
        break;
      case Op::finish:
        return value;
      default:
        // This saves a range check on every instruction.
        TACTUS_UNREACHABLE();
    }
  }
}

Number Interpreter::run_default(std::size_t slot) {
  const std::size_t expression = program_.defaults[slot];
  steps_ += program_.expressions[expression].instruction_count;
  const std::uint64_t callers_draw = draw_;
  const Number value = has_steps_left() ? run(expression) : 0;
  draw_ = callers_draw;
  return value;
}

Number Interpreter::draw() {
  const std::array numbers{read(Builtin::random_seed), read(Builtin::life_time)};
  steps_ += steps_for_a_call;
  return Number::from_raw(hash_bytes(std::as_bytes(std::span(numbers)), draw_++));
}

}  // namespace tactus::molang
