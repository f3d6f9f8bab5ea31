#include <algorithm>

#include "import/gltf/extensions.hpp"
#include "import/gltf/mesh/instancing.hpp"
#include "import/gltf/mesh/meshes.hpp"
#include "import/gltf/steps.hpp"
#include "import/unique_names.hpp"
#include "source/checks.hpp"

namespace tactus::detail::gltf {
namespace {

/// What a mesh asks of a skin.
struct SkinNeeds {
  std::size_t bindings = 0;
  bool has_unweighted_vertex = false;
};

SkinNeeds skin_needs_of(const source::Mesh& mesh) {
  SkinNeeds needs;
  for (const source::Surface& surface : mesh.surfaces) {
    std::vector<bool> is_weighted(surface.positions.size());
    for (const source::Influence& influence : surface.influences) {
      needs.bindings = std::max(needs.bindings, std::size_t{influence.binding} + 1);
      is_weighted[influence.vertex] = true;
    }
    for (const auto& [a, b, c] : surface.triangles) {
      needs.has_unweighted_vertex |= !is_weighted[a] || !is_weighted[b] || !is_weighted[c];
    }
  }
  return needs;
}

/// For each node, with its ancestors'.
std::vector<Visibility> inherit_visibility(Document& document, const Hierarchy& hierarchy) {
  std::vector<Visibility> inherited(hierarchy.nodes.size());
  for (const std::size_t index : hierarchy.depth_first) {
    const Node& node = hierarchy.nodes[index];
    inherited[index] =
        node.parent ? both(inherited[*node.parent], node.visibility) : node.visibility;
    constexpr std::size_t numbers_in_a_key = 16;
    document.budget.spend(inherited[index].key_count() * numbers_in_a_key);
  }
  return inherited;
}

source::Track to_scale_track(const Visibility::Keys& keys, std::size_t joint) {
  source::Track track{.channel = source::Channel::scale,
                      .target = joint,
                      .interpolation = source::Interpolation::step};
  for (const auto& [time, is_shown] : keys) {
    track.times.push_back(time);
    track.values.insert(track.values.end(), 3, is_shown ? 1.0 : 0.0);
  }
  return track;
}

class InstanceReader {
 public:
  InstanceReader(Document& document, source::Model& model)
      : document_(document), model_(model), materials_(document, model) {
    for (std::string& name : document.names(lists::meshes)) {
      model.meshes.push_back({.name = std::move(name)});
    }
  }

  void add(const Node& node, const Visibility& visibility) {
    const bool switches = visibility.changes() && !node.skin;
    if (visibility.changes() && node.skin) {
      document_.mesh_warnings.add(node.label(),
                                  ": a skinned mesh cannot be hidden by a clip, so it is always ",
                                  visibility.at_rest ? "shown" : "hidden");
    }
    if (!visibility.at_rest && !switches) {
      return;
    }
    source::MeshInstance instance{.mesh = node.mesh.value(),
                                  .skin = node.skin,
                                  .joint = node.joint.value_or(0),
                                  .first_morph = node.first_morph};
    const SkinNeeds& needs = read_mesh(instance.mesh);
    document_.budget.spend(model_.meshes[instance.mesh].surfaces.size());
    if (node.skin && !fits_skin(node, needs)) {
      return;
    }
    if (const Field instancing = node.listed.extension(extensions::instancing)) {
      repeat(node, instancing, instance);
    }
    if (switches) {
      instance.joint = add_switch(node, visibility);
    }
    model_.instances.push_back(instance);
  }

 private:
  const SkinNeeds& read_mesh(std::size_t index) {
    if (!needs_.contains(index)) {
      source::Mesh& mesh = model_.meshes[index];
      mesh.surfaces = read_surfaces(document_, materials_, document_.item(lists::meshes, index),
                                    "mesh " + quote(mesh.name));
      needs_[index] = skin_needs_of(mesh);
    }
    return needs_[index];
  }

  bool fits_skin(const Node& node, const SkinNeeds& needs) {
    const std::string label = node.label() + ": mesh " + quote(model_.meshes[*node.mesh].name);
    const std::size_t bindings = model_.skins[*node.skin].bindings.size();
    document_.budget.spend(bindings);
    if (needs.has_unweighted_vertex) {
      document_.mesh_warnings.add(
          label, ": some vertices have no weights, and follow the skin's first joint");
    }
    return needs.bindings == 0 || document_.attempt(label, [&] {
      source::check_index(needs.bindings - 1, bindings, "skin joint");
    });
  }

  void repeat(const Node& node, const Field& instancing, source::MeshInstance& instance) {
    const std::string label = words(node.label(), ": ", extensions::instancing);
    document_.attempt_for_crowd(label, [&] {
      if (node.skin) {
        refuse("glTF does not say how to repeat a skinned mesh");
      }
      model_.meshes.push_back(repeat_mesh(document_, instancing, model_.meshes[instance.mesh]));
      instance.mesh = model_.meshes.size() - 1;
      if (instancing["attributes"]["_COLOR_0"]) {
        document_.mesh_warnings.add("the colors of the copies are not drawn");
      }
    });
  }

  /// Adds a joint to carry the mesh, whose scale is zero while the mesh is hidden.
  std::size_t add_switch(const Node& node, const Visibility& visibility) {
    const double scale = visibility.at_rest ? 1 : 0;
    const std::size_t joint = model_.joints.size();
    model_.joints.push_back(
        {node.name + " (visible)", node.joint, {.scale = {scale, scale, scale}}});
    for (const auto& [clip, keys] : visibility.clips) {
      model_.clips[clip].tracks.push_back(to_scale_track(keys, joint));
    }
    return joint;
  }

  Document& document_;
  source::Model& model_;
  Materials materials_;

  /// For the meshes that have been read.
  std::map<std::size_t, SkinNeeds> needs_;
};

}  // namespace

void add_instances(Document& document, const Hierarchy& hierarchy, source::Model& model) {
  const std::vector<Visibility> visibility = inherit_visibility(document, hierarchy);
  InstanceReader reader(document, model);
  for (const std::size_t index : hierarchy.depth_first) {
    const Node& node = hierarchy.nodes[index];
    if (node.mesh && node.is_in_scene) {
      reader.add(node, visibility[index]);
    }
  }
  const auto is_outside = [](const Node& node) { return node.mesh && !node.is_in_scene; };
  const auto outside = std::ranges::find_if(hierarchy.nodes, is_outside);
  if (model.instances.empty() && outside != hierarchy.nodes.end()) {
    document.mesh_warnings.add("the default scene shows no mesh; ", outside->label(),
                               " has one, but is not in that scene");
  }
  // A node may already have the name of a joint that was added for a shear or for visibility.
  make_names_unique(model.joints, "node");
}

}  // namespace tactus::detail::gltf
