#include <numeric>

#include "import/gltf/scene.hpp"
#include "import/unique_names.hpp"
#include "math/text.hpp"

namespace tactus::detail::gltf {
namespace {

using Attributes = std::map<std::string, int>;
using Triangles = std::vector<std::array<std::uint32_t, 3>>;

std::vector<source::Vector> read_positions(Document& document, const Attributes& attributes) {
  const auto accessor = attributes.find("POSITION");
  if (accessor == attributes.end()) {
    return {};
  }
  const std::vector<double> numbers = document.read(accessor->second, 3);
  std::vector<source::Vector> positions;
  positions.reserve(numbers.size() / 3);
  for (std::size_t i = 0; i < numbers.size(); i += 3) {
    positions.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  }
  return positions;
}

/// Points and lines give none.
Triangles to_triangles(const std::vector<std::uint32_t>& indices, int mode) {
  Triangles triangles;
  for (std::size_t last = 2; last < indices.size(); ++last) {
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
      triangles.push_back({indices[last - 1], indices[last], indices[0]});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP && last % 2 == 1) {
      triangles.push_back({indices[last - 2], indices[last], indices[last - 1]});
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP ||
               (mode == TINYGLTF_MODE_TRIANGLES && last % 3 == 2)) {
      triangles.push_back({indices[last - 2], indices[last - 1], indices[last]});
    }
  }
  return triangles;
}

std::vector<source::Influence> read_influences(Document& document, const Attributes& attributes,
                                               std::size_t vertex_count) {
  constexpr std::size_t per_set = 4;
  std::vector<source::Influence> influences;
  for (int set = 0; attributes.contains(words("JOINTS_", set)); ++set) {
    const auto weights_accessor = attributes.find(words("WEIGHTS_", set));
    if (weights_accessor == attributes.end()) {
      refuse("it has JOINTS_", set, " without WEIGHTS_", set);
    }
    const auto bindings = document.read_indices(attributes.at(words("JOINTS_", set)), per_set);
    const auto weights = document.read(weights_accessor->second, per_set);
    if (bindings.size() != vertex_count * per_set || weights.size() != bindings.size()) {
      refuse("its joints and weights do not match its ", vertex_count, " vertices");
    }
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] != 0) {
        influences.push_back({static_cast<std::uint32_t>(i / per_set), bindings[i], weights[i]});
      }
    }
  }
  return influences;
}

source::Surface read_surface(Document& document, const tinygltf::Primitive& primitive) {
  source::Surface surface;
  surface.positions = read_positions(document, primitive.attributes);
  surface.morph_offsets.resize(primitive.targets.size());
  if (surface.positions.empty()) {
    return surface;
  }
  std::vector<std::uint32_t> indices;
  if (primitive.indices >= 0) {
    indices = document.read_indices(primitive.indices, 1);
  } else {
    indices.resize(surface.positions.size());
    std::iota(indices.begin(), indices.end(), 0U);
  }
  surface.triangles = to_triangles(indices, primitive.mode);
  surface.influences = read_influences(document, primitive.attributes, surface.positions.size());
  for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
    surface.morph_offsets[target] = read_positions(document, primitive.targets[target]);
  }
  return surface;
}

std::vector<source::Skin::Binding> read_bindings(Document& document, const tinygltf::Skin& skin,
                                                 const NodeRoles& roles) {
  std::vector<source::Skin::Binding> bindings;
  bindings.reserve(skin.joints.size());
  for (const int node : skin.joints) {
    bindings.push_back({.joint = at(roles, node, "node").joint.value()});
  }
  if (skin.inverseBindMatrices >= 0) {
    constexpr std::size_t width = 16;
    const std::vector<double> numbers = document.read(skin.inverseBindMatrices, width);
    if (numbers.size() < bindings.size() * width) {
      refuse("it has ", bindings.size(), " joints but ", numbers.size() / width,
             " inverse bind matrices");
    }
    for (std::size_t i = 0; i < bindings.size(); ++i) {
      bindings[i].inverse_bind = to_affine(&numbers[i * width]);
    }
  }
  return bindings;
}

}  // namespace

std::vector<source::Mesh> read_meshes(Document& document) {
  const std::vector<tinygltf::Mesh>& listed = document.model().meshes;
  std::vector<source::Mesh> meshes;
  for (const std::string& name : unique_names_of(listed, "mesh")) {
    source::Mesh mesh{.name = name};
    within("mesh " + quote(name), [&] {
      for (const tinygltf::Primitive& primitive : listed[meshes.size()].primitives) {
        mesh.surfaces.push_back(read_surface(document, primitive));
      }
    });
    meshes.push_back(std::move(mesh));
  }
  return meshes;
}

std::vector<source::Skin> read_skins(Document& document, const NodeRoles& roles) {
  const std::vector<tinygltf::Skin>& listed = document.model().skins;
  std::vector<source::Skin> skins;
  for (const std::string& name : unique_names_of(listed, "skin")) {
    within("skin " + quote(name), [&] {
      skins.push_back({name, read_bindings(document, listed[skins.size()], roles)});
    });
  }
  return skins;
}

}  // namespace tactus::detail::gltf
