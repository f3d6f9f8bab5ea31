#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/gltf/document.hpp"
#include "tactus/import/import.hpp"

// The steps from a document to a model.
namespace tactus::detail::gltf {

/// What a node became.
struct NodeRole {
  /// Nothing for a node that only holds a skinned mesh, whose transform glTF ignores.
  std::optional<std::size_t> joint;
  std::size_t first_morph = 0;
  std::size_t morph_count = 0;
};

using NodeRoles = std::vector<NodeRole>;

/// Adds the joints, morphs and mesh instances. The model must already have its meshes.
NodeRoles read_nodes(Document& document, const std::vector<std::vector<std::string>>& morph_names,
                     source::Model& model);

std::vector<source::Mesh> read_meshes(Document& document);
std::vector<source::Skin> read_skins(Document& document, const NodeRoles& roles);
std::vector<source::Clip> read_clips(Document& document, const NodeRoles& roles,
                                     std::vector<std::string>& warnings);

/// Adds the materials, the images, and the vertices' normals, tangents, UVs and colors.
void read_appearance(Document& document, const Looks& looks, const std::filesystem::path& folder,
                     Imported& imported);

/// From glTF's 16 numbers, column after column.
source::Matrix to_affine(const double* columns);

}  // namespace tactus::detail::gltf
