#pragma once

#include <span>

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace tactus::apps {

inline constexpr const char* molang_notes = R"text(
Angles are in degrees. A query or variable that is not set reads 0. A value is a
number, true, false, a 'string' or a [list, of, those].

Examples:
  tactus molang "math.sin(q.anim_time * 360)" --set q.anim_time=0.25
  tactus molang "v.a = 3; return v.a * q.speed;" --set q.speed=1.5)text";

inline void add_assignments(CLI::App& command, std::vector<Assignment>& assignments) {
  const auto read = [&assignments](const std::string& text) {
    std::ranges::move(parse_assignment(text), std::back_inserter(assignments));
  };
  add_repeated(command, "--set", "NAME=VALUE", "Give a Molang query or variable a value", read);
}

/// An expression may begin with a minus sign, which would make an option of it. This puts a space
/// in front, and add_molang() takes it off again.
inline void hide_minus_signs(std::span<std::string> words) {
  if (words.empty() || words.front() != "molang") {
    return;
  }
  for (std::string& word : words) {
    if (word.starts_with('-') && !word.starts_with("--") && word != "-h") {
      word.insert(0, " ");
    }
  }
}

inline CLI::App* add_molang(CLI::App& app, MolangArguments& arguments) {
  CLI::App* command = app.add_subcommand("molang", "Print the value of a Molang expression");
  const auto read_expression = [&arguments](const std::string& text) {
    arguments.expression = text.substr(text.starts_with(" -") ? 1 : 0);
  };
  command->add_option_function<std::string>("EXPRESSION", read_expression, "In quotes")
      ->type_name("")
      ->required();
  add_assignments(*command, arguments.assignments);
  return command->footer(molang_notes);
}

}  // namespace tactus::apps
