#include "api/api.hpp"
#include "errors.hpp"
#include "values/loop_modes.hpp"

namespace tactus::godot {
namespace {

using LibraryHandle = gd::Instance<BakedLibrary>;

void set_libraries(Player& player, const gd::Dictionary& libraries) {
  set_definitions<&Definitions::libraries>(player, libraries);
  player.on_libraries_changed();
}

bool has_library(Player& player, const std::string& name) {
  return player.definitions.library_set().contains(name);
}

LibraryHandle get_library(Player& player, const std::string& name) {
  const LibrarySet libraries = player.definitions.library_set();
  if (!libraries.contains(name)) {
    refuse("there is no library named ", quote(name));
  }
  return libraries.at(name);
}

bool add_library(Player& player, const std::string& name, const LibraryHandle& library) {
  if (!library || has_library(player, name)) {
    refuse(library ? "there is already a library named " : "no library was given for ",
           quote(name));
  }
  if (name.find_first_of("/:,[") != std::string::npos) {
    refuse("a library's name cannot have any of / : , [");
  }
  // Tried first, so that one that does not fit the others changes nothing.
  Definitions tried = player.definitions;
  tried.libraries = tried.libraries.duplicate();
  tried.libraries.set(gd::StringName(name), library);
  tried.masks = {};
  tried.state_machines = {};
  tried.modifiers = {};
  const std::shared_ptr<const CompiledLibrary> compiled = CompiledLibrary::of(tried);
  set_libraries(player, tried.libraries);
  return true;
}

void remove_library(Player& player, const std::string& name) {
  get_library(player, name);
  define<&Definitions::libraries>(player, name, {});
  player.on_libraries_changed();
}

void rename_library(Player& player, const std::string& name, const std::string& new_name) {
  add_library(player, new_name, get_library(player, name));
  remove_library(player, name);
}

gd::PackedStringArray get_library_list(Player& player) {
  return gd::array_of<gd::PackedStringArray>(player.definitions.library_set(),
                                             &LibrarySet::value_type::first);
}

gd::PackedStringArray get_animation_list(Player& player) {
  std::vector<std::string> names;
  for (const auto& [name, library] : player.definitions.library_set()) {
    for (const std::string& animation : library->animations()) {
      names.push_back(AnimationName{name, animation}.text());
    }
  }
  return gd::PackedStringArray(names);
}

bool has_animation(Player& player, const std::string& name) {
  const std::shared_ptr<PlayerInstance> instance = player.find_instance();
  return instance && instance->compiled()->find(name) != nullptr;
}

Tick get_animation_length(Player& player, const std::string& name) {
  return ceil(player.instance()->compiled()->require(name).length());
}

gd::Animation::LoopMode get_loop_mode(Player& player, const std::string& name) {
  return to_engine(*player.instance()->compiled()->cue_of(name).loop);
}

void set_loop_mode(Player& player, const std::string& name, gd::Animation::LoopMode mode) {
  get_loop_mode(player, name);
  to_loop_mode(mode);
  define<&Definitions::loop_modes>(player, name, mode);
}

gd::Dictionary markers_of(Player& player, const std::string& animation) {
  get_loop_mode(player, animation);
  const auto [library, name] = find_animation(player.definitions.library_set(), animation);
  return library ? library->details_of(name).markers : gd::Dictionary();
}

gd::PackedStringArray get_marker_names(Player& player, const std::string& animation) {
  const auto name_of = [](const auto& marker) { return marker.first.text(); };
  return gd::array_of<gd::PackedStringArray>(markers_of(player, animation).entries(), name_of);
}

Tick get_marker_tick(Player& player, const std::string& animation, const std::string& marker) {
  return ceil(marker_time(player, animation, marker));
}

gd::NodePath get_root_node(Player& player) {
  return player.scene.root_path;
}

void clear_caches(Player& player) {
  player.forget_targets();
  player.on_definitions_changed();
  player.emit("caches_cleared");
}

void set_root_node(Player& player, const gd::NodePath& path) {
  player.scene.root_path = path;
  player.forget_targets();
}

}  // namespace

Fixed marker_time(Player& player, const std::string& animation, const std::string& marker) {
  const gd::Variant time = markers_of(player, animation).get(marker);
  if (time.is_nil()) {
    refuse("animation ", quote(animation), " has no marker named ", quote(marker));
  }
  return Fixed::from_raw(time.as<std::int64_t>());
}

void bind_libraries(gd::ClassBinder& binder) {
  binder.property<&get_definitions<&Definitions::libraries>, &set_libraries>(
      "libraries",
      "Each [TactusLibrary] by name. The animations of one named [code]sword[/code] are "
      "[code]sword/slash[/code] and so on; those of the one with no name have no prefix.");
  binder.property<&get_root_node, &set_root_node>("root_node",
                                                  "The node that the tracks' paths start from.");
  bind_definitions<&Definitions::loop_modes>(
      binder, "loop_modes",
      "An [enum Animation.LoopMode] by animation, in place of the baked one. The clips of a pack "
      "that was baked from glTF all loop.");
  binder.method<&add_library>(
      "add_animation_library", {"name", "library"},
      "Adds a library, and returns whether it could. All libraries that animate bones must have "
      "the same skeleton. The player keeps its state and its history.");
  binder.method<&remove_library>("remove_animation_library", {"name"},
                                 "Removes a library. Any of its animations that is playing stops.");
  binder.method<&rename_library>("rename_animation_library", {"name", "newname"},
                                 "Renames a library, as if it were added again and removed.");
  binder.method<&has_library>("has_animation_library", {"name"},
                              "Returns whether there is a library with that name.");
  binder.method<&get_library>("get_animation_library", {"name"}, "Returns a library.");
  binder.method<&get_library_list>("get_animation_library_list", {},
                                   "Returns the libraries' names.");
  binder.method<&has_animation>("has_animation", {"name"},
                                "Returns whether there is an animation with that name.");
  binder.method<&get_animation_list>("get_animation_list", {}, "Returns the animations' names.");
  binder.method<&get_animation_length>(
      "get_animation_length", {"name"},
      "Returns the ticks that an animation takes to play, rounded up.");
  binder.method<&get_loop_mode>("get_animation_loop_mode", {"name"},
                                "Returns an animation's [enum Animation.LoopMode].");
  binder.method<&set_loop_mode>("set_animation_loop_mode", {"name", "loop_mode"},
                                "Sets one of [member loop_modes], for plays from now on.");
  binder.method<&get_marker_names>("get_marker_names", {"animation"},
                                   "Returns the names of an animation's markers.");
  binder.method<&get_marker_tick>("get_marker_tick", {"animation", "marker"},
                                  "Returns the first tick that is at or after a marker.");
  binder.method<&clear_caches>(
      "clear_caches", {},
      "Looks for the tracks' nodes again. It also applies any change that was made inside a "
      "dictionary property, such as [member masks]. You need not call it when a node is freed.");
  binder.method<&Player::forget_rests>("_forget_rests", {}, "");
  binder.signal<>("animation_libraries_updated", {}, "Emitted when [member libraries] changes.");
  binder.signal<>("animation_list_changed", {}, "Emitted when [member libraries] changes.");
  binder.signal<>("caches_cleared", {}, "Emitted by [method clear_caches].");
}

}  // namespace tactus::godot
