#include "values.hpp"

#include <algorithm>

#include "guard.hpp"

namespace tactus::capi {

static_assert(TACTUS_VALUE_RESOURCE == std::variant_size_v<Value>);
static_assert(TACTUS_EVENT_START == static_cast<int>(EventKind::start));
static_assert(TACTUS_PARAMETER_ROTATION == static_cast<int>(ParameterType::rotation));
static_assert(TACTUS_OCCASION_CANCEL == static_cast<int>(Occasion::cancel));

Quat from_c(const tactus_quat& turn) {
  const Vec3 axis = from_c(tactus_vec3{turn.x, turn.y, turn.z});
  return axis == Vec3() ? Quat() : Quat{axis.x, axis.y, axis.z, Fixed::from_raw(turn.w)};
}

Parameter from_c(const tactus_parameter& parameter) {
  Parameter declared{
      .name = std::string(require_text(parameter.name, "a parameter's name")),
      .initial = Fixed::from_raw(parameter.initial.x),
      .type = require_choice(parameter.type, ParameterType::rotation, "a type of parameter"),
      .step = Fixed::from_raw(parameter.step)};
  if (parameter.low != 0 || parameter.high != 0) {
    declared.range = {Fixed::from_raw(parameter.low), Fixed::from_raw(parameter.high)};
  }
  const bool is_vector =
      declared.type == ParameterType::vector2 || declared.type == ParameterType::vector3;
  if (is_vector && from_c(parameter.initial) != Vec3()) {
    declared.initial = 0;
    declared.initial_vector = from_c(parameter.initial);
  }
  return declared;
}

Placement from_c(const tactus_placement& placement) {
  Placement converted{from_c(placement.position), from_c(placement.rotation),
                      Fixed::from_raw(placement.scale)};
  const std::array axes{from_c(placement.axes[0]), from_c(placement.axes[1]),
                        from_c(placement.axes[2])};
  converted.axes = axes != std::array<Vec3, 3>() ? axes : converted.axes;
  return converted;
}

Shape from_c(const tactus_shape& shape) {
  switch (require_choice(shape.kind, TACTUS_BOX, "a kind of shape")) {
    case TACTUS_SPHERE:
      return Sphere{from_c(shape.center), Fixed::from_raw(shape.radius)};
    case TACTUS_CAPSULE:
      return Capsule{from_c(shape.from), from_c(shape.to), Fixed::from_raw(shape.radius)};
    default:
      return Box{from_c(shape.center), from_c(shape.half_size), from_c(shape.rotation)};
  }
}

std::vector<HitShape> hit_shapes_from_c(const tactus_hit_shape* list, std::size_t count) {
  std::vector<HitShape> converted;
  for (const auto& [joint, shape] : require_list(list, count, "the list")) {
    converted.push_back({std::string(require_text(joint, "a joint's name")), from_c(shape)});
  }
  return converted;
}

tactus_value value_to_c(const Value& value) {
  tactus_value given{.type = static_cast<std::int64_t>(value.index()) + 1};
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    given.text = to_c(*text);
  } else if (const auto* resource = std::get_if<Resource>(&value)) {
    given.text = to_c(resource->bytes);
  } else {
    std::ranges::copy(RawValue(value).numbers, given.numbers);
  }
  return given;
}

void EventRelay::operator()(const Event& event, std::uint32_t net_id) {
  // Taken out, since the handler may cause another event.
  std::vector<tactus_value> arguments = std::move(spare_arguments_);
  arguments.resize(event.arguments.size());
  std::ranges::transform(event.arguments, arguments.begin(), value_to_c);
  const tactus_event given{.kind = static_cast<std::int64_t>(event.kind),
                           .occasion = static_cast<std::int64_t>(event.occasion),
                           .cosmetic = event.cosmetic ? 1 : 0,
                           .name = to_c(event.name),
                           .controller = to_c(event.controller),
                           .clip = to_c(event.clip),
                           .arguments = arguments.data(),
                           .argument_count = arguments.size(),
                           .tick = event.tick,
                           .id = event.id(),
                           .entity = {event.entity.index, event.entity.generation},
                           .net_id = net_id};
  handler_(user_, &given);
  spare_arguments_ = std::move(arguments);
}

}  // namespace tactus::capi
