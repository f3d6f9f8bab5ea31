#include "resources/baked_library.hpp"

#include <algorithm>
#include <set>

#include "errors.hpp"
#include "tactus/io/file.hpp"
#include "tactus/playback/character.hpp"
#include "tree/tree_names.hpp"

namespace tactus::godot {
namespace {

/// The engine allows no bracket in an animation's name.
constexpr std::string_view nested_mark = " [nested] ";

gd::PackedStringArray get_animation_list(BakedLibrary& library) {
  return gd::PackedStringArray(library.animations());
}

bool has_animation(BakedLibrary& library, const std::string& name) {
  return library.pack() != nullptr && library.pack()->find_clip(name) != nullptr;
}

std::int64_t get_tick_rate(BakedLibrary& library) {
  return library.require_pack().tick_rate();
}

bool save_pack_file(BakedLibrary& library, const gd::String& path) {
  const std::string file = gd::ProjectSettings::singleton().globalize_path(path).text();
  or_refuse(save_pack(path_of(file), library.require_pack()));
  return true;
}

/// Saving these with a library is what tells the editor and an export that it needs them.
gd::Array get_dependencies(BakedLibrary& library) {
  const auto load = [](const std::string& path) {
    return gd::ResourceLoader::singleton().load(path);
  };
  return gd::array_of(library.dependencies(), load);
}

void set_dependencies(BakedLibrary& /*library*/, const gd::Array& /*resources*/) {}

}  // namespace

std::string BakedLibrary::nested_name(const std::string& owner, const std::string& child) {
  return words(owner_of(owner), nested_mark, child);
}

std::string_view BakedLibrary::owner_of(std::string_view clip) {
  return clip.substr(0, clip.find(nested_mark));
}

const Pack& BakedLibrary::require_pack() const {
  if (!pack_) {
    refuse(pack_.error().message);
  }
  return *pack_;
}

bool BakedLibrary::has_tree() const {
  const Result<CharacterDefinition> character = pack_.and_then(character_of);
  return character && std::ranges::count(character->graphs, tree_graph, &Graph::name) != 0;
}

std::vector<std::string> BakedLibrary::animations() const {
  std::vector<std::string> names;
  for (const Clip& clip : pack_ ? pack_->clips() : std::span<const Clip>()) {
    if (owner_of(clip.name()) == clip.name()) {
      names.emplace_back(clip.name());
    }
  }
  if (pack_ && pack_->entity_clip() != nullptr) {
    names.emplace_back(pack_->entity_clip()->name());
  }
  std::ranges::sort(names);
  return names;
}

AnimationDetails BakedLibrary::details_of(const std::string& animation) const {
  const auto saved = details_.get(animation).as<gd::Dictionary>();
  const gd::Variant rests = saved.get("rest_fingerprint");
  return {saved.get("fingerprint").as<std::int64_t>(),
          rests.is_nil() ? std::nullopt : std::optional(rests.as<std::int64_t>()),
          saved.get("markers").as<gd::Dictionary>(), saved.get("constants").as<gd::Dictionary>(),
          saved.get("motion_scales").as<gd::Dictionary>()};
}

void BakedLibrary::set_details_of(const std::string& animation, const AnimationDetails& details) {
  gd::Dictionary saved;
  saved.set("fingerprint", details.fingerprint);
  if (details.rest_fingerprint) {
    saved.set("rest_fingerprint", *details.rest_fingerprint);
  }
  saved.set("markers", details.markers);
  saved.set("constants", details.constants);
  saved.set("motion_scales", details.motion_scales);
  details_.set(animation, saved);
  mark_changed();
}

std::vector<std::string> BakedLibrary::dependencies() const {
  std::set<std::string> paths;
  for (const Clip& clip : pack_ ? pack_->clips() : std::span<const Clip>()) {
    for (const std::string& text : clip.texts()) {
      if (text.starts_with("res://") && gd::ResourceLoader::singleton().exists(text)) {
        paths.insert(text);
      }
    }
  }
  return {paths.begin(), paths.end()};
}

void BakedLibrary::watch_source(const gd::Object& object, const char* signal) const {
  const gd::Callable counter(self().pointer(), "_count_source_edit");
  if (!object.is_connected(signal, counter)) {
    object.connect(signal, counter);
  }
}

void BakedLibrary::count_source_edit(BakedLibrary& /*library*/, const gd::Variant& /*first*/,
                                     const gd::Variant& /*second*/) {
  ++edits;
}

void BakedLibrary::set_pack(const Pack& pack) {
  bytes_ = gd::PackedByteArray(pack.to_bytes());
  pack_ = pack;
  mark_changed();
}

void BakedLibrary::set_bytes(const gd::PackedByteArray& bytes) {
  bytes_ = gd::PackedByteArray(bytes.items());
  pack_ = Pack::from_bytes(bytes_.items());
  mark_changed();
}

void BakedLibrary::set_details(const gd::Dictionary& details) {
  details_ = details;
  mark_changed();
}

void BakedLibrary::bind() {
  auto binder = gd::ClassBinder::add<BakedLibrary>(
      "Baked animations, for a [TactusPlayer].",
      "What an [AnimationLibrary] becomes when it is baked. [method TactusPlayer.bake_from] makes "
      "one, and a [code].tactus[/code] file loads as one. Any number of players can share it.");
  binder.property<&BakedLibrary::bytes, &BakedLibrary::set_bytes>(
      "pack", "The bytes of a [code].tactus[/code] file.", gd::hidden);
  binder.property<&BakedLibrary::details, &BakedLibrary::set_details>(
      "details", "What a pack does not hold, by animation: markers and built-in resources.",
      gd::hidden);
  binder.property<&get_dependencies, &set_dependencies>(
      "dependencies", "The resources that its pack names by their paths.", gd::hidden);
  binder.method<&BakedLibrary::count_source_edit>(
      "_count_source_edit", {{"first", gd::Variant()}, {"second", gd::Variant()}}, "");
  binder.method<&get_animation_list>("get_animation_list", {}, "Returns the animations' names.");
  binder.method<&has_animation>("has_animation", {"name"}, "Returns whether it has the animation.");
  binder.method<&get_tick_rate>("get_tick_rate", {},
                                "Returns the ticks a second that it was baked for.");
  binder.method<&save_pack_file>(
      "save_pack", {"path"},
      "Writes a [code].tactus[/code] file, for a C++ server or the command line. Returns whether "
      "it succeeded; if not, an existing file is left as it was.");
}

void offer_bakes_for_saving(const gd::Node& node) {
  // A scene in another tab is not in the tree.
  const auto tree = gd::Engine::singleton().call("get_main_loop").as<gd::Object>();
  tree.call("call_group", "_tactus_bake_files", "store_bakes_of", node);
}

}  // namespace tactus::godot
