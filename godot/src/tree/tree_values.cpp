#include "tree/tree_values.hpp"

#include <algorithm>

#include "tree/tree_names.hpp"

namespace tactus::godot {
namespace {

using Role = TreeProperty::Role;

std::int64_t index_of(std::span<const std::string> choices, std::string_view choice) {
  const auto found = std::ranges::find(choices, choice);
  return found != choices.end() ? found - choices.begin() : -1;
}

gd::Variant get_input(const PlayerInstance& instance, const TreeProperty& property, Fixed value) {
  switch (property.role) {
    case Role::flag:
      return value != 0;
    case Role::shot_request:
      return round(value);
    case Role::seek_request:
      return value >= 0 ? to_seconds(instance, value) : -1.0;
    case Role::transition_request:
      return value >= 1 && value <= property.choices.size()
                 ? property.choices[static_cast<std::size_t>(floor(value) - 1)]
                 : "";
    default:
      return is_blend_position(property.name) ? from_tree_position(value) : from_tree_number(value);
  }
}

gd::Variant get_status(const PlayerInstance& instance, const TreeProperty& property,
                       const NodeStatus& node) {
  const double fade_left = to_seconds(instance, node.fade_length - node.fade_position);
  switch (property.role) {
    case Role::active:
      return node.is_active;
    case Role::internal_active:
      return node.is_active && !node.is_fading_out;
    case Role::fade_in_remaining:
      return node.is_fading_out ? 0 : fade_left;
    case Role::fade_out_remaining:
      return node.is_fading_out ? fade_left : 0;
    case Role::time_to_restart:
      return node.repeats_in ? to_seconds(instance, *node.repeats_in) : -1;
    case Role::current_state:
      return std::string(node.state);
    case Role::current_index:
      return index_of(property.choices, node.state);
    case Role::previous_index:
      return index_of(property.choices, node.previous_state);
    case Role::backward:
      return node.is_backwards;
    default:
      return fade_left;
  }
}

ParameterNumbers to_input(const PlayerInstance& instance, const TreeProperty& property,
                          const gd::Variant& value) {
  const auto number = [](Fixed one) { return ParameterNumbers{{one, 0, 0}}; };
  const auto to_number = is_blend_position(property.name) ? to_tree_position : to_tree_number;
  switch (property.role) {
    case Role::flag:
      return number(value.as<bool>() ? 1 : 0);
    case Role::vector:
      if (property.initial.is<gd::Vector2>()) {
        const auto [x, y] = value.as<gd::Vector2>();
        return {{to_number(static_cast<double>(x)), to_number(static_cast<double>(y)), 0}, 2};
      }
      return ParameterNumbers::of(value);
    case Role::shot_request:
      return number(value.as<std::int64_t>());
    case Role::seek_request: {
      const double ticks =
          require_finite(value.as<double>()) * instance.compiled()->library().tick_rate();
      return number(ticks >= 0 ? to_fixed(ticks) : -1);
    }
    case Role::transition_request:
      return number(value.text().empty() ? 0 : request_for(property.choices, value.text()));
    default:
      return number(to_number(value.as<double>()));
  }
}

}  // namespace

double to_seconds(const PlayerInstance& instance, Fixed ticks) {
  return to_double(ticks) / instance.compiled()->library().tick_rate();
}

Fixed request_for(std::span<const std::string> choices, const std::string& choice) {
  const std::int64_t index = index_of(choices, choice);
  if (index < 0) {
    refuse("it has no state named ", quote(choice));
  }
  return index + 1;
}

gd::Variant get_tree_value(PlayerInstance& instance, const TreeProperty& property) {
  const Scratch scratch;
  const Sample& sample = instance.sample(scratch);
  if (property.role == Role::vector) {
    const std::size_t size = property.initial.is<gd::Vector2>() ? 2 : 3;
    const Vec3 value = sample.vector_parameter(property.name).value_or(Vec3());
    if (size == 2 && is_blend_position(property.name)) {
      return gd::Vector2{static_cast<float>(from_tree_position(value.x)),
                         static_cast<float>(from_tree_position(value.y))};
    }
    return ParameterNumbers{value, size}.to_variant();
  }
  if (property.can_be_set()) {
    const std::optional<Fixed> value = sample.parameter(property.name);
    return value ? get_input(instance, property, *value) : property.initial;
  }
  if (property.role < Role::length) {
    const std::optional<NodeStatus> node = sample.node(property.name);
    return node ? get_status(instance, property, *node) : property.initial;
  }
  const NodeTimes times = sample.node_times(property.name).value_or(NodeTimes());
  if (property.role == Role::delta) {
    return to_seconds(instance, times.delta);
  }
  return to_seconds(instance, property.role == Role::length ? times.length : times.position);
}

void set_tree_value(PlayerInstance& instance, const TreeProperty& property,
                    const gd::Variant& value) {
  if (value.type() != property.shown.type && !gd::can_convert(value.type(), property.shown.type)) {
    refuse("it takes a ", gd::name_of(property.shown.type), ", and not a ",
           gd::name_of(value.type()));
  }
  const ParameterNumbers numbers = to_input(instance, property, value);
  if (property.is_request()) {
    instance.set_request(property.name, numbers.values.x);
  } else {
    instance.set_parameter(property.name, numbers);
  }
}

}  // namespace tactus::godot
