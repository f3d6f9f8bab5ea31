#pragma once

#include <cmath>
#include <map>
#include <string>

#include "support/results.hpp"
#include "tactus/molang/program.hpp"

namespace tactus::test {

using Variables = std::map<std::string, double>;

inline double real_of(molang::Number number) {
  return std::ldexp(static_cast<double>(number.raw()), -molang::Number::fraction_bits);
}

inline molang::Number number_of(double real) {
  return molang::Number::from_raw(
      static_cast<detail::Wide>(std::ldexp(real, molang::Number::fraction_bits)));
}

inline Result<molang::Program> compile(const std::string& expression) {
  return molang::Program::compile({&expression, 1});
}

inline molang::Memory memory_of(const molang::Program& program, const Variables& variables) {
  molang::Memory memory(program);
  for (const auto& [name, value] : variables) {
    must(memory.set(name, number_of(value)));
  }
  return memory;
}

inline double value_of(const std::string& expression, const Variables& variables = {}) {
  return real_of(memory_of(must(compile(expression)), variables).evaluate(0));
}

}  // namespace tactus::test
