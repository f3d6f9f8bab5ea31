#pragma once

#include <string>

#include "import/gltf/mesh/materials.hpp"
#include "import/gltf/mesh/primitive.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail::gltf {

/// Adds the parts of a surface that only a crowd draws: its material, normals, tangents, colors and
/// UVs. A fault in one loses just that part.
void read_appearance(Document& document, Materials& materials, Primitive& primitive,
                     const std::string& label, source::Surface& surface);

}  // namespace tactus::detail::gltf
