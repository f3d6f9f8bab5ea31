#include <iterator>

#include "api/api.hpp"
#include "bake/library_baker.hpp"
#include "errors.hpp"
#include "modifiers/stock_modifiers.hpp"
#include "player/source_player.hpp"
#include "tactus/math/real.hpp"
#include "tree/tree_reader.hpp"

namespace tactus::godot {
namespace {

using Settings = Player::Settings;

std::string autoplay_of(const gd::AnimationMixer& source) {
  return source.as<gd::AnimationPlayer>() ? source.get("autoplay").text() : "";
}

/// What the source leaves at its default stays as the player has it.
void copy_settings(Player& player, const gd::AnimationMixer& source, const ReadOptions& options) {
  Settings& settings = player.settings;
  const Tick own_blend = player.sequencing.default_blend;
  player.sequencing = sequencing_of(source);
  settings.source_links = hash_links(player.sequencing);
  if (player.sequencing.default_blend == 0) {
    player.sequencing.default_blend = own_blend;
  }
  const auto stock = source.as<gd::AnimationPlayer>();
  if (!stock || !autoplay_of(source).empty()) {
    settings.autoplay = autoplay_of(source);
  }
  if (stock && stock.get_speed_scale() != 1) {
    player.set_speed_scale(to_fixed(stock.get_speed_scale()));
  }
  settings.resets_missing_tracks |= source.is_deterministic();
  settings.root_motion_track = gd::NodePath(options.root_motion_track);
  settings.is_root_motion_local = options.is_root_motion_local;
  if (const std::optional<std::string> path =
          path_between(player.self(), root_of(animations_of(source)))) {
    player.scene.root_path = gd::NodePath(*path);
  }
}

/// A tree runs its expressions on itself by default, which is of use only if it has a script.
void copy_expression_base(Player& player, const gd::AnimationTree& tree) {
  const gd::Node base =
      tree.get_node_or_null(tree.get("advance_expression_base_node").as<gd::NodePath>());
  if (!base) {
    player.settings.expression_base = gd::NodePath();
  } else if (base.id() != tree.id() || tree.get_script().as<gd::Object>()) {
    player.settings.expression_base = gd::NodePath(path_between(player.self(), base).value_or("."));
  }
}

/// The other values are in the bake. Those that the player has been given stay.
void copy_requests(Player& player, const gd::AnimationTree& tree) {
  gd::Dictionary requests = player.get_parameter_values();
  const std::shared_ptr<const CompiledLibrary> compiled = CompiledLibrary::of(player.definitions);
  for (const TreeProperty& property : compiled->tree_properties().all()) {
    const gd::Variant value = tree.get(property.shown.name).converted(property.shown.type);
    if (property.is_request() && value != property.initial) {
      requests.set(property.shown.name, value);
    } else if (property.role == TreeProperty::Role::internal_active && value.as<bool>()) {
      requests.set(gd::StringName(property.name + "/request"), 1);
    }
  }
  player.set_parameter_values(requests);
}

/// A tree's library stands for all of its source's, so neither kind can stay beside the other.
void remove_replaced_libraries(Player& player, const ReadSource& read) {
  for (const auto& [name, library] : player.definitions.library_set()) {
    const bool is_in_tree = read.tree && read.mixer.call("has_animation_library", name).as<bool>();
    if (is_in_tree || (!read.tree && library->has_tree())) {
      define<&Definitions::libraries>(player, name, {});
    }
  }
}

/// Returns what could not be baked.
std::vector<std::string> bake_modifiers(Player& player) {
  const StockModifiers stock = find_stock_modifiers(player);
  gd::Dictionary modifiers = overrides_in(player.definitions.modifiers);
  for (const auto& [name, record] : stock.records) {
    modifiers.set(gd::StringName(name), record.fields());
  }
  set_definitions<&Definitions::modifiers>(player, modifiers);
  return stock.problems;
}

std::vector<std::string> bake(Player& player, const gd::AnimationMixer& source,
                              const std::string& animation) {
  if (!source) {
    refuse("it was given no AnimationPlayer or AnimationTree");
  }
  const ReadOptions options = options_for(player, source);
  const ReadSource read = read_any_source(source, options);
  if (read.animations.empty() || (!animation.empty() && !read.animations.contains(animation))) {
    refuse(describe_node(source), " has no ",
           animation.empty() ? "animations" : "animation named " + quote(animation));
  }
  std::optional<LibrarySet> one;
  const LibrarySet old = player.definitions.library_set();
  if (!animation.empty() && !(old.contains("") && old.at("")->has_tree())) {
    one = bake_one(read, animation, old, options.tick_rate);
  }
  const LibrarySet baked = one ? *one : bake_all(read, options.tick_rate);
  remove_replaced_libraries(player, read);
  for (const auto& [name, library] : baked) {
    define<&Definitions::libraries>(player, name, library);
  }
  copy_settings(player, source, options);
  std::vector<std::string> problems = bake_modifiers(player);
  if (const auto tree = source.as<gd::AnimationTree>()) {
    copy_expression_base(player, tree);
    copy_requests(player, tree);
    player.stand_in_for(tree);
  }
  player.on_baked();

  for (const auto& [owner, problem] : read.problems) {
    if (!one || owner == animation) {
      problems.push_back(problem);
    }
  }
  return problems;
}

gd::PackedStringArray bake_from(Player& player, const gd::AnimationMixer& source,
                                const std::string& animation) {
  return report_bake(player.describe(), [&] { return bake(player, source, animation); });
}

gd::PackedStringArray bake_skeleton_modifiers(Player& player) {
  return report_bake(player.describe(), [&] { return bake_modifiers(player); });
}

std::vector<std::string> stale_animations(Player& player, const gd::AnimationMixer& source,
                                          Rests rests) {
  return find_stale(read_any_source(source, options_for(player, source)),
                    player.definitions.library_set(), rests);
}

gd::PackedStringArray get_stale_animations(Player& player, bool compares_rests) {
  const gd::AnimationMixer source = source_of(player);
  if (!source) {
    refuse("animation_source_node does not lead to an AnimationPlayer or an AnimationTree");
  }
  return gd::PackedStringArray(
      stale_animations(player, source, compares_rests ? Rests::count : Rests::ignored));
}

void add_source_warnings(Player& player, const gd::AnimationMixer& source,
                         std::vector<std::string>& warnings) {
  const std::vector<std::string> stale = stale_animations(player, source, Rests::count);
  Sequencing wanted = sequencing_of(source);
  wanted.default_blend = player.sequencing.default_blend;
  if (!stale.empty()) {
    warnings.push_back("The bake is stale: " + list_some(stale) + ". Press Bake All.");
  } else if (have_links_changed(player, source) ||
             hash_links(player.sequencing) != hash_links(wanted)) {
    warnings.emplace_back("The bake is stale: blend times or next animations. Press Bake All.");
  }
  if (const std::string modifiers = list_stale_modifiers(player); !modifiers.empty()) {
    warnings.push_back("The bake is stale: " + modifiers + ". Press Bake All.");
  }
  if (!player.settings.frees_source && !autoplay_of(source).empty() &&
      source.get("active").as<bool>()) {
    warnings.emplace_back(
        "The source autoplays too. Turn on Free Source In Game, or they will both animate.");
  }
}

void add_controller_warnings(const Player& player, std::vector<std::string>& warnings) {
  for (const auto& [name, record] : player.controllers.entries()) {
    const auto mask = record.as<gd::Dictionary>().get("mask");
    if (!mask.is_nil() && !mask.text().empty() && !player.definitions.masks.has(mask)) {
      warnings.push_back(words("Controller ", quote(name.text()), " has the mask ",
                               quote(mask.text()), ", which is not in Masks."));
    }
  }
}

gd::PackedStringArray get_warnings(Player& player) {
  std::vector<std::string> warnings;
  try {
    if (const gd::AnimationMixer source = source_of(player)) {
      add_source_warnings(player, source, warnings);
    } else if (!player.settings.source.text().empty()) {
      warnings.emplace_back(
          "Animation Source Node does not lead to an AnimationPlayer or an AnimationTree.");
    } else if (player.definitions.library_set().empty()) {
      warnings.emplace_back("It has no animations. Set Animation Source Node, and press Bake All.");
    }
    if (const std::shared_ptr<const CompiledLibrary> compiled =
            CompiledLibrary::of(player.definitions)) {
      for (const ModifierGuard::Watched& watched : player.find_watched_skeletons(*compiled)) {
        std::ranges::move(find_cosmetic_warnings(watched), std::back_inserter(warnings));
      }
    }
  } catch (const InputError& refusal) {
    warnings.push_back(words("It cannot play: ", refusal.what(), '.'));
  }
  add_controller_warnings(player, warnings);
  return gd::PackedStringArray(warnings);
}

}  // namespace

void bind_baking(gd::ClassBinder& binder) {
  bind_setting<&Settings::source>(
      binder, "animation_source_node",
      "The [AnimationPlayer] or [AnimationTree] that the editor's Bake buttons read. If the bake "
      "no longer matches it, the editor shows a warning and the game prints an error. In the game, "
      "an AnimationTree that would animate the same nodes is turned off.",
      {gd::PropertyStyle::Hint::node_types, "AnimationPlayer,AnimationTree"});
  bind_setting<&Settings::frees_source>(
      binder, "free_source_in_game",
      "Whether to free [member animation_source_node] when this node is ready in the game. "
      "A tree stays if it is the [member advance_expression_base_node].");
  bind_setting<&Settings::source_links>(
      binder, "source_links",
      "A hash of the source's blend times and next animations, as they were last baked.", hidden);
  binder.method<&bake_from>(
      "bake_from", {"player", {"animation", ""}},
      "Bakes all the animations of [param player] for the project's physics rate, or only one. Its "
      "libraries replace those with the same names. It also copies the root node, blend times, "
      "next animations and any other setting that is not at its default.\n"
      "If [param player] is an [AnimationTree], the tree's nodes are baked too, and this player "
      "plays them. The player then has the tree's [code]parameters/...[/code] properties. See "
      "[member bake_modifiers] for the skeleton's modifiers.\n"
      "Returns what could not be baked, with the animation and track of each, and prints it too. "
      "If nothing can be baked, the player is left as it was.");
  binder.method<&bake_skeleton_modifiers>(
      "bake_skeleton_modifiers", {},
      "Bakes only the skeleton's modifiers, for a player whose animations come from a pack or an "
      "imported model. Returns what could not be baked, and prints it too.");
  binder.method<&get_stale_animations>(
      "get_stale_animations", {{"compare_rests", true}},
      "Returns the animations that have been added to [member animation_source_node], changed or "
      "removed since they were baked. If [param compare_rests] is false, changes to a skeleton's "
      "rest pose and motion scale do not count.");
  binder.method<&get_warnings>("get_bake_warnings", {},
                               "Returns the warnings that the editor shows beside this node.");
  binder.method<&Player::report_stale_bake>("_report_stale_bake", {}, "");
  binder.override<&get_warnings>("_get_configuration_warnings");
}

}  // namespace tactus::godot
