#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "molang/arithmetic.hpp"
#include "molang/bytecode.hpp"

namespace tactus::molang {

class Interpreter;

struct Arguments {
  /// Null while constants are being folded.
  Interpreter* interpreter = nullptr;
  Number a;
  Number b;
  Number c;
};

/// An operator, or a function of one to three arguments.
struct Function {
  std::string_view name;
  std::size_t arity = 1;
  Number (*call)(const Arguments& given) = nullptr;

  /// An instruction that does the same, if there is one; and with two operands the other way round.
  Op op = Op::call;
  Op reversed = Op::call;
  bool is_random = false;
};

std::span<const Function> functions();

/// Takes a name such as "math.sin", or an operator.
std::optional<std::uint8_t> find_function(std::string_view name);

}  // namespace tactus::molang
