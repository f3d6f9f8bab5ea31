#include "tree/advance_expressions.hpp"

#include <algorithm>

#include "instance/player_instance.hpp"
#include "tree/tree_names.hpp"

namespace tactus::godot {
namespace {

bool holds(const gd::RefCounted& expression, const gd::Object& base) {
  if (!base || !expression) {
    return static_cast<bool>(expression);
  }
  static const gd::ConstantName execute("execute");
  static const gd::ConstantName has_failed("has_execute_failed");
  const gd::Variant result = expression.call(execute, gd::Array(), base, false);
  return !expression.call(has_failed).as<bool>() && result.is_truthy();
}

}  // namespace

gd::RefCounted parse_expression(const std::string& text) {
  auto expression = gd::construct("Expression").as<gd::RefCounted>();
  return expression.call("parse", text).as<std::int64_t>() == 0 ? expression : gd::RefCounted();
}

void AdvanceExpressions::add(const CharacterDefinition& character) {
  for (const Parameter& parameter : character.parameters) {
    if (parameter.name.starts_with(expression_prefix)) {
      by_parameter_[parameter.name] =
          parse_expression(parameter.name.substr(expression_prefix.size()));
    }
  }
}

void AdvanceExpressions::evaluate(PlayerInstance& instance, gd::ObjectId base) const {
  std::vector<std::string_view> evaluated;
  const Scratch scratch;

  // A result that changes may lead the tick to other states, with other expressions.
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    Sample& sample = instance.sample(scratch);
    for (const std::string_view name : sample.tested_parameters()) {
      const auto found = by_parameter_.find(name);
      if (found == by_parameter_.end() || std::ranges::count(evaluated, name) != 0) {
        continue;
      }
      evaluated.push_back(name);
      const Fixed result = holds(found->second, gd::Object(base)) ? 1 : 0;
      if (result != sample.parameter(name)) {
        instance.set_parameter(name, {{result, 0, 0}});
        has_changed = true;
        break;
      }
    }
  }
}

}  // namespace tactus::godot
