#include "molang/spelling.hpp"

#include "molang/arithmetic.hpp"

namespace tactus::molang {

std::string full_name(std::string_view word, bool is_called) {
  if (word == "this" || word == "true" || word == "false") {
    return std::string(word);
  }
  if (word.find('.') == std::string_view::npos) {
    return std::string(is_called || word == "pi" || word == "e" ? "math." : "variable.")
        .append(word);
  }
  for (const std::string_view space : {"query", "variable", "temp", "context"}) {
    if (word[0] == space[0] && word[1] == '.') {
      return std::string(space).append(word.substr(1));
    }
  }
  return std::string(word);
}

std::optional<Number> constant_named(std::string_view name) {
  if (name == "true" || name == "false") {
    return name == "true";
  }
  if (name == "math.pi") {
    return pi;
  }
  if (name == "math.e") {
    return exponential(1);
  }
  const bool is_resource = name.starts_with("geometry.") || name.starts_with("material.") ||
                           name.starts_with("texture.");
  return is_resource ? std::optional(Number::of_text(name)) : std::nullopt;
}

bool is_temporary(std::string_view name) {
  return name.starts_with("temp.");
}

bool is_assignable(std::string_view name) {
  return is_temporary(name) || name.starts_with("variable.") || name.starts_with("->variable.");
}

}  // namespace tactus::molang
