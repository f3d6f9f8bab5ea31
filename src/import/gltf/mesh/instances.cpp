#include <algorithm>
#include <functional>

#include "import/gltf/accessor.hpp"
#include "import/gltf/document.hpp"
#include "import/gltf/extensions.hpp"
#include "import/gltf/mesh/meshes.hpp"
#include "import/gltf/steps.hpp"
#include "import/unique_names.hpp"
#include "source/checks.hpp"
#include "source/geometry.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail::gltf {
namespace {

using source::Matrix;
using source::Surface;
using source::Vector;

std::vector<Matrix> read_placements(Document& document, const Field& attributes) {
  using source::Channel;
  constexpr std::array<std::pair<std::string_view, Channel>, 3> channels{
      {{"TRANSLATION", Channel::translation},
       {"ROTATION", Channel::rotation},
       {"SCALE", Channel::scale}}};
  std::vector<source::Transform> transforms;
  for (const auto& [name, channel] : channels) {
    if (!attributes[name]) {
      continue;
    }
    const std::size_t width = source::width_of(channel);
    const std::vector<double> numbers = Accessor(document, attributes[name]).read(width);
    source::check_numbers(numbers);
    if (!transforms.empty() && transforms.size() != numbers.size() / width) {
      refuse("its attributes differ in length");
    }
    document.budget.spend_bytes(numbers.size() / width * sizeof(Matrix));
    transforms.resize(numbers.size() / width);
    for (std::size_t index = 0; index < transforms.size(); ++index) {
      std::copy_n(&numbers[index * width], width,
                  source::channel_of(transforms[index], channel).begin());
    }
  }
  std::vector<Matrix> placements;
  for (const source::Transform& transform : transforms) {
    source::check_rotation(transform.rotation);
    placements.push_back(source::to_matrix(transform));
  }
  return placements.empty() ? std::vector{source::identity} : placements;
}

/// At least as many numbers as a copy takes.
std::uint64_t size_of(const source::Mesh& mesh) {
  std::uint64_t numbers = 0;
  for (const Surface& surface : mesh.surfaces) {
    constexpr std::size_t for_all_attributes = 18;
    const std::uint64_t per_vertex = for_all_attributes + 6 * surface.morph_offsets.size();
    numbers += 1 + per_vertex * surface.positions.size() + 2 * surface.triangles.size();
  }
  return numbers;
}

template <typename Item, typename Move>
void append_moved(std::vector<Item>& into, const std::vector<Item>& items, Move move) {
  for (const Item& item : items) {
    into.push_back(move(item));
    source::check_numbers(into.back());
  }
}

void append_copy(Surface& into, const Surface& surface, const Matrix& matrix) {
  const auto first = static_cast<std::uint32_t>(into.positions.size());
  const bool mirrors = source::determinant(matrix) < 0;
  for (const auto& [a, b, c] : surface.triangles) {
    into.triangles.push_back({first + a, first + (mirrors ? c : b), first + (mirrors ? b : c)});
  }
  const auto move_point = [&](const Vector& v) { return source::transform_point(matrix, v); };
  const auto move_offset = [&](const Vector& v) { return source::transform_direction(matrix, v); };

  // Normals and their morphs must keep their proportion, so neither is normalised.
  const double scale = std::max(source::largest_scale(matrix), 1e-20);
  const auto move_normal = [&](const Vector& v) {
    return source::scaled(source::transform_normal(matrix, v), 1 / (scale * scale));
  };
  append_moved(into.positions, surface.positions, move_point);
  append_moved(into.normals, surface.normals, move_normal);
  append_moved(into.tangents, surface.tangents, [&](const std::array<double, 4>& tangent) {
    const Vector moved = move_offset({tangent[0], tangent[1], tangent[2]});
    return std::array{moved[0], moved[1], moved[2], mirrors ? -tangent[3] : tangent[3]};
  });
  append_moved(into.uvs, surface.uvs, std::identity());
  append_moved(into.second_uvs, surface.second_uvs, std::identity());
  append_moved(into.colors, surface.colors, std::identity());
  into.morph_offsets.resize(surface.morph_offsets.size());
  for (std::size_t target = 0; target < surface.morph_offsets.size(); ++target) {
    append_moved(into.morph_offsets[target], surface.morph_offsets[target], move_offset);
  }
  into.morph_normals.resize(surface.morph_normals.size());
  for (std::size_t target = 0; target < surface.morph_normals.size(); ++target) {
    append_moved(into.morph_normals[target], surface.morph_normals[target], move_normal);
  }
}

/// A mesh that holds a copy of this one at each place that a node's EXT_mesh_gpu_instancing gives.
/// The copies cannot move apart, so they need no joints.
source::Mesh repeat_mesh(Document& document, const Field& instancing, const source::Mesh& mesh) {
  const std::vector<Matrix> placements = read_placements(document, instancing["attributes"]);

  // A forest is a fair file, so its size does not refuse the rest.
  const std::uint64_t size = size_of(mesh);
  if (size > document.budget.left() / 2 / placements.size()) {
    refuse("its ", placements.size(), " copies would pass the limit on unpacked numbers");
  }
  document.budget.spend(size * placements.size());
  source::Mesh repeated{.name = mesh.name};
  for (const Surface& surface : mesh.surfaces) {
    Surface& copies = repeated.surfaces.emplace_back(Surface{.material = surface.material});
    for (const Matrix& placement : placements) {
      append_copy(copies, surface, placement);
    }
  }
  return repeated;
}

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
