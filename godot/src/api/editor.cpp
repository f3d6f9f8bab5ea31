// What the editor's tools ask of a player. None of it is for games.

#include "api/api.hpp"
#include "modifiers/stock_modifiers.hpp"
#include "tree/tree_names.hpp"

namespace tactus::godot {
namespace {

std::vector<JointTarget> joint_targets_of(const Player& player, const CompiledLibrary& compiled) {
  return find_joint_targets(compiled.animated().rigged_pack, player.scene.root());
}

/// Null if it has no library or cannot play, which the node's warning explains.
std::shared_ptr<const CompiledLibrary> compile_quietly(const Definitions& definitions) {
  try {
    return CompiledLibrary::of(definitions);
  } catch (const InputError&) {
    return nullptr;
  }
}

gd::Array get_joints(Player& player) {
  // The libraries alone, so that a mask which names a lost bone can be mended.
  const auto compiled = compile_quietly({.libraries = player.definitions.libraries});
  if (!compiled) {
    return {};
  }
  const Rig& rig = compiled->library().rig();
  const std::vector<JointTarget> targets = joint_targets_of(player, *compiled);
  std::vector<gd::Variant> joints;
  for (std::size_t joint = 0; joint < rig.joint_count(); ++joint) {
    const std::optional<std::size_t> parent = rig.parent(joint);
    joints.emplace_back(gd::Dictionary{{"name", std::string(rig.joint_name(joint))},
                                       {"parent", parent ? static_cast<std::int64_t>(*parent) : -1},
                                       {"node", gd::Object(targets[joint].object)},
                                       {"bone", targets[joint].bone}});
  }
  return gd::Array(joints);
}

gd::Array get_pack_shapes(Player& player) {
  const auto describe = [](const HitShape& shape) {
    gd::Dictionary fields = describe_shape(shape.shape);
    fields.set("bone", shape.joint);
    return fields;
  };
  const auto compiled = compile_quietly({.libraries = player.definitions.libraries});
  return compiled ? gd::array_of(compiled->pack_shapes(), describe) : gd::Array();
}

gd::Dictionary describe_input(const std::string& name, const char* kind) {
  return {{"name", name}, {"kind", kind}};
}

gd::Dictionary describe_tree_input(const TreeProperty& property, const Library& library) {
  const bool is_playback = property.role == TreeProperty::Role::playback;
  const std::string path = property.shown.name.text();
  gd::Dictionary input = describe_input(path, is_playback ? "playback" : "property");
  input.set("is_request", is_playback || property.is_request());
  input.set("hint", property.shown.style.hint_text);
  input.set("choices", gd::PackedStringArray(is_playback ? library.choices_of(property.name)
                                                         : std::span(property.choices)));
  return input;
}

gd::Dictionary describe_parameter_input(const Parameter& parameter, const char* kind) {
  gd::Dictionary input = describe_input(parameter.name, kind);
  input.set("is_request", parameter.is_trigger);
  input.set("hint", TreeProperties::range_hint(parameter));
  return input;
}

gd::Array get_inputs(Player& player) {
  const auto compiled = compile_quietly(player.definitions);
  if (!compiled) {
    return {};
  }
  std::vector<gd::Variant> inputs;
  for (const TreeProperty& property : compiled->tree_properties().all()) {
    if (property.can_be_set() || property.role == TreeProperty::Role::playback) {
      inputs.emplace_back(describe_tree_input(property, compiled->library()));
    }
  }
  for (const Parameter& parameter : compiled->other_parameters()) {
    const bool is_expression = parameter.name.starts_with(expression_prefix);
    inputs.emplace_back(
        describe_parameter_input(parameter, is_expression ? "expression" : "parameter"));
  }
  for (const Parameter& parameter : compiled->library().modifier_inputs()) {
    inputs.emplace_back(describe_parameter_input(parameter, "modifier"));
  }
  for (const molang::Name& name : compiled->molang_names()) {
    if (!name.is_assigned) {
      inputs.emplace_back(describe_input(name.text, "variable"));
    }
  }
  return gd::Array(inputs);
}

gd::PackedStringArray get_graphs(Player& player) {
  const auto compiled = compile_quietly(player.definitions);
  return compiled ? gd::array_of<gd::PackedStringArray>(compiled->library().graph_names(),
                                                        std::identity())
                  : gd::PackedStringArray();
}

/// Returns whether it can play.
bool begin_preview(Player& player) {
  player.settings.is_preview = true;
  player.settings.stepping = Player::Stepping::manual;
  // The editor runs the skeleton's own modifiers, with the settings that they have now.
  set_definitions<&Definitions::modifiers>(player, overrides_in(player.definitions.modifiers));
  return compile_quietly(player.definitions) != nullptr;
}

/// All that show_preview() would set now. An object may come more than once.
gd::Array get_preview_targets(Player& player) {
  const std::shared_ptr<PlayerInstance> instance = player.instance();
  std::vector<gd::Variant> objects;
  for (const JointTarget& target : joint_targets_of(player, *instance->compiled())) {
    objects.insert(objects.end(), {gd::Object(target.object), gd::Object(target.mesh)});
  }
  const Scratch scratch;
  for (const PropertyValue& value : instance->sample(scratch).properties()) {
    const std::string_view path = parse_part_name(value.name, value.value).path;
    objects.emplace_back(Target::find(player.scene.root(), path, Target::Last::property).object);
  }
  return gd::Array(objects);
}

void show_preview(Player& player) {
  const std::shared_ptr<PlayerInstance> instance = player.instance();
  // The scene has been put back since the last frame.
  instance->unbind();
  instance->rewrite(PlayerInstance::Origin::reset_clip);
  instance->show(player.settings.resets_missing_tracks, true);
}

}  // namespace

void bind_editor(gd::ClassBinder& binder) {
  binder.method<&get_joints>("_get_joints", {}, "");
  binder.method<&get_pack_shapes>("_get_pack_shapes", {}, "");
  binder.method<&get_inputs>("_get_inputs", {}, "");
  binder.method<&get_graphs>("_get_graphs", {}, "");
  binder.method<&begin_preview>("_begin_preview", {}, "");
  binder.method<&get_preview_targets>("_get_preview_targets", {}, "");
  binder.method<&show_preview>("_show_preview", {}, "");
}

}  // namespace tactus::godot
