#include <iostream>

#include "cli/commands.hpp"

namespace tactus::apps {

Result<void> run_molang(const MolangArguments& arguments) {
  return molang::Program::compile({&arguments.expression, 1})
      .and_then([&](const molang::Program& program) {
        return memory_with(program, arguments.assignments);
      })
      .map([](molang::Memory memory) { std::cout << memory.evaluate(0).to_string() << '\n'; });
}

}  // namespace tactus::apps
