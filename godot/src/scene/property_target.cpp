#include "scene/property_target.hpp"

#include <algorithm>

#include "errors.hpp"

namespace tactus::godot {
namespace {

std::optional<std::size_t> find_component(gd::Type type, const std::string& name) {
  std::string_view axes;
  if (type == gd::Vector2::type || type == gd::Vector3::type) {
    axes = type == gd::Vector2::type ? "xy" : "xyz";
  } else if (type == GDEXTENSION_VARIANT_TYPE_COLOR) {
    axes = "rgba";
  }
  const std::size_t found = axes.find(name);
  return name.size() == 1 && found != std::string_view::npos ? std::optional(found) : std::nullopt;
}

bool names_transform(const Target& target) {
  constexpr std::array<std::string_view, 8> parts{"position", "rotation",   "rotation_degrees",
                                                  "scale",    "quaternion", "basis",
                                                  "skew",     "transform"};
  constexpr std::string_view global = "global_";
  std::string_view name = target.members[0];
  name.remove_prefix(name.starts_with(global) ? global.size() : 0);
  return std::ranges::count(parts, name) != 0 &&
         (target.object.is_class("CanvasItem") || target.object.is_class("Node3D"));
}

gd::Variant require_value(const Target& target) {
  if (target.members.empty()) {
    refuse("its path names no property");
  }
  gd::Variant value = target.object;
  for (const std::string& name : target.members) {
    std::optional<gd::Variant> member = value.member(name);

    // Some, such as shader_parameter/tint, exist only once they are set.
    if (!member && name.find('/') == std::string::npos) {
      const auto owner = value.as<gd::Object>();
      refuse(owner ? owner.get_class().text() : gd::name_of(value.type()), " has no property ",
             quote(name));
    }
    value = member.value_or(gd::Variant());
  }
  return value;
}

}  // namespace

gd::Object PropertyTarget::bind(const Scene& scene) {
  const Target target = scene.require(path_, Target::Last::property);
  if (target.object.id() == last_object_) {
    object_ = last_object_;
    return target.object;
  }

  // A pack that was not baked in Godot has plain vectors for colors and the like.
  const Layout& own = layout_of(require_value(target).type());
  const Part& part = layout_->parts.front();
  if (part.tag.empty() && own.parts.size() == 1 && own.parts.front().kind == part.kind) {
    layout_ = &own;
  }
  std::string members;
  for (const std::string& name : target.members) {
    members += ':' + name;
  }
  members_ = gd::NodePath(members);
  is_transform_ = names_transform(target);
  choose_accessors(target);
  object_ = last_object_ = target.object.id();
  return target.object;
}

void PropertyTarget::choose_accessors(const Target& target) {
  setter_ = {};
  getter_ = {};
  const std::optional<gd::Accessors> accessors = find_accessors(target.object, target.members[0]);

  // A script's _set() sees every property first.
  if (!accessors || target.object.has_method("_set")) {
    return;
  }
  const gd::Type given = layout_->type;
  if (target.members.size() == 1 && accessors->type == given) {
    setter_ = accessors->setter;
  } else if (target.members.size() == 1 && given != GDEXTENSION_VARIANT_TYPE_NIL &&
             !gd::can_convert(given, accessors->type)) {
    refuse("its keys are of type ", gd::name_of(given), ", and the property ",
           gd::name_of(accessors->type));
  } else if (target.members.size() == 2 && given == gd::type_of<double>()) {
    if (const auto component = find_component(accessors->type, target.members[1])) {
      setter_ = accessors->setter;
      getter_ = accessors->getter;
      component_ = *component;
    }
  }
}

gd::Variant PropertyTarget::get(const gd::Object& object) const {
  return object.get_indexed(members_);
}

void PropertyTarget::set(const gd::Object& object, const gd::Variant& value) const {
  object.set_indexed(members_, value);
}

void PropertyTarget::set(const gd::Object& object, const Value* parts,
                         const ConstantReader& constants) const {
  if (!setter_) {
    const auto* key = std::get_if<Resource>(parts);
    set(object, key != nullptr ? constants.read(*key) : layout_->to_variant(parts));
    return;
  }
  PlainValue value{};
  layout_->join(parts, value);
  if (getter_) {
    const auto number = static_cast<float>(value.real);
    value.floats = {};
    getter_.call_raw(object.pointer(), nullptr, &value);
    value.floats[component_] = number;
  }
  setter_.call_raw(object.pointer(), &value, nullptr);
}

}  // namespace tactus::godot
