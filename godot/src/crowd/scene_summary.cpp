#include "crowd/scene_summary.hpp"

#include <algorithm>
#include <set>

#include "crowd/scene_meshes.hpp"
#include "errors.hpp"
#include "tactus/math/real.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::godot {
namespace {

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

}  // namespace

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

}  // namespace tactus::godot
