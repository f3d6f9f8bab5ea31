#include "api/api.hpp"
#include "errors.hpp"
#include "resources/parameter_definition.hpp"

namespace tactus::godot {
namespace {

void add_parameter(Player& player, const std::string& name, const gd::Variant& initial, double low,
                   double high, double step) {
  const gd::Dictionary record{{"initial", initial}, {"min", low}, {"max", high}, {"step", step}};
  define_checked<&Definitions::parameters>(player, name, record);
}

void add_angle_parameter(Player& player, const std::string& name, double initial, double step) {
  const gd::Dictionary record{{"initial", initial}, {"wraps", true}, {"step", step}};
  define_checked<&Definitions::parameters>(player, name, record);
}

void set_parameter(Player& player, const std::string& name, const gd::Variant& value) {
  player.with_inputs([&](PlayerInstance& instance) {
    const bool is_fixed_point = value.is<std::int64_t>() || value.is<bool>() ||
                                (value.is<double>() && !instance.compiled()->is_declared(name));
    instance.set_parameter(
        name, is_fixed_point ? ParameterNumbers{{Fixed::from_raw(value.as<std::int64_t>()), 0, 0}}
                             : ParameterNumbers::of(value));
  });
}

ParameterNumbers numbers_of_parameter(Player& player, const std::string& name) {
  const std::shared_ptr<PlayerInstance> instance = player.instance();
  const Scratch scratch;
  const Sample& sample = instance->sample(scratch);
  if (const std::optional<Quat> turn = sample.rotation_parameter(name)) {
    return {{turn->x, turn->y, turn->z}, 4, turn->w};
  }
  if (const std::optional<Vec3> vector = sample.vector_parameter(name)) {
    return {*vector, instance->compiled()->size_of_parameter(name)};
  }
  const std::optional<Fixed> number = sample.parameter(name);
  if (!number) {
    refuse("neither it nor a state machine has a parameter named ", quote(name));
  }
  return {{*number, 0, 0}};
}

Fixed get_parameter(Player& player, const std::string& name) {
  const ParameterNumbers numbers = numbers_of_parameter(player, name);
  if (numbers.size != 1) {
    refuse(quote(name), " is a vector; use get_parameter_value(), or name a component, as in ",
           quote(name + ".x"));
  }
  return numbers.values.x;
}

gd::Variant get_parameter_value(Player& player, const std::string& name) {
  return numbers_of_parameter(player, name).to_variant();
}

}  // namespace

void bind_parameters(gd::ClassBinder& binder) {
  bind_definitions<&Definitions::parameters>(
      binder, "declared_parameters",
      "What [method add_parameter] and [method add_angle_parameter] have added, by name.");
  binder.method<&add_parameter>(
      "add_parameter", {"name", {"initial", 0.0}, {"min", 0.0}, {"max", 0.0}, {"step", 0.0}},
      "Declares a float, a [Vector2] or a [Vector3], by the type of [param initial]. Each value is "
      "kept from [param min] to [param max], unless both are zero, and is rounded to [param step]. "
      "A coarser step takes fewer bytes to replicate. State machines can test it, or a component "
      "such as [code]\"move.x\"[/code].");
  binder.method<&add_angle_parameter>(
      "add_angle_parameter", {"name", {"initial", 0.0}, {"step", 0.0}},
      "Declares an angle in radians, which wraps to lie from -PI to PI.");
  binder.method<&set_parameter>(
      "set_parameter", {"name", "value"},
      "Sets a parameter, as often as every tick. State machines read it on the next tick.\n"
      "An integer is always fixed-point, where 65536 is 1.0. A parameter that the player has "
      "declared, or a modifier's input, also takes a float, a vector or a rotation. Give a state "
      "machine's own parameters only integers.");
  binder.method<&get_parameter>("get_parameter", {"name"},
                                "Returns a number or an angle, in fixed point.");
  binder.method<&get_parameter_value>(
      "get_parameter_value", {"name"},
      "Returns a parameter as a float, a [Vector2], a [Vector3] or a [Quaternion].");
}

}  // namespace tactus::godot
