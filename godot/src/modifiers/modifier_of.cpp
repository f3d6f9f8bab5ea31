// What the settings of the engine's modifiers mean to the runtime.

#include <algorithm>

#include "errors.hpp"
#include "modifiers/modifier_record.hpp"
#include "scene/joint_targets.hpp"

namespace tactus::godot {
namespace {

/// The engine's BoneAxis: +x, -x, +y, -y, +z, -z.
Vec3 signed_axis(std::int64_t axis) {
  const Fixed sign = axis % 2 == 0 ? 1 : -1;
  return {axis / 2 == 0 ? sign : 0, axis / 2 == 1 ? sign : 0, axis / 2 == 2 ? sign : 0};
}

/// `turn` is "primary" or "secondary".
modifier::LookAt::Limit look_limit(const ModifierRecord& record, const std::string& turn,
                                   bool is_positive) {
  if (!record.flag("use_angle_limitation")) {
    return {};
  }
  const bool is_symmetric = record.flag("symmetry_limitation");
  const std::string prefix = is_symmetric ? turn : turn + (is_positive ? "_positive" : "_negative");
  const Fixed angle = record.number(prefix + "_limit_angle") / (is_symmetric ? 2 : 1);
  return {std::clamp<Fixed>(angle, 0, pi),
          std::clamp<Fixed>(1 - record.number(prefix + "_damp_threshold"), 0, 1)};
}

modifier::LookAt look_at_of(const ModifierRecord& record) {
  const Vec3 forward = signed_axis(record.integer("forward_axis"));
  const Vec3 up = signed_axis(2 * record.integer("primary_rotation_axis"));
  modifier::LookAt look{.joint = record.text("joint"),
                        .forward = forward,
                        .up = up,
                        .left = look_limit(record, "primary", true),
                        .right = look_limit(record, "primary", false),
                        .upward = {0},
                        .downward = {0},
                        .from_rest = !record.flag("relative"),
                        .takes_direction = record.flag("has_origin_node"),
                        .origin = record.text("origin"),
                        .origin_offset = record.vector("origin_offset")};
  if (record.flag("use_secondary_rotation")) {
    // The engine measures that turn about a positive axis.
    const bool is_up_positive = dot(cross(forward, up), Vec3{1, 1, 1}) > 0;
    look.upward = look_limit(record, "secondary", is_up_positive);
    look.downward = look_limit(record, "secondary", !is_up_positive);
  }
  return look;
}

/// The point that reaches, in the end bone's space.
Vec3 tip_of(const ModifierRecord& record) {
  const Vec3 direction = record.has("from_parent")
                             ? record.vector("from_parent")
                             : signed_axis(record.integer("end_bone_direction"));
  return direction * std::max<Fixed>(record.number("end_bone_length"), 0);
}

modifier::GodotChainIk chain_of(const ModifierRecord& record) {
  using Method = modifier::ChainIk::Method;
  modifier::GodotChainIk chain{
      .root = record.text("root"),
      .end = record.text("end"),
      .tip = tip_of(record),
      .method = record.kind() == ModifierRecord::Kind::ccd ? Method::ccd : Method::fabrik,
      .iterations = static_cast<std::int32_t>(
          std::clamp<std::int64_t>(record.integer("max_iterations"), 0, INT32_MAX)),
      .tolerance = record.number("min_distance"),
      .max_step = std::min(record.number("angular_delta_limit"), pi),
      .has_mutable_axes = record.flag("mutable_bone_axes")};
  for (std::size_t index = 0; record.has(words(index, "/hinge")); ++index) {
    auto& joint = chain.joints.emplace_back();
    joint.hinge = record.vector(words(index, "/hinge"));
    if (record.has(words(index, "/cone"))) {
      joint.cone = std::clamp<Fixed>(record.number(words(index, "/cone")) / 2, 0, pi);
      joint.cone_right = record.vector(words(index, "/cone_right"));
      joint.cone_rotation = record.rotation(words(index, "/cone_rotation"));
    }
  }
  return chain;
}

std::string overridden_joint(const ModifierRecord& record, const Rig& rig) {
  const std::optional<std::size_t> joint = find_bone_joint(rig, record.text("bone"));
  if (!joint) {
    refuse("the baked skeleton has no bone named ", quote(record.text("bone")));
  }
  return std::string(rig.joint_name(*joint));
}

Modifier::Kind kind_of(const ModifierRecord& record, const Rig& rig) {
  using Kind = ModifierRecord::Kind;
  switch (record.kind()) {
    case Kind::position:
    case Kind::rotation:
    case Kind::scale:
      return modifier::Override{overridden_joint(record, rig),
                                static_cast<modifier::Override::Channel>(record.kind()),
                                record.flag("adds")};
    case Kind::hide:
      return modifier::Hide{overridden_joint(record, rig)};
    case Kind::look_at:
      return look_at_of(record);
    case Kind::two_bone:
      return modifier::GodotTwoBoneIk{
          record.text("root"), record.text("middle"),           record.text("end"),
          tip_of(record),      record.vector("pole_direction"), record.flag("mutable_bone_axes")};
    case Kind::ccd:
    case Kind::fabrik:
      return chain_of(record);
  }
  refuse("it is of no kind that this version knows");
}

}  // namespace

Modifier modifier_of(const std::string& name, const ModifierRecord& record, const Rig& rig) {
  return {.name = name,
          .kind = kind_of(record, rig),
          .fade = record.integer("fade_ticks"),
          .joins_previous = record.flag("joins_previous")};
}

}  // namespace tactus::godot
