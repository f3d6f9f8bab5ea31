#include "modifiers/baked_modifier.hpp"

#include <algorithm>

#include "instance/player_instance.hpp"
#include "tactus/math/real.hpp"
#include "values/transforms.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

gd::Node3D node_at(const gd::Node& from, const gd::Variant& path) {
  return from.get_node_or_null(path.as<gd::NodePath>()).as<gd::Node3D>();
}

}  // namespace

BakedModifier::BakedModifier(std::string name, const ModifierRecord& record)
    : name_(std::move(name)),
      path_(record.text("node")),
      kind_(record.kind()),
      setting_(record.integer("setting")),
      has_origin_node_(record.flag("has_origin_node")) {}

gd::Node3D BakedModifier::find_node(const gd::Node& root) const {
  return root ? root.get_node_or_null(path_).as<gd::Node3D>() : gd::Node3D();
}

BakedModifier::Inputs BakedModifier::inputs_of(const gd::Node3D& node) const {
  static const gd::ConstantName active("active");
  static const gd::ConstantName influence("influence");
  static const gd::ConstantName setting_count("setting_count");
  static const gd::ConstantName get_target_node("get_target_node");
  static const gd::ConstantName get_pole_node("get_pole_node");

  const bool is_look_at = kind_ == ModifierRecord::Kind::look_at;
  if (!node || !node.get(active).as<bool>() ||
      (!is_look_at && setting_ >= node.get(setting_count).as<std::int64_t>())) {
    return {};
  }
  const source::Matrix to_skeleton = inverse_world_matrix_of(node.get_parent().as<gd::Node3D>());
  const auto point_of = [&](const gd::Variant& path, const source::Vector& offset = {}) {
    const gd::Node3D found = node_at(node, path);
    const source::Vector point = source::transform_point(world_matrix_of(found), offset);
    return found ? std::optional(to_fixed_vector(source::transform_point(to_skeleton, point)))
                 : std::nullopt;
  };

  Inputs inputs{
      std::clamp<Fixed>(to_fixed(node.get(influence).as<double>()), 0, 1),
      point_of(is_look_at ? node.call(get_target_node) : node.call(get_target_node, setting_))};
  if (kind_ == ModifierRecord::Kind::two_bone) {
    inputs.pole = point_of(node.call(get_pole_node, setting_));
    inputs.target = inputs.pole ? inputs.target : std::nullopt;
  } else if (has_origin_node_ && inputs.target) {
    const std::optional<Vec3> eye = point_of(
        node.get("origin_external_node"), to_doubles(node.get("origin_offset").as<gd::Vector3>()));
    inputs.target = eye ? std::optional(*inputs.target - *eye) : std::nullopt;
  }
  return inputs.target && inputs.weight != 0 ? inputs : Inputs();
}

void BakedModifier::read_inputs(const gd::Node3D& node, const Sample& before,
                                PlayerInstance& instance) const {
  const auto has_say = [&](const std::string& input) {
    return instance.has_say_over(name_, input);
  };
  if (!has_say(weight_) && !has_say(target_) && !has_say(pole_)) {
    return;
  }
  const Inputs inputs = inputs_of(node);
  if (has_say(weight_) && before.parameter(weight_) != inputs.weight) {
    instance.set_parameter(weight_, {{inputs.weight, 0, 0}});
  }
  for (const auto& [name, point] : {std::pair(&target_, inputs.target), {&pole_, inputs.pole}}) {
    if (point && has_say(*name) && before.vector_parameter(*name) != point) {
      instance.set_parameter(*name, {*point, 3});
    }
  }
}

}  // namespace tactus::godot
