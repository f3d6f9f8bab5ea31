#pragma once

#include "import/gltf/document.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail::gltf {

/// A mesh that holds a copy of this one at each place that a node's EXT_mesh_gpu_instancing gives.
/// The copies cannot move apart, so they need no joints.
source::Mesh repeat_mesh(Document& document, const Field& instancing, const source::Mesh& mesh);

}  // namespace tactus::detail::gltf
