#include "crowd/stale_scene.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "bake/library_baker.hpp"
#include "crowd/scene_baker.hpp"
#include "crowd/scene_meshes.hpp"
#include "errors.hpp"
#include "instance/compiled_library.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/real.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::godot {
namespace {

// A library's metadata. Version 1 had neither.
constexpr const char* summary_key = "_crowd_summary";
constexpr const char* model_hash_key = "_crowd_model_hash";

using Sums = std::vector<std::int64_t>;

/// For each component, the sum of the items above zero and of those below. Together they would
/// cancel out in a symmetric mesh.
template <std::size_t Width>
void add_sums(const std::vector<std::array<double, Width>>& items, Sums& sums) {
  for (std::size_t component = 0; component < Width; ++component) {
    double above = 0;
    double below = 0;
    for (const std::array<double, Width>& item : items) {
      above += std::max(item[component], 0.0);
      below += std::max(-item[component], 0.0);
    }
    sums.insert(sums.end(), {to_fixed(above).raw(), to_fixed(below).raw()});
  }
}

void add_surface(const source::Surface& surface, Sums& sums) {
  sums.push_back(Fixed(std::ssize(surface.triangles)).raw());
  add_sums(surface.positions, sums);
  add_sums(surface.normals, sums);
  add_sums(surface.uvs, sums);
  add_sums(surface.colors, sums);
  for (const std::vector<source::Vector>& offsets : surface.morph_offsets) {
    add_sums(offsets, sums);
  }
  double weighted_bindings = 0;
  for (const source::Influence& influence : surface.influences) {
    weighted_bindings += influence.weight * influence.binding;
  }
  sums.push_back(to_fixed(weighted_bindings).raw());
}

Sums summarize_mesh(const source::Model& model, const source::MeshInstance& instance) {
  Sums sums;
  for (const source::Surface& surface : model.meshes[instance.mesh].surfaces) {
    add_surface(surface, sums);
  }
  if (instance.skin) {
    std::vector<std::array<double, 4>> rows;
    for (const source::Skin::Binding& binding : model.skins[*instance.skin].bindings) {
      rows.insert(rows.end(), binding.inverse_bind.begin(), binding.inverse_bind.end());
    }
    add_sums(rows, sums);
  }
  return sums;
}

Sums summarize_rest(const source::Joint& joint) {
  Sums numbers;
  for (const std::array<double, 4>& row : source::to_matrix(joint.rest)) {
    for (const double number : row) {
      numbers.push_back(to_fixed(number).raw());
    }
  }
  return numbers;
}

/// Within a millimetre, and a millionth of a large sum.
bool is_near(std::int64_t a, std::int64_t b) {
  const auto first = static_cast<double>(a);
  return std::abs(first - static_cast<double>(b)) <= 64 + 1e-6 * std::abs(first);
}

/// A few numbers for each mesh and each rest that a crowd takes from a scene, by a name for
/// messages. A hash would not do, since the engine's floats differ a little between machines.
gd::Dictionary summarize_scene(const gd::Node& root) {
  source::Model model;
  SceneRig rig(root, model);
  read_scene_meshes(root, rig, model);

  gd::Dictionary summary;
  for (const source::MeshInstance& instance : model.instances) {
    summary.set("the mesh " + quote(model.meshes[instance.mesh].name),
                gd::PackedInt64Array(summarize_mesh(model, instance)));
  }
  for (const source::Joint& joint : model.joints) {
    const std::string_view name = joint.name;
    const bool is_node = name.ends_with(':');
    summary.set(
        is_node ? "the node " + quote(name.substr(0, name.size() - 1)) : "the bone " + quote(name),
        gd::PackedInt64Array(summarize_rest(joint)));
  }
  return summary;
}

/// The names of what has been added, changed or removed.
std::vector<std::string> find_changes(const gd::Dictionary& before, const gd::Dictionary& after) {
  std::set<std::string> changed;
  for (const gd::Dictionary& summary : {before, after}) {
    for (const auto& [name, ignored] : summary.entries()) {
      const auto old_sums = before.get(name).as<gd::PackedInt64Array>();
      const auto new_sums = after.get(name).as<gd::PackedInt64Array>();
      if (!std::ranges::equal(old_sums.items(), new_sums.items(), is_near)) {
        changed.insert(name.text());
      }
    }
  }
  return {changed.begin(), changed.end()};
}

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
