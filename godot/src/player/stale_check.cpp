#include "player/stale_check.hpp"

#include "bake/library_baker.hpp"
#include "errors.hpp"
#include "modifiers/stock_modifiers.hpp"
#include "player/player.hpp"
#include "player/source_player.hpp"
#include "project_settings.hpp"
#include "tree/tree_names.hpp"
#include "tree/tree_reader.hpp"

namespace tactus::godot {
namespace {

/// Watches the source for edits, and returns what is equal for as long as nothing changes.
std::string watch(const gd::AnimationMixer& mixer, const LibrarySet& libraries) {
  const gd::AnimationMixer source = animations_of(mixer);
  const BakedLibrary& watcher = *libraries.begin()->second;
  watcher.watch_source(source, "animation_libraries_updated");
  const auto nodes = mixer.get("tree_root").as<gd::Object>();
  std::string key =
      words(BakedLibrary::source_edits(), ' ', static_cast<std::uint64_t>(nodes.id()));
  for (const gd::Variant& name :
       source.call("get_animation_library_list").as<gd::Array>().items()) {
    const auto library = source.call("get_animation_library", name).as<gd::Object>();
    for (const char* signal :
         {"animation_changed", "animation_added", "animation_removed", "animation_renamed"}) {
      watcher.watch_source(library, signal);
    }
    key += words('\n', name.text(), ' ', static_cast<std::uint64_t>(library.id()));
  }
  for (const auto& [name, library] : libraries) {
    key += words('\n', name, ' ', library->revision());
  }
  return key;
}

/// Reading a source takes a good part of a bake's time, so the instances of a scene share one read.
std::vector<std::string> find_stale_once(const Player& player, const gd::AnimationMixer& source,
                                         const LibrarySet& libraries) {
  const ReadOptions options = options_for(player, source);
  const std::string key = words(watch(source, libraries), '\n', options.root_motion_track, ' ',
                                options.is_root_motion_local ? 1 : 0);
  BakedLibrary::SourceCheck& check = libraries.begin()->second->source_check;
  if (check.key != key) {
    check = {key, find_stale(read_any_source(source, options), libraries, Rests::ignored)};

    // Playing one that was never baked is an error of its own.
    std::erase_if(check.stale, [&](const std::string& name) {
      return name != tree_graph && !find_animation(libraries, name).first;
    });
  }
  return check.stale;
}

bool has_baked_modifiers(const Definitions& definitions) {
  return std::ranges::any_of(records_in(definitions.modifiers), &ModifierRecord::is_baked,
                             &NamedRecords::value_type::second);
}

}  // namespace

StockModifiers find_stock_modifiers(const Player& player) {
  return player.settings.bakes_modifiers
             ? read_stock_modifiers(player.definitions, player.scene.root())
             : StockModifiers();
}

std::string list_stale_modifiers(const Player& player) {
  const std::vector<std::string> stale =
      find_stale_modifiers(player.definitions, find_stock_modifiers(player).records);
  return stale.empty() ? "" : (stale.size() == 1 ? "modifier " : "modifiers ") + list_some(stale);
}

void StaleCheck::look(const Player& player) {
  looked_at_ = BakedLibrary::source_edits();
  const gd::AnimationMixer source = is_in_editor() ? gd::AnimationMixer() : source_of(player);
  const LibrarySet libraries = source ? player.definitions.library_set() : LibrarySet();
  if (libraries.empty() || !root_of(animations_of(source))) {
    return;
  }
  stale_ = list_some(find_stale_once(player, source, libraries));
  if (stale_.empty() && have_links_changed(player, source)) {
    stale_ = "blend times or next animations";
  }
  // With none baked they are all cosmetic, and the player warns if that matters.
  if (stale_.empty() && has_baked_modifiers(player.definitions)) {
    stale_ = list_stale_modifiers(player);
  }
}

void StaleCheck::report(const Player& player) {
  reported_at_ = BakedLibrary::source_edits();
  if (looked_at_ != reported_at_) {
    look(player);
  }
  if (std::exchange(reported_, stale_) != stale_ && !stale_.empty()) {
    gd::print_error(words(player.describe(), ": the bake is stale: ", stale_,
                          ". Press Bake All, or call bake_from()."));
  }
}

void StaleCheck::forget() {
  looked_at_ = 0;
  reported_at_ = 0;
  stale_.clear();
}

}  // namespace tactus::godot
