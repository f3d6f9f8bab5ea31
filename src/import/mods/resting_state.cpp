#include "import/mods/resting_state.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "import/bedrock/clips.hpp"
#include "import/bedrock/molang/engine_values.hpp"
#include "import/bedrock/state_fields.hpp"
#include "math/text.hpp"
#include "molang/lexer.hpp"
#include "tactus/molang/program.hpp"

namespace tactus::detail::bedrock {
namespace {

std::vector<std::string> names_in(const std::string& expression) {
  using molang::Token;
  std::vector<std::string> names;
  for (Token token = molang::token_at(expression, 0); token.kind != Token::Kind::end;
       token = molang::token_at(expression, token.end())) {
    if (token.kind == Token::Kind::word) {
      names.push_back(lower_case(token.text));
    }
  }
  return names;
}

}  // namespace

RestingState::RestingState(const Json& description, const Json& arrays)
    : defaults_(engine_defaults(description)) {
  // The scripts' own reader names their faults.
  Warnings ignored;
  for (const char* name : {"initialize", "pre_animation"}) {
    ignored.attempt(name, [&] {
      scripts_.push_back(read_script(read_lines(description["scripts"][name], ignored), ignored));
    });
  }
  for (const Json& group : arrays.members()) {
    for (const Json& array : group.members()) {
      arrays_[lower_case(array.key())] = read_lines(array, ignored);
    }
  }
}

molang::Number RestingState::evaluate(const std::string& expression) const {
  std::vector<std::string> texts = scripts_;
  const std::vector<std::string> names = names_in(expression);
  std::map<std::string, std::vector<std::string>> items;
  for (const std::string& name : names) {
    if (arrays_.contains(name)) {
      items.try_emplace(name, resources_in(name));
    }
  }
  texts.push_back(expression);
  const Result<molang::Program> program = molang::Program::compile(texts, defaults_);
  if (!program) {
    return 0;
  }
  molang::Memory memory(*program);
  for (const auto& [name, resources] : items) {
    // Items past Molang's longest list cannot be set, and are not chosen at rest.
    std::size_t count = 0;
    while (count < resources.size() &&
           memory.set(words(name, '[', count, ']'), molang::Number::of_text(resources[count]))) {
      ++count;
    }
    or_refuse(memory.set(name, count));
  }
  for (std::size_t script = 0; script < scripts_.size(); ++script) {
    memory.evaluate(script);
  }
  return memory.evaluate(scripts_.size());
}

std::vector<std::string> RestingState::resources_in(const std::string& expression) const {
  std::vector<std::string> resources;
  std::set<std::string> opened;
  std::vector<std::string> pending = names_in(expression);
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    const std::string name = std::move(pending.back());
    pending.pop_back();
    if (name.starts_with("geometry.") || name.starts_with("texture.") ||
        name.starts_with("material.")) {
      resources.push_back(name);
    } else if (arrays_.contains(name) && opened.insert(name).second) {
      // An array's items may be arrays, whose own items then take their place.
      std::vector<std::string> inner;
      for (const std::string& item : arrays_.at(name)) {
        std::ranges::move(names_in(item), std::back_inserter(inner));
      }
      pending.insert(pending.end(), inner.rbegin(), inner.rend());
    }
  }
  return resources;
}

}  // namespace tactus::detail::bedrock
