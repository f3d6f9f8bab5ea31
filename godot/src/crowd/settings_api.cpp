// TactusCrowd3D's properties, its clock and its bake.

#include "bake/library_baker.hpp"
#include "crowd/crowd_node.hpp"
#include "crowd/scene_baker.hpp"
#include "errors.hpp"
#include "project_settings.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::godot {
namespace {

using CrowdSettings = CrowdNode::Settings;
using Hint = gd::PropertyStyle::Hint;

/// What a change of a setting makes stale.
enum class Invalidates : std::uint8_t { nothing, drawing, preview, world, members };

template <auto Field>
auto get_crowd_setting(CrowdNode& node) {
  return node.settings.*Field;
}

template <auto Field, Invalidates What, typename T>
void set_crowd_setting(CrowdNode& node, const T& value) {
  if constexpr (std::same_as<T, double> || std::same_as<T, std::int64_t>) {
    if (!(value >= 0 && value <= T{0xFFFF'FFFF})) {
      refuse("the value must be from 0 to 4294967295, not ", value);
    }
  }
  const T old = std::exchange(node.settings.*Field, value);
  if (What == Invalidates::world) {
    try {
      node.rebuild();
    } catch (const InputError&) {
      node.settings.*Field = old;
      throw;
    }
    node.self().update_configuration_warnings();
  } else if (What == Invalidates::members || (What == Invalidates::preview && is_in_editor())) {
    node.reset();
    node.self().update_configuration_warnings();
  } else if (What == Invalidates::drawing) {
    node.redraw();
  }
}

template <auto Field, Invalidates What = Invalidates::nothing>
void bind_crowd_setting(gd::ClassBinder& binder, const char* name, const char* help,
                        const gd::PropertyStyle& style = {}) {
  using T = std::remove_cvref_t<decltype(CrowdSettings().*Field)>;
  binder.property<&get_crowd_setting<Field>, &set_crowd_setting<Field, What, T>>(name, help, style);
}

CrowdOptions bake_options_of(const CrowdSettings& settings) {
  if (settings.bake_mode > static_cast<std::int64_t>(CrowdMode::bone)) {
    refuse(settings.bake_mode, " is not a TactusCrowd3D.BakeMode");
  }
  const double frame_rate = settings.bake_frame_rate;
  return {.mode = static_cast<CrowdMode>(settings.bake_mode),
          .tolerance_mm = settings.bake_tolerance_mm,
          .frame_rate = frame_rate > 0 ? std::optional(frame_rate) : std::nullopt,
          .levels = static_cast<std::size_t>(settings.bake_levels),
          .simplify = simplify_with_engine};
}

gd::PackedStringArray bake_scene_into(CrowdNode& node, const gd::Node& scene) {
  return report_bake(node.describe(), [&] {
    const BakedScene baked = bake_scene(scene, bake_options_of(node.settings));
    node.own_bake_revision = baked.library->revision();
    set_crowd_setting<&CrowdSettings::library, Invalidates::members>(node, baked.library);
    return baked.problems;
  });
}

gd::Dictionary get_bake_report(CrowdNode& node) {
  const std::shared_ptr<CrowdState> state = node.find_state();
  if (!state) {
    return {};
  }
  const CrowdModel& model = state->crowd.model();
  std::vector<std::int64_t> triangles;
  triangles.reserve(model.level_count);
  for (std::size_t level = 0; level < model.level_count; ++level) {
    triangles.push_back(static_cast<std::int64_t>(model.triangle_count(level)));
  }
  return {{"mode", static_cast<std::int64_t>(model.mode)},
          {"texture_bytes", static_cast<std::int64_t>(model.frames.words().size_bytes())},
          {"error_mm", model.worst_error_mm()},
          {"size", static_cast<double>(model.size)},
          {"surfaces", std::int64_t{std::ssize(model.surfaces)}},
          {"triangles", gd::PackedInt64Array(triangles)}};
}

gd::PackedStringArray get_crowd_warnings(CrowdNode& node) {
  try {
    node.state();
    return {};
  } catch (const InputError& error) {
    return gd::PackedStringArray(std::array{words("It cannot be drawn: ", error.what(), '.')});
  }
}

Tick get_crowd_tick(CrowdNode& node) {
  return node.state()->now();
}

void set_tick_fraction(CrowdNode& node, Fixed fraction) {
  if (fraction < 0 || fraction >= 1) {
    refuse("the fraction of a tick must be from 0 to 65535");
  }
  node.tick_fraction = fraction;
}

std::shared_ptr<CrowdState> state_to_roll_back(CrowdNode& node) {
  std::shared_ptr<CrowdState> state = node.state();
  if (state->link) {
    refuse("it cannot go to another tick while it is being replicated");
  }
  return state;
}

bool rewind_crowd(CrowdNode& node, Tick tick) {
  const std::shared_ptr<CrowdState> state = state_to_roll_back(node);
  state->rewind(tick);
  node.deliver(*state);
  return true;
}

gd::PackedByteArray save_crowd(CrowdNode& node) {
  return gd::PackedByteArray(node.state()->save(node.settings_check));
}

bool load_crowd(CrowdNode& node, const gd::PackedByteArray& bytes) {
  const std::shared_ptr<CrowdState> state = state_to_roll_back(node);
  state->set_listening(node.is_heard());
  state->load(bytes.items(), node.settings_check);
  return true;
}

std::int64_t get_crowd_checksum(CrowdNode& node) {
  const std::shared_ptr<CrowdState> state = node.state();
  if (!state->link) {
    return static_cast<std::int64_t>(state->world.checksum());
  }
  std::uint64_t hash = 0;
  for (const Entity entity : state->world.entities()) {
    hash = hash_combine(hash, state->link->checksum(entity).value_or(0));
  }
  return static_cast<std::int64_t>(hash);
}

void bind_crowd_baking(gd::ClassBinder& binder) {
  binder.constant("BakeMode", "BAKE_MODE_VERTEX", 0,
                  "Frames hold every vertex, so blend shapes and any number of bones work.");
  binder.constant("BakeMode", "BAKE_MODE_BONE", 1,
                  "Frames hold bones. They are far smaller, and blends and layers are exact.");
  bind_crowd_setting<&CrowdSettings::library, Invalidates::members>(
      binder, "library", "A library that was baked for crowds. Changing it removes every member.",
      {Hint::resource, BakedLibrary::class_name});
  binder.group("Baking");
  bind_crowd_setting<&CrowdSettings::source_scene>(
      binder, "source_scene",
      "The scene that Bake Crowd bakes. If the running game has that file, it checks it once. It "
      "prints an error if the animations, meshes or rest poses have changed since the bake.",
      {Hint::file, "*.tscn,*.scn,*.glb,*.gltf,*.fbx,*.blend,*.dae,*.bbmodel,*.geo.json"});
  bind_crowd_setting<&CrowdSettings::bake_mode>(binder, "bake_mode", "One of [enum BakeMode].",
                                                {Hint::choice, "Vertex,Bone"});
  bind_crowd_setting<&CrowdSettings::bake_tolerance_mm>(
      binder, "bake_tolerance", "How far a vertex may stray, in mm for each 2 m of model.",
      {Hint::range, "0.1,100,0.1,or_greater,suffix:mm"});
  bind_crowd_setting<&CrowdSettings::bake_frame_rate>(
      binder, "bake_frame_rate", "Frames a second. If it is 0, [member bake_tolerance] decides.",
      {Hint::range, "0,120,1,or_greater"});
  bind_crowd_setting<&CrowdSettings::bake_levels>(
      binder, "bake_levels", "The most levels of detail.", {Hint::range, "1,5"});
  binder.method<&bake_scene_into>(
      "bake_from", {"scene"},
      "Bakes the visible meshes under a node, and its [AnimationPlayer], into a new [member "
      "library]. The node need not be in the tree. One from [TactusModel] is baked from its files. "
      "Returns what could not be baked.");
  binder.method<&get_bake_report>(
      "get_bake_report", {},
      "Returns the library's [code]mode[/code], [code]texture_bytes[/code], [code]error_mm[/code] "
      "for each 2 m, [code]size[/code], [code]surfaces[/code] and [code]triangles[/code] by "
      "level.");
  binder.override<&get_crowd_warnings>("_get_configuration_warnings");
  binder.group("Preview");
  bind_crowd_setting<&CrowdSettings::preview_count, Invalidates::preview>(
      binder, "preview_count", "How many members the editor shows. A game starts with none.",
      {Hint::range, "0,10000"});
  bind_crowd_setting<&CrowdSettings::preview_animation, Invalidates::preview>(
      binder, "preview_animation",
      "The animation that the editor's members play. If it is empty, they play different ones.");
}

void bind_crowd_appearance(gd::ClassBinder& binder) {
  binder.group("Drawing");
  bind_crowd_setting<&CrowdSettings::materials, Invalidates::drawing>(
      binder, "materials",
      "For each surface, a material in place of the baked one. Each is copied when it is set.",
      {Hint::items, "24/17:Material"});
  bind_crowd_setting<&CrowdSettings::layers, Invalidates::drawing>(
      binder, "layers", "As [member VisualInstance3D.layers].", {Hint::render_layers});
  bind_crowd_setting<&CrowdSettings::casts_shadows, Invalidates::drawing>(
      binder, "cast_shadows", "Whether it casts shadows.");
  bind_crowd_setting<&CrowdSettings::shadow_reach>(
      binder, "shadow_reach",
      "The length of the longest shadow. A member that is less than this far out of view still "
      "casts its shadow.");
  bind_crowd_setting<&CrowdSettings::culls>(
      binder, "culling",
      "Whether members out of the camera's view are left out. It stops by itself while another "
      "viewport shows the same world, unless [member camera] is set. Turn it off for a reflection "
      "probe.");
  bind_crowd_setting<&CrowdSettings::camera>(binder, "camera",
                                             "The camera that culling and levels of detail go by. "
                                             "If it is empty, the viewport's camera is used.",
                                             {Hint::node_types, "Camera3D"});
  bind_crowd_setting<&CrowdSettings::margin>(
      binder, "extra_cull_margin", "Added to each member's bounds, for a shader that moves it.");
  bind_crowd_setting<&CrowdSettings::detail_distance>(
      binder, "detail_distance",
      "Where the second level of detail begins, as a multiple of the member's size. Each further "
      "level begins at twice the distance. A narrower field of view moves them out. 0 turns them "
      "off.");
  bind_crowd_setting<&CrowdSettings::exact_distance>(
      binder, "exact_distance",
      "In bone mode, members nearer than this are posed exactly by the CPU. So are members that "
      "are blending animations.");
  bind_crowd_setting<&CrowdSettings::max_exact>(
      binder, "max_exact_members",
      "The most members that the CPU poses in a frame, nearest first. The shader poses the rest "
      "from baked frames.");
}

void bind_crowd_clock(gd::ClassBinder& binder) {
  binder.group("Simulation");
  bind_crowd_setting<&CrowdSettings::is_automatic>(
      binder, "auto_advance", "Whether each physics frame advances it by a tick.");
  bind_crowd_setting<&CrowdSettings::is_replicated>(
      binder, "replicated",
      "Whether clients show what the server's members play. Every peer needs this node at the same "
      "path, and must add and remove the same members in the same order. Transforms and colors "
      "are not sent.");
  bind_crowd_setting<&CrowdSettings::history, Invalidates::world>(
      binder, "history_ticks", "How far back [method rewind] and [method raycast] can go.");
  bind_crowd_setting<&CrowdSettings::masks, Invalidates::world>(
      binder, "masks", "For [method play_layer], as [member TactusPlayer.masks].");
  bind_crowd_setting<&CrowdSettings::hit_shapes>(binder, "hit_shapes",
                                                 "Each [TactusHitShape] that every member has.",
                                                 {Hint::items, "24/17:TactusHitShape"});
  binder.property<&CrowdNode::tick_fraction, &set_tick_fraction>(
      "tick_fraction",
      "How far past its tick it is drawn, in fixed point. [member auto_advance] sets it each "
      "frame.",
      gd::unsaved);
  binder.method<&CrowdNode::advance>("advance", {"ticks"},
                                     "Moves the clock on, and emits signals.");
  binder.method<&get_crowd_tick>("get_tick", {},
                                 "Returns its tick. On a client it is the server's.");
  binder.method<&rewind_crowd>("rewind", {"tick"},
                               "Takes back all commands after a tick, with any adding and "
                               "removing, and returns whether it could. Only the members that have "
                               "changed take any time. Transforms and colors stay as they are.");
  binder.method<&save_crowd>(
      "save_state", {}, "Returns the clock, and every member with its transform and its color.");
  binder.method<&load_crowd>(
      "load_state", {"state"},
      "Goes to a saved state, and returns whether it could. Damaged bytes change nothing.");
  binder.method<&get_crowd_checksum>(
      "get_checksum", {},
      "Returns a hash of the clock and of what every member is playing. While it is being "
      "replicated, it is a hash of what clients are told, as [method TactusSync.get_checksum] is.");
}

}  // namespace

void bind_crowd_settings(gd::ClassBinder& binder) {
  bind_crowd_baking(binder);
  bind_crowd_appearance(binder);
  bind_crowd_clock(binder);
}

}  // namespace tactus::godot
