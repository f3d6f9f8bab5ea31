#include "cli/assignments.hpp"

#include <iostream>

#include "tactus/io/input_error.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/math/text.hpp"

namespace tactus::apps {
namespace {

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
  text = trimmed(text);
  if (is_enclosed(text, '\'', '\'')) {
    return molang::Number::of_text(inside_of(text));
  }
  if (const std::string word = lower_case(text); word == "true" || word == "false") {
    return word == "true";
  }
  const Result<molang::Number> number = molang::Number::parse(text);
  if (!number) {
    refuse(quote(text), " is not a number, true, false or a 'string'");
  }
  return *number;
}

std::vector<Assignment> to_list(const std::string& name, std::string_view items) {
  std::vector<Assignment> list{{name}};
  while (!trimmed(items).empty()) {
    const std::size_t end = std::min(find_outside_quotes(items, ','), items.size());
    list.push_back({words(name, '[', list.size() - 1, ']'), to_value(items.substr(0, end))});
    items.remove_prefix(std::min(end + 1, items.size()));
  }
  const std::size_t length = list.size() - 1;
  if (length > limits::molang_list) {
    refuse("it has ", length, " items; the limit is ", limits::molang_list);
  }
  list.front().value = length;
  return list;
}

}  // namespace

std::vector<Assignment> parse_assignment(const std::string& name, std::string_view value) {
  if (const std::string_view text = trimmed(value); is_enclosed(text, '[', ']')) {
    return to_list(name, inside_of(text));
  }
  return {{name, to_value(value)}};
}

std::vector<Assignment> parse_assignment(std::string_view text) {
  const std::size_t sign = find_outside_quotes(text, '=');
  if (sign == std::string_view::npos) {
    refuse(quote(text), " is not NAME=VALUE");
  }
  return parse_assignment(std::string(trimmed(text.substr(0, sign))), text.substr(sign + 1));
}

void check_assignment(const molang::Program* program, const Assignment& assignment) {
  if (program == nullptr || !or_refuse(program->find(assignment.name))) {
    std::cerr << "tactus: warning: no expression has " << quote(assignment.name) << '\n';
  }
}

molang::Memory memory_with(const molang::Program& program,
                           std::span<const Assignment> assignments) {
  molang::Memory memory(program);
  for (const Assignment& assignment : assignments) {
    check_assignment(&program, assignment);
    or_refuse(memory.set(assignment.name, assignment.value));
  }
  return memory;
}

}  // namespace tactus::apps
