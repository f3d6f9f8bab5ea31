#pragma once

#include <vector>

#include "common/values.hpp"
#include "tactus/math/shapes.hpp"
#include "tactus/molang/number.hpp"
#include "tactus/net/policy.hpp"
#include "tactus/playback/character.hpp"
#include "tactus/playback/event.hpp"
#include "tactus/playback/motion.hpp"
#include "tactus/pose/hit_scene.hpp"

// Between the C structs and the C++ ones, for what is said of entities.
namespace tactus::capi {

inline tactus_entity entity_to_c(Entity entity) {
  return {entity.index, entity.generation};
}

inline Entity from_c(tactus_entity entity) {
  return {entity.index, entity.generation};
}

inline tactus_address address_to_c(Address address) {
  return address.id + (address.slot == Slot::replacement ? TACTUS_REPLACEMENT : 0);
}

Address address_from_c(tactus_address address);

inline ClientView from_c(const tactus_view& view) {
  return {from_c(view.time), view.confirmed};
}

tactus_placement to_c(const Placement& placement);
Placement placement_from_c(const tactus_placement* placement);

tactus_motion to_c(const Motion& motion);
Motion motion_from_c(const tactus_motion* motion);

tactus_shape shape_to_c(const Shape& shape);
Shape shape_from_c(const tactus_shape* shape);
std::vector<HitShape> hit_shapes_from_c(const tactus_hit_shape* list, std::size_t count);
Ray ray_from_c(const tactus_vec3* origin, const tactus_vec3* direction, tactus_fixed length);
tactus_scene_hit hit_to_c(const std::optional<SceneHit>& hit);

inline std::size_t require_joint(const Rig& rig, std::size_t joint) {
  return require_index(joint, rig.joint_count(), "joint");
}

inline std::size_t require_morph(const Rig& rig, std::size_t morph) {
  return require_index(morph, rig.morph_count(), "morph");
}

inline tactus_joint_info joint_to_c(const Rig& rig, std::size_t joint) {
  require_joint(rig, joint);
  return {text_to_c(rig.joint_name(joint)), index_to_c(rig.parent(joint))};
}

/// A pack's skin, for a pose of that rig. The pack must have the same joints.
const Skin& require_skin(const Pack& pack, std::size_t skin, const Rig& posed);

inline tactus_fixed variable_to_c(std::optional<molang::Number> value) {
  return value ? value->to_fixed().raw() : TACTUS_DEFAULT;
}

/// Calls set() with a Fixed, a Vec2, a Vec3 or a Quat.
template <typename Set>
Result<void> with_parameter_value(const tactus_fixed* values, std::size_t count, Set set) {
  if (count < 1 || count > 4) {
    throw Failure{TACTUS_BAD_ARGUMENT, "a parameter has from one to four values"};
  }
  const std::span given = require_list(values, count, "the list of values");
  const auto at = [&](std::size_t axis) { return from_c(given[axis]); };
  if (count == 1) {
    return set(at(0));
  }
  if (count == 4) {
    return set(Quat{at(0), at(1), at(2), at(3)});
  }
  return count == 2 ? set(Vec2{at(0), at(1)}) : set(Vec3{at(0), at(1), at(2)});
}

/// Passes events to a C handler.
class EventRelay {
 public:
  EventRelay(tactus_event_handler handler, void* user) : handler_(handler), user_(user) {}

  void operator()(const Event& event, Address address = {});

 private:
  tactus_event_handler handler_;
  void* user_;
  std::vector<tactus_value> spare_arguments_;
};

}  // namespace tactus::capi
