#include "cli/assignments.hpp"

#include <iostream>

#include "math/text.hpp"
#include "source/input_error.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::apps {
namespace {

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::size_t find_outside_quotes(std::string_view text, char wanted) {
  bool is_quoted = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    is_quoted = is_quoted != (text[index] == '\'');
    if (text[index] == wanted && !is_quoted) {
      return index;
    }
  }
  return std::string_view::npos;
}

bool is_enclosed(std::string_view text, char opening, char closing) {
  return text.size() >= 2 && text.front() == opening && text.back() == closing;
}

std::string_view inside_of(std::string_view text) {
  return text.substr(1, text.size() - 2);
}

molang::Number to_value(std::string_view text) {
  text = without_blanks(text);
  if (is_enclosed(text, '\'', '\'')) {
    return molang::Number::of_text(inside_of(text));
  }
  if (const std::string word = detail::lower_case(text); word == "true" || word == "false") {
    return word == "true";
  }
  const Result<molang::Number> number = molang::Number::parse(text);
  if (!number) {
    detail::refuse(detail::quote(text), " is not a number, true, false or a 'string'");
  }
  return *number;
}

std::vector<Assignment> to_list(const std::string& name, std::string_view items) {
  std::vector<Assignment> list{{name}};
  while (!without_blanks(items).empty()) {
    const std::size_t end = std::min(find_outside_quotes(items, ','), items.size());
    list.push_back(
        {detail::words(name, '[', list.size() - 1, ']'), to_value(items.substr(0, end))});
    items.remove_prefix(std::min(end + 1, items.size()));
  }
  const std::size_t length = list.size() - 1;
  if (length > limits::molang_list) {
    detail::refuse(detail::over_limit(length, "items", limits::molang_list));
  }
  list.front().value = length;
  return list;
}

}  // namespace

Result<std::vector<Assignment>> parse_assignment(const std::string& name, std::string_view value) {
  return detail::catch_input_error([&]() -> std::vector<Assignment> {
    if (const std::string_view text = without_blanks(value); is_enclosed(text, '[', ']')) {
      return to_list(name, inside_of(text));
    }
    return {{name, to_value(value)}};
  });
}

Result<std::vector<Assignment>> parse_assignment(std::string_view text) {
  const std::size_t sign = find_outside_quotes(text, '=');
  if (sign == std::string_view::npos) {
    return fail(detail::quote(text) + " is not NAME=VALUE");
  }
  return parse_assignment(std::string(without_blanks(text.substr(0, sign))), text.substr(sign + 1));
}

Result<void> check_assignment(const molang::Program* program, const Assignment& assignment) {
  const Result<std::optional<std::size_t>> slot =
      program != nullptr ? program->find(assignment.name) : std::nullopt;
  if (slot && !*slot) {
    std::cerr << "tactus: warning: no expression has " << detail::quote(assignment.name) << '\n';
  }
  return slot.map([](std::optional<std::size_t> /*slot*/) {});
}

Result<molang::Memory> memory_with(const molang::Program& program,
                                   std::span<const Assignment> assignments) {
  return detail::catch_input_error([&] {
    molang::Memory memory(program);
    for (const Assignment& assignment : assignments) {
      detail::or_refuse(check_assignment(&program, assignment));
      detail::or_refuse(memory.set(assignment.name, assignment.value));
    }
    return memory;
  });
}

}  // namespace tactus::apps
