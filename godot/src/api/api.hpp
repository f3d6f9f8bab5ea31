#pragma once

#include "errors.hpp"
#include "player/player.hpp"

// The parts of TactusPlayer that scripts see. The inspector lists properties in this order.
namespace tactus::godot {

void bind_baking(gd::ClassBinder& binder);
void bind_libraries(gd::ClassBinder& binder);
void bind_playback(gd::ClassBinder& binder);
void bind_sequencing(gd::ClassBinder& binder);
void bind_clock(gd::ClassBinder& binder);
void bind_root_motion(gd::ClassBinder& binder);
void bind_layers(gd::ClassBinder& binder);
void bind_parameters(gd::ClassBinder& binder);
void bind_tree(gd::ClassBinder& binder);
void bind_variables(gd::ClassBinder& binder);
void bind_modifiers(gd::ClassBinder& binder);
void bind_attachments(gd::ClassBinder& binder);
void bind_hit_shapes(gd::ClassBinder& binder);
void bind_hit_queries(gd::ClassBinder& binder);
void bind_drawing(gd::ClassBinder& binder);
void bind_rollback(gd::ClassBinder& binder);
void bind_editor(gd::ClassBinder& binder);

/// It throws if there is no such marker.
Fixed marker_time(Player& player, const std::string& animation, const std::string& marker);

/// What giving a script's value to a Molang name comes to. An array sets its length and its items.
using Assignments = std::vector<std::pair<std::string, molang::Number>>;
Assignments assignments_of(const std::string& name, const gd::Variant& value);

using gd::hidden;
using gd::unsaved;

template <auto Field>
auto get_setting(Player& player) {
  return player.settings.*Field;
}

template <auto Field>
using SettingType = decltype(get_setting<Field>(std::declval<Player&>()));

template <auto Field>
void set_setting(Player& player, const SettingType<Field>& value) {
  player.settings.*Field = value;
  player.on_settings_changed();
}

/// A property that is just one of the settings.
template <auto Field>
void bind_setting(gd::ClassBinder& binder, const char* name, const char* help,
                  const gd::PropertyStyle& style = {}) {
  binder.property<&get_setting<Field>, &set_setting<Field>>(name, help, style);
}

template <auto Field>
gd::Dictionary get_definitions(Player& player) {
  return player.definitions.*Field;
}

/// It takes a copy, since the instances of a scene would otherwise share one dictionary.
template <auto Field>
void set_definitions(Player& player, const gd::Dictionary& value) {
  player.definitions.*Field = value.duplicate();
  player.on_definitions_changed();
}

/// Adds or replaces one of the definitions. Nil removes it.
template <auto Field>
void define(Player& player, const std::string& name, const gd::Variant& value) {
  gd::Dictionary changed;
  for (const auto& [key, old] : (player.definitions.*Field).entries()) {
    if (key.text() != name) {
      changed.set(key, old);
    }
  }
  if (!value.is_nil()) {
    changed.set(gd::StringName(name), value);
  }
  set_definitions<Field>(player, changed);
}

/// One that does not compile is an error here, and changes nothing.
template <auto Field>
void define_checked(Player& player, const std::string& name, const gd::Variant& value) {
  if (name.empty() || value.is_nil()) {
    refuse(name.empty() ? "it needs a name" : "it was given null");
  }
  const gd::Dictionary old = player.definitions.*Field;
  define<Field>(player, name, value);
  try {
    CompiledLibrary::of(player.definitions);
  } catch (const InputError&) {
    set_definitions<Field>(player, old);
    throw;
  }
}

template <auto Field>
void bind_definitions(gd::ClassBinder& binder, const char* name, const char* help) {
  binder.property<&get_definitions<Field>, &set_definitions<Field>>(name, help);
}

}  // namespace tactus::godot
