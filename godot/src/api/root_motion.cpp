#include "api/api.hpp"
#include "tactus/math/real.hpp"
#include "tree/tree_names.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

using Settings = Player::Settings;
using MotionOf = Motion (*)(Player&);

Motion delta(Player& player) {
  return player.root_motion();
}

Motion total(Player& player) {
  const std::shared_ptr<PlayerInstance> instance = player.find_instance();
  const Scratch scratch;
  return instance ? instance->sample(scratch).motion_total() : Motion();
}

/// A tree's scripts use the engine's, which is where the root is in the clips.
Motion accumulator(Player& player) {
  const std::shared_ptr<PlayerInstance> instance = player.find_instance();
  if (instance && instance->compiled()->is_graph(tree_graph)) {
    const Scratch scratch;
    return instance->sample(scratch).root_pose();
  }
  Motion sum = total(player);
  sum.scale = sum.scale + Vec3{1, 1, 1};
  return sum;
}

template <MotionOf Of>
gd::Vector3 position(Player& player) {
  return to_engine(Of(player).position);
}

template <MotionOf Of>
gd::Quaternion rotation(Player& player) {
  return to_engine(Of(player).rotation);
}

gd::Vector3 scale(Player& player) {
  return to_engine(delta(player).scale);
}

gd::Vector3 total_scale(Player& player) {
  return to_engine(accumulator(player).scale);
}

template <MotionOf Of>
gd::Vector2 position_2d(Player& player) {
  return to_engine(in_plane(Of(player)).position);
}

Fixed angle_fixed(Player& player) {
  return in_plane(delta(player)).angle;
}

double angle(Player& player) {
  return to_double(angle_fixed(player));
}

gd::Vector2 scale_2d(Player& player) {
  return to_engine(in_plane(delta(player)).scale);
}

template <MotionOf Of>
gd::PackedInt64Array position_fixed(Player& player) {
  return to_raw(Of(player).position);
}

template <MotionOf Of>
gd::PackedInt64Array rotation_fixed(Player& player) {
  const Quat turn = Of(player).rotation;
  return to_raw({turn.x, turn.y, turn.z, turn.w});
}

gd::PackedInt64Array scale_fixed(Player& player) {
  return to_raw(delta(player).scale);
}

}  // namespace

void bind_root_motion(gd::ClassBinder& binder) {
  binder.group("Root Motion", "root_motion_");
  bind_setting<&Settings::root_motion_track>(
      binder, "root_motion_track",
      "The bone, 3D node or 2D node whose position, rotation and scale become root motion instead "
      "of being set, as a path from the root node. The next bake uses it, unless the source has "
      "one of its own.");
  bind_setting<&Settings::is_root_motion_local>(
      binder, "root_motion_local",
      "Whether the next bake gives root motion in the root's own axes, and not its parent's.",
      {.getter = "is_root_motion_local"});

  binder.method<&position<delta>>(
      "get_root_motion_position", {},
      "Returns the movement of the last step or advance, in the axes that the character had before "
      "it. Add [code]quaternion * get_root_motion_position()[/code] to its position.");
  binder.method<&rotation<delta>>("get_root_motion_rotation", {},
                                  "Returns the turn of the last step or advance.");
  binder.method<&scale>("get_root_motion_scale", {}, "Returns what to add to the scale.");
  binder.method<&position_2d<delta>>("get_root_motion_position_2d", {},
                                     "The same as [method get_root_motion_position], in 2D.");
  binder.method<&angle>("get_root_motion_rotation_2d", {}, "Returns the turn in 2D, in radians.");
  binder.method<&scale_2d>("get_root_motion_scale_2d", {}, "Returns what to add to a 2D scale.");

  binder.method<&position_fixed<delta>>("get_root_motion_position_fixed", {},
                                        "Returns the movement as fixed-point x, y and z.");
  binder.method<&rotation_fixed<delta>>("get_root_motion_rotation_fixed", {},
                                        "Returns the turn as fixed-point x, y, z and w.");
  binder.method<&angle_fixed>("get_root_motion_rotation_2d_fixed", {},
                              "Returns the turn in 2D, as fixed-point radians.");
  binder.method<&scale_fixed>("get_root_motion_scale_fixed", {},
                              "Returns what to add to the scale, as fixed-point x, y and z.");

  binder.method<&position<accumulator>>(
      "get_root_motion_position_accumulator", {},
      "Returns all the movement since the first tick. It does not go back when a loop wraps, and "
      "is part of the saved state. With a baked [AnimationTree], the accumulators give the root's "
      "pose in the animations, as the tree's own do.");
  binder.method<&rotation<accumulator>>("get_root_motion_rotation_accumulator", {},
                                        "Returns all the turning since the first tick.");
  binder.method<&total_scale>("get_root_motion_scale_accumulator", {},
                              "Returns one plus all the change of scale since the first tick.");
  binder.method<&position_2d<accumulator>>("get_root_motion_position_accumulator_2d", {},
                                           "Returns all the movement since the first tick, in 2D.");
  binder.method<&position_fixed<accumulator>>(
      "get_root_motion_position_accumulator_fixed", {},
      "Returns all the movement as fixed-point x, y and z.");
  binder.method<&rotation_fixed<accumulator>>(
      "get_root_motion_rotation_accumulator_fixed", {},
      "Returns all the turning as fixed-point x, y, z and w.");
}

}  // namespace tactus::godot
