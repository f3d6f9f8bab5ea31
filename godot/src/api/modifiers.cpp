#include "api/api.hpp"
#include "errors.hpp"

namespace tactus::godot {
namespace {

using OverrideKind = ModifierRecord::Kind;

/// In the order of their kinds.
constexpr std::array override_inputs{".position", ".rotation", ".scale"};

/// Nothing unless it is an override.
std::optional<OverrideKind> find_override(const Player& player, const std::string& name) {
  const gd::Variant fields = player.definitions.modifiers.get(gd::StringName(name));
  const ModifierRecord record(fields.as<gd::Dictionary>());
  return fields.is_nil() || record.is_baked() ? std::nullopt : std::optional(record.kind());
}

OverrideKind require_override(const Player& player, const std::string& name) {
  const std::optional<OverrideKind> kind = find_override(player, name);
  if (!kind) {
    refuse("there is no bone override named ", quote(name), "; call add_bone_override()");
  }
  return *kind;
}

void add_bone_override(Player& player, const std::string& name, const std::string& bone,
                       OverrideKind kind, bool adds, Tick fade) {
  if (kind < OverrideKind::position || kind > OverrideKind::hide) {
    refuse("the kind must be one of the OVERRIDE constants");
  }
  if (player.definitions.modifiers.has(gd::StringName(name)) && !find_override(player, name)) {
    refuse("a baked modifier is already named ", quote(name));
  }
  const gd::Dictionary record{{"kind", kind}, {"bone", bone}, {"adds", adds}, {"fade_ticks", fade}};
  define_checked<&Definitions::modifiers>(player, name, record);
}

void remove_bone_override(Player& player, const std::string& name) {
  require_override(player, name);
  define<&Definitions::modifiers>(player, name, {});
}

void set_bone_override(Player& player, const std::string& name, const gd::Variant& value,
                       double weight) {
  const OverrideKind kind = require_override(player, name);
  const ParameterNumbers share = ParameterNumbers::of(weight);
  const bool fits = kind == OverrideKind::rotation
                        ? value.is<gd::Quaternion>()
                        : kind != OverrideKind::hide && value.is<gd::Vector3>();
  if (!fits && !value.is_nil()) {
    refuse("a position or a scale is a Vector3, a rotation is a Quaternion, and hiding takes null");
  }
  player.with_inputs([&](PlayerInstance& instance) {
    if (fits) {
      instance.set_parameter(name + override_inputs[static_cast<std::size_t>(kind)],
                             ParameterNumbers::of(value));
    }
    instance.set_parameter(name + ".weight", share);
  });
}

}  // namespace

void bind_modifiers(gd::ClassBinder& binder) {
  const auto add_kind = [&](const char* name, OverrideKind kind, const char* help) {
    binder.constant("BoneOverride", name, static_cast<std::int64_t>(kind), help);
  };
  add_kind("OVERRIDE_POSITION", OverrideKind::position,
           "A [Vector3], relative to the bone's parent.");
  add_kind("OVERRIDE_ROTATION", OverrideKind::rotation,
           "A [Quaternion]. One that adds turns the bone about its own axes.");
  add_kind("OVERRIDE_SCALE", OverrideKind::scale,
           "A [Vector3]. One that adds multiplies the scale.");
  add_kind("OVERRIDE_HIDE", OverrideKind::hide,
           "Shrinks the bone and all below it to nothing, with their hit shapes.");

  binder.group("Modifiers");
  bind_setting<&Player::Settings::bakes_modifiers>(
      binder, "bake_modifiers",
      "Whether a bake includes the skeleton's [LookAtModifier3D], [TwoBoneIK3D], [CCDIK3D] and "
      "[FABRIK3D] nodes, so that hit shapes follow them. To leave out just one, give it the "
      "metadata [code]tactus_cosmetic[/code], set to true.");
  bind_setting<&Player::Settings::reads_modifier_targets>(
      binder, "read_modifier_targets",
      "Whether each tick reads the targets, poles and influence of the baked modifiers from their "
      "nodes. If it is off, set their inputs with [method set_parameter]. They have names such as "
      "[code]\"Aim.target\"[/code] and [code]\"Aim.weight\"[/code].");
  binder.property<&get_definitions<&Definitions::modifiers>,
                  &set_definitions<&Definitions::modifiers>>(
      "modifiers", "The baked modifiers and the bone overrides, by name.", hidden);
  binder.method<&add_bone_override>(
      "add_bone_override", {"name", "bone", "kind", {"adds", false}, {"fade_ticks", 0}},
      "Declares an override of one of the [enum BoneOverride] kinds. It replaces the bone's "
      "animated value, or adds to it if [param adds] is true. Every peer must declare the same "
      "ones. Overrides run in order of name, before the baked modifiers.");
  binder.method<&remove_bone_override>("remove_bone_override", {"name"},
                                       "Removes what [method add_bone_override] declared.");
  binder.method<&set_bone_override>(
      "set_bone_override", {"name", {"value", gd::Variant()}, {"weight", 1.0}},
      "Sets an override, as often as every tick. It is saved and replicated, and hit shapes follow "
      "it. A weight of 0 turns it off, and a value of null keeps the last one.");
}

}  // namespace tactus::godot
