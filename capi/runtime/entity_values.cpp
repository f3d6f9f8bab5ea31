#include "runtime/entity_values.hpp"

#include <algorithm>

namespace tactus::capi {

static_assert(TACTUS_EVENT_START == static_cast<int>(EventKind::start));
static_assert(TACTUS_OCCASION_CANCEL == static_cast<int>(Occasion::cancel));

Address address_from_c(tactus_address address) {
  if (address >= 2 * TACTUS_REPLACEMENT) {
    throw Failure{TACTUS_BAD_ARGUMENT, std::to_string(address) + " is not an address"};
  }
  return {static_cast<NetId>(address),
          address >= TACTUS_REPLACEMENT ? Slot::replacement : Slot::main};
}

tactus_placement to_c(const Placement& placement) {
  const auto& [x, y, z] = placement.axes;
  return {to_c(placement.position),
          to_c(placement.rotation),
          placement.scale.raw(),
          {to_c(x), to_c(y), to_c(z)}};
}

Placement placement_from_c(const tactus_placement* placement) {
  const tactus_placement& given = require(placement, "the placement");
  Placement converted{from_c(given.position), rotation_from_c(given.rotation),
                      unless_default(given.scale).value_or(1)};
  const std::array axes{from_c(given.axes[0]), from_c(given.axes[1]), from_c(given.axes[2])};
  if (axes != std::array<Vec3, 3>()) {
    converted.axes = axes;
  } else if (given.scale == 0) {
    throw Failure{
        TACTUS_BAD_ARGUMENT,
        "a placement's scale is zero; set it to TACTUS_ONE, or give its axes if you mean that"};
  }
  return converted;
}

tactus_motion to_c(const Motion& motion) {
  return {to_c(motion.position), to_c(motion.rotation), to_c(motion.scale)};
}

Motion motion_from_c(const tactus_motion* motion) {
  const auto& [position, rotation, scale] = require(motion, "the motion");
  return {from_c(position), rotation_from_c(rotation), from_c(scale)};
}

tactus_shape shape_to_c(const Shape& shape) {
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    return {.kind = TACTUS_SPHERE, .center = to_c(sphere->center), .radius = sphere->radius.raw()};
  }
  if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    return {.kind = TACTUS_CAPSULE,
            .from = to_c(capsule->from),
            .to = to_c(capsule->to),
            .radius = capsule->radius.raw()};
  }
  const Box& box = std::get<Box>(shape);
  return {.kind = TACTUS_BOX,
          .center = to_c(box.center),
          .half_size = to_c(box.half_size),
          .rotation = to_c(box.rotation)};
}

Shape shape_from_c(const tactus_shape* shape) {
  const tactus_shape& given = require(shape, "the shape");
  switch (require_choice(given.kind, TACTUS_BOX, "a kind of shape")) {
    case TACTUS_SPHERE:
      return Sphere{from_c(given.center), from_c(given.radius)};
    case TACTUS_CAPSULE:
      return Capsule{from_c(given.from), from_c(given.to), from_c(given.radius)};
    default:
      return Box{from_c(given.center), from_c(given.half_size), rotation_from_c(given.rotation)};
  }
}

std::vector<HitShape> hit_shapes_from_c(const tactus_hit_shape* list, std::size_t count) {
  std::vector<HitShape> converted;
  for (const auto& [joint, shape] : require_list(list, count, "the list")) {
    converted.push_back({std::string(require_text(joint, "a joint's name")), shape_from_c(&shape)});
  }
  return converted;
}

Ray ray_from_c(const tactus_vec3* origin, const tactus_vec3* direction, tactus_fixed length) {
  return {from_c(require(origin, "the origin")), from_c(require(direction, "the direction")),
          from_c(length)};
}

tactus_scene_hit hit_to_c(const std::optional<SceneHit>& hit) {
  if (!hit) {
    return {.shape = -1};
  }
  return {entity_to_c(hit->entity), static_cast<std::int64_t>(hit->shape), hit->distance.raw(),
          to_c(hit->point), to_c(hit->normal)};
}

const Skin& require_skin(const Pack& pack, std::size_t skin, const Rig& posed) {
  const Rig& rig = pack.rig();
  const Skin& chosen = require_item(pack.skins(), skin, "skin");
  const auto is_shared = [&](const Skin::Binding& binding) {
    return binding.joint < posed.joint_count() &&
           posed.joint_name(binding.joint) == rig.joint_name(binding.joint);
  };
  if (!rig.is_copy_of(posed) && !std::ranges::all_of(chosen.bindings, is_shared)) {
    throw Failure{TACTUS_REFUSED, "the skin belongs to another rig"};
  }
  return chosen;
}

void EventRelay::operator()(const Event& event, Address address) {
  // Taken out, since the handler may cause another event.
  std::vector<tactus_value> arguments = std::move(spare_arguments_);
  arguments.resize(event.arguments.size());
  std::ranges::transform(event.arguments, arguments.begin(), value_to_c);
  const tactus_event given{.kind = to_c(event.kind),
                           .occasion = to_c(event.occasion),
                           .cosmetic = to_c(event.cosmetic),
                           .name = text_to_c(event.name),
                           .controller = text_to_c(event.controller),
                           .clip = text_to_c(event.clip),
                           .arguments = arguments.data(),
                           .argument_count = arguments.size(),
                           .tick = event.tick,
                           .id = event.id(),
                           .entity = entity_to_c(event.entity),
                           .net_id = address.id,
                           .address = address_to_c(address),
                           .path = text_to_c(event.path),
                           .undo = text_to_c(event.undo),
                           .played_at = event.played_at,
                           .ordinal = event.ordinal,
                           .pass = event.pass,
                           .key = event.key};
  handler_(user_, &given);
  spare_arguments_ = std::move(arguments);
}

}  // namespace tactus::capi
