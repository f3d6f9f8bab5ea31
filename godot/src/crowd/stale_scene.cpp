#include "crowd/stale_scene.hpp"

#include "bake/library_baker.hpp"
#include "crowd/scene_baker.hpp"
#include "crowd/scene_summary.hpp"
#include "errors.hpp"
#include "instance/compiled_library.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::godot {
namespace {

// A library's metadata. Version 1 had neither.
constexpr const char* summary_key = "_crowd_summary";
constexpr const char* model_hash_key = "_crowd_model_hash";

/// A game has only the scene that the model's files were imported as, and not the files.
std::int64_t hash_model_animations(const gd::Node& root) {
  const gd::Node player = root.get_node_or_null(gd::NodePath("TactusPlayer"));
  Definitions definitions;
  definitions.libraries = player ? player.get("libraries").as<gd::Dictionary>() : gd::Dictionary();
  std::uint64_t hash = 0;
  for (const auto& [name, library] : definitions.library_set()) {
    hash = hash_combine(hash, library->require_pack().simulation_hash());
  }
  return static_cast<std::int64_t>(hash);
}

std::vector<std::string> compare_with_bake(const gd::Node& root,
                                           const gd::Instance<BakedLibrary>& library) {
  const auto has = [&](const char* key) { return library.call("has_meta", key).as<bool>(); };
  std::vector<std::string> stale;
  if (has(model_hash_key)) {
    if (library.call("get_meta", model_hash_key) != gd::Variant(hash_model_animations(root))) {
      stale.emplace_back("the model's animations");
    }
  } else if (!library->details().entries().empty()) {
    stale = find_stale_in_one(read_crowd_source(find_animation_player(root)), *library);
  }
  // A dedicated server's export has placeholders for meshes.
  if (has(summary_key) && !gd::OS::singleton().has_feature("dedicated_server")) {
    const auto baked = library.call("get_meta", summary_key).as<gd::Dictionary>();
    std::ranges::copy(find_changes(baked, summarize_scene(root)), std::back_inserter(stale));
  }
  return stale;
}

std::vector<std::string> load_and_compare(const gd::String& path,
                                          const gd::Instance<BakedLibrary>& library) {
  const auto loader = gd::ResourceLoader::singleton();
  const gd::Resource scene = loader.exists(path) ? loader.load(path) : gd::Resource();
  const gd::Node root = scene && scene.is_class("PackedScene")
                            ? scene.call("instantiate").as<gd::Node>()
                            : gd::Node();
  if (!root) {
    return {};
  }
  root.queue_free();
  try {
    return compare_with_bake(root, library);
  } catch (const InputError& error) {
    return {error.what()};
  }
}

}  // namespace

void record_source_scene(const gd::Node& root, const gd::Instance<BakedLibrary>& library) {
  library.call("set_meta", summary_key, summarize_scene(root));
  if (is_from_model_files(root)) {
    library.call("set_meta", model_hash_key, hash_model_animations(root));
  }
}

std::vector<std::string> find_stale_in_scene(const gd::String& path,
                                             const gd::Instance<BakedLibrary>& library) {
  if (path.text().empty()) {
    return {};
  }
  const std::string key = words(path.text(), ' ', library->revision());
  if (library->source_check.key != key) {
    library->source_check = {key, load_and_compare(path, library)};
  }
  return library->source_check.stale;
}

}  // namespace tactus::godot
