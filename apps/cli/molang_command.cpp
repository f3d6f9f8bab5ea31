#include <iostream>

#include "cli/commands.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::apps {

void run_molang(const MolangArguments& arguments) {
  const auto program = or_refuse(molang::Program::compile({&arguments.expression, 1}));
  std::cout << memory_with(program, arguments.assignments).evaluate(0).to_string() << '\n';
}

}  // namespace tactus::apps
