#include <cmath>

#include "api/api.hpp"
#include "errors.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::godot {
namespace {

using molang::Number;

Number number_of(double real) {
  return Number::from_real(require_finite(real));
}

Number number_of(const gd::Variant& value) {
  if (value.is<bool>() || value.is<std::int64_t>()) {
    return value.as<std::int64_t>();
  }
  if (value.is<double>()) {
    return number_of(value.as<double>());
  }
  if (!value.is<gd::String>() && !value.is<gd::StringName>()) {
    refuse("Molang has no value for a ", gd::name_of(value.type()));
  }
  return Number::of_text(value.text());
}

void set_number(Player& player, const std::string& name, Number value) {
  player.with_inputs([&](PlayerInstance& instance) { instance.set_variable(name, value); });
}

void set_variable(Player& player, const std::string& name, const gd::Variant& value) {
  for (const auto& [variable, number] : assignments_of(name, value)) {
    set_number(player, variable, number);
  }
}

void set_variable_fixed(Player& player, const std::string& name, Fixed value) {
  set_number(player, name, value);
}

Number get_number(Player& player, const std::string& name) {
  const std::shared_ptr<PlayerInstance> instance = player.instance();
  const Scratch scratch;
  return instance->sample(scratch).variable(name).value_or(0);
}

double get_variable(Player& player, const std::string& name) {
  return std::ldexp(static_cast<double>(get_number(player, name).raw()), -Number::fraction_bits);
}

Fixed get_variable_fixed(Player& player, const std::string& name) {
  return get_number(player, name).to_fixed();
}

gd::PackedStringArray get_variable_list(Player& player) {
  return gd::array_of<gd::PackedStringArray>(player.instance()->compiled()->molang_names(),
                                             &molang::Name::text);
}

}  // namespace

Assignments assignments_of(const std::string& name, const gd::Variant& value) {
  if (!value.is<gd::Array>()) {
    return {{name, number_of(value)}};
  }
  const std::vector items = value.as<gd::Array>().items();
  if (items.size() > limits::molang_list) {
    refuse("it has ", items.size(), " items; the limit is ", limits::molang_list);
  }
  Assignments assignments{{name, items.size()}};
  for (std::size_t index = 0; index < items.size(); ++index) {
    assignments.emplace_back(words(name, '[', index, ']'), number_of(items[index]));
  }
  return assignments;
}

void bind_variables(gd::ClassBinder& binder) {
  binder.method<&set_variable>(
      "set_variable", {"name", "value"},
      "Sets a Molang query or variable, such as [code]\"query.is_baby\"[/code], to a boolean, a "
      "plain number, a string or an array of those. It is saved and replicated with the rest of "
      "the state. A name that no expression uses is ignored.");
  binder.method<&set_variable_fixed>(
      "set_variable_fixed", {"name", "value"},
      "Like [method set_variable], with a fixed-point number. Use it when every peer computes the "
      "value, since floats may differ between machines.");
  binder.method<&get_variable>("get_variable", {"name"},
                               "Returns a Molang query or variable, or 0 if it is not set.");
  binder.method<&get_variable_fixed>(
      "get_variable_fixed", {"name"},
      "Like [method get_variable], but returns a fixed-point number.");
  binder.method<&get_variable_list>("get_variable_list", {},
                                    "Returns the queries and variables that its animations name.");
}

}  // namespace tactus::godot
