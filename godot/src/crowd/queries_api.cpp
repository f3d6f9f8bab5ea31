// What a crowd's members are playing, where their bones are, and what a ray hits.

#include "crowd/crowd_node.hpp"
#include "errors.hpp"
#include "tactus/pose/poser.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

ControllerStatus member_status(CrowdNode& node, std::int64_t member, const std::string& layer) {
  const std::shared_ptr<CrowdState> state = node.state();
  const Sample* sample = state->sample(state->require(member));
  return sample != nullptr ? sample->controller(layer).value_or(ControllerStatus())
                           : ControllerStatus();
}

std::string get_member_animation(CrowdNode& node, std::int64_t member, const std::string& layer) {
  return std::string(member_status(node, member, layer).clip);
}

Fixed get_member_position_fixed(CrowdNode& node, std::int64_t member, const std::string& layer) {
  return member_status(node, member, layer).position;
}

Tick get_member_position(CrowdNode& node, std::int64_t member, const std::string& layer) {
  return floor(get_member_position_fixed(node, member, layer));
}

gd::Transform3D get_member_bone(CrowdNode& node, std::int64_t member, const std::string& bone) {
  const std::shared_ptr<CrowdState> state = node.state();
  const Entity entity = state->require(member);
  const Rig& rig = state->compiled->library().rig();
  const std::optional<std::size_t> joint = find_bone_joint(rig, bone);
  if (!joint) {
    refuse("the baked skeleton has no bone named ", quote(bone));
  }
  Poser poser(rig);
  ModelPose pose(rig);
  or_refuse(poser.pose(state->require_sample(entity), pose));
  const Skin skin{.bindings = {{static_cast<std::uint32_t>(*joint), to_rows({})}}};
  Matrix3x4<float> matrix{};
  or_refuse(poser.skinning_matrices(pose, skin, {&matrix, 1}));
  return from_rows(matrix);
}

gd::Dictionary raycast_crowd(CrowdNode& node, const gd::Vector3& from, const gd::Vector3& direction,
                             Fixed length, Tick ticks_ago) {
  const std::shared_ptr<CrowdState> state = node.state();
  const std::vector definitions = shapes_in(node.settings.hit_shapes);
  if (definitions.empty()) {
    refuse("it has no hit_shapes");
  }
  HitShapes shapes = state->compiled->hit_shapes(definitions, CompiledLibrary::Space::model);
  Ray ray{to_fixed_vector(from), to_fixed_vector(direction), length < 0 ? Fixed::max() : length};
  gd::Dictionary result;
  for (const Entity entity :
       state->crowd.members_along({from.x, from.y, from.z}, {direction.x, direction.y, direction.z},
                                  static_cast<float>(node.settings.margin))) {
    const Sample* sample =
        state->world.contains(entity) ? state->sample(entity, ticks_ago) : nullptr;
    if (sample == nullptr) {
      continue;
    }
    or_refuse(shapes.place(*sample, to_placement(from_rows(*state->crowd.transform(entity)))));
    if (const std::optional<Hit> hit = shapes.raycast(ray); hit && hit->distance < ray.length) {
      ray.length = hit->distance;
      result.set("member", handle_of(entity));
      describe_hit(*hit, definitions[hit->shape]->to_hit_shape().joint, result);
    }
  }
  return result;
}

}  // namespace

void bind_crowd_queries(gd::ClassBinder& binder) {
  const gd::Parameter layer{"controller", "base"};
  binder.method<&get_member_animation>(
      "get_current_animation", {"member", layer},
      "Returns the animation that a member is playing, or an empty name.");
  binder.method<&get_member_position>(
      "get_current_animation_position", {"member", layer},
      "Returns a member's position in its animation, in whole ticks.");
  binder.method<&get_member_position_fixed>(
      "get_current_animation_position_fixed", {"member", layer},
      "Returns a member's exact position in its animation, in 65536ths of a tick.");
  binder.method<&get_member_bone>("get_bone_transform", {"member", "bone"},
                                  "Returns where a bone is in this tick, relative to the member.");
  binder.method<&raycast_crowd>(
      "raycast", {"origin", "direction", {"length", -1}, {"ticks_ago", 0}},
      "Returns the nearest hit on any member's [member hit_shapes]. It has the fields that [method "
      "TactusPlayer.raycast] gives, and [code]member[/code]. The ray is relative to this node. "
      "[param ticks_ago] takes past poses, at the present transforms.");
}

}  // namespace tactus::godot
