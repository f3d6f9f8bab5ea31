#include "crowd/scene_meshes.hpp"

#include <numeric>

#include "crowd/surface_arrays.hpp"
#include "errors.hpp"
#include "scene/paths.hpp"
#include "tactus/source/geometry.hpp"
#include "values/transforms.hpp"

namespace tactus::godot {
namespace {

/// An array of the engine's, in groups of Width.
template <std::size_t Width, typename Array>
std::vector<source::Numbers<Width>> read_groups(const gd::Variant& value) {
  const auto array = value.as<Array>();
  const std::span<const std::byte> bytes = std::as_bytes(array.items());
  const std::span numbers(reinterpret_cast<const float*>(bytes.data()),
                          bytes.size() / sizeof(float));
  std::vector<source::Numbers<Width>> groups(numbers.size() / Width);
  for (std::size_t index = 0; index < groups.size(); ++index) {
    std::ranges::copy(numbers.subspan(index * Width, Width), groups[index].begin());
  }
  return groups;
}

std::vector<source::Vector> read_vectors(const gd::Variant& value) {
  return read_groups<3, gd::PackedVector3Array>(value);
}

void read_triangles(const gd::Variant& given, source::Surface& surface) {
  const auto array = given.as<gd::PackedInt32Array>();
  std::vector<std::int32_t> indices(array.items().begin(), array.items().end());
  if (indices.empty()) {
    indices.resize(surface.positions.size());
    std::iota(indices.begin(), indices.end(), 0);
  }
  const std::vector turned = rewound<std::uint32_t, std::int32_t>(indices);
  for (std::size_t first = 0; first < turned.size(); first += 3) {
    surface.triangles.push_back({turned[first], turned[first + 1], turned[first + 2]});
  }
}

void read_influences(const std::vector<gd::Variant>& arrays, source::Surface& surface) {
  const auto bone_array = arrays[mesh_array::bones].as<gd::PackedInt32Array>();
  const auto weight_array = arrays[mesh_array::weights].as<gd::PackedFloat32Array>();
  const std::span<const std::int32_t> bones = bone_array.items();
  const std::span<const float> weights = weight_array.items();
  for (std::size_t index = 0; index < std::min(bones.size(), weights.size()); ++index) {
    if (weights[index] != 0) {
      const std::size_t vertex = index * surface.positions.size() / bones.size();
      surface.influences.push_back({static_cast<std::uint32_t>(vertex),
                                    static_cast<std::uint32_t>(bones[index]),
                                    static_cast<double>(weights[index])});
    }
  }
}

/// A relative blend shape holds offsets, and a normalised one the whole shape.
std::vector<source::Vector> offsets_of(const gd::Variant& shape,
                                       const std::vector<source::Vector>& base, bool is_relative) {
  std::vector<source::Vector> offsets = read_vectors(shape);
  for (std::size_t index = 0; !is_relative && index < std::min(offsets.size(), base.size());
       ++index) {
    offsets[index] = source::weighted_sum(1, offsets[index], -1, base[index]);
  }
  return offsets;
}

source::Surface read_surface(const gd::Object& mesh, std::int64_t index) {
  const std::vector arrays = mesh.call("surface_get_arrays", index).as<gd::Array>().items();
  if (arrays.size() < mesh_array::count) {
    refuse("the engine cannot read its surface ", index);
  }
  source::Surface surface;
  surface.positions = read_vectors(arrays[mesh_array::vertex]);
  surface.normals = read_vectors(arrays[mesh_array::normal]);
  surface.uvs = read_groups<2, gd::PackedVector2Array>(arrays[mesh_array::uv]);
  surface.second_uvs = read_groups<2, gd::PackedVector2Array>(arrays[mesh_array::uv2]);
  surface.tangents = read_groups<4, gd::PackedFloat32Array>(arrays[mesh_array::tangent]);
  surface.colors = read_groups<4, gd::PackedColorArray>(arrays[mesh_array::color]);
  read_triangles(arrays[mesh_array::index], surface);
  read_influences(arrays, surface);
  const bool is_relative = mesh.get("blend_shape_mode").as<bool>();
  for (const gd::Variant& shape :
       mesh.call("surface_get_blend_shape_arrays", index).as<gd::Array>().items()) {
    const std::vector parts = shape.as<gd::Array>().items();
    surface.morph_offsets.push_back(
        offsets_of(parts.at(mesh_array::vertex), surface.positions, is_relative));
    surface.morph_normals.push_back(
        offsets_of(parts.at(mesh_array::normal), surface.normals, is_relative));
  }
  return surface;
}

bool are_alike(const source::Matrix& a, const source::Matrix& b) {
  double difference = 0;
  for (std::size_t index = 0; index < 4; ++index) {
    difference += source::distance(source::column(a, index), source::column(b, index));
  }
  return difference <= 1e-4 * source::largest_scale(a);
}

/// What the engine draws a surface with if it has no material.
gd::Variant make_default_material() {
  constexpr float grey = 0.798F;  // 0.6, in sRGB.
  gd::Variant material = gd::construct("StandardMaterial3D");
  const auto object = material.as<gd::Object>();
  object.set("albedo_color", gd::Color{{grey, grey, grey, 1}});
  object.set("roughness", 0.8);
  object.set("metallic", 0.2);
  return material;
}

class MeshReader {
 public:
  MeshReader(const gd::Node& root, SceneRig& rig, source::Model& model)
      : root_(root), rig_(rig), model_(model) {}

  SceneMeshes run() && {
    visit(root_);
    return std::move(read_);
  }

 private:
  void visit(const gd::Node& node) {
    const bool is_hidden = node.as<gd::Node3D>() && !node.get("visible").as<bool>();
    if (is_hidden && node.pointer() != root_.pointer()) {
      return;
    }
    const auto mesh = node.get("mesh").as<gd::Object>();
    if (mesh && node.as<gd::MeshInstance3D>()) {
      const std::string path = path_between(root_, node).value_or("");
      if (const auto fault = fault_of([&] { add_instance(node, mesh, path); })) {
        read_.problems.push_back(words("mesh ", quote(path), ": ", *fault, "; it is left out"));
      }
    }
    for (std::int64_t child = 0; child < node.get_child_count(false); ++child) {
      visit(node.get_child(child));
    }
  }

  std::size_t material_of(const gd::Variant& given) {
    const gd::Variant& material = given.as<gd::Object>() ? given : default_material_;
    const auto found = std::ranges::find(read_.materials, material);
    const auto index = static_cast<std::size_t>(found - read_.materials.begin());
    if (found == read_.materials.end()) {
      read_.materials.push_back(material);
      model_.materials.emplace_back();
    }
    return index;
  }

  std::size_t add_skin(const gd::Node& node, const gd::Skeleton3D& skeleton) {
    auto skin = node.get("skin").as<gd::Object>();
    skin = skin ? skin : skeleton.call("create_skin_from_rest_transforms").as<gd::Object>();
    const std::pair key(skeleton.id(), skin.id());
    if (const auto known = skins_.find(key); known != skins_.end()) {
      return known->second;
    }
    source::Skin made{words("skin ", model_.skins.size())};
    for (std::int64_t bind = 0; bind < skin.call("get_bind_count").as<std::int64_t>(); ++bind) {
      const std::string name = skin.call("get_bind_name", bind).text();
      const std::int64_t bone = name.empty() ? skin.call("get_bind_bone", bind).as<std::int64_t>()
                                             : skeleton.find_bone(name);
      if (bone < 0 || bone >= skeleton.get_bone_count()) {
        refuse("its skin needs the bone ", name.empty() ? words(bone) : quote(name),
               ", and its skeleton has none");
      }
      made.bindings.push_back({rig_.add_bone(skeleton, bone),
                               to_matrix(skin.call("get_bind_pose", bind).as<gd::Transform3D>())});
    }
    model_.skins.push_back(std::move(made));
    return skins_[key] = model_.skins.size() - 1;
  }

  void add_morphs(const gd::Node& node, const gd::Object& mesh, std::size_t joint) {
    read_.first_morphs[node.id()] = model_.morphs.size();
    for (std::int64_t shape = 0; shape < node.call("get_blend_shape_count").as<std::int64_t>();
         ++shape) {
      model_.morphs.push_back({mesh.call("get_blend_shape_name", shape).text(), joint,
                               node.call("get_blend_shape_value", shape).as<double>()});
    }
  }

  void add_instance(const gd::Node& node, const gd::Object& mesh, const std::string& path) {
    source::Mesh made{path};
    bool is_skinned = false;
    for (std::int64_t index = 0; index < mesh.call("get_surface_count").as<std::int64_t>();
         ++index) {
      if (mesh.has_method("surface_get_primitive_type") &&
          mesh.call("surface_get_primitive_type", index) != gd::Variant(primitive_triangles)) {
        read_.problems.push_back(
            words("mesh ", quote(path), ": surface ", index, " is not triangles; it is left out"));
        continue;
      }
      source::Surface& surface = made.surfaces.emplace_back(read_surface(mesh, index));
      surface.material = material_of(node.call("get_active_material", index));
      is_skinned |= !surface.influences.empty();
    }
    source::MeshInstance instance{.mesh = model_.meshes.size(),
                                  .joint = rig_.add_node(node),
                                  .first_morph = model_.morphs.size()};
    const auto skeleton =
        node.get_node_or_null(node.get("skeleton").as<gd::NodePath>()).as<gd::Skeleton3D>();
    if (is_skinned && skeleton) {
      instance.skin = add_skin(node, skeleton);
      if (!are_alike(rig_.rest_of(instance.joint), rig_.rest_of(rig_.add_node(skeleton)))) {
        read_.problems.push_back(words(
            "mesh ", quote(path), " is not where its skeleton is, and is baked as if it were"));
      }
    }
    add_morphs(node, mesh, instance.joint);
    model_.meshes.push_back(std::move(made));
    model_.instances.push_back(instance);
  }

  const gd::Node& root_;
  SceneRig& rig_;
  source::Model& model_;
  gd::Variant default_material_ = make_default_material();
  SceneMeshes read_;
  std::map<std::pair<gd::ObjectId, gd::ObjectId>, std::size_t> skins_;
};

}  // namespace

SceneMeshes read_scene_meshes(const gd::Node& root, SceneRig& rig, source::Model& model) {
  return MeshReader(root, rig, model).run();
}

}  // namespace tactus::godot
