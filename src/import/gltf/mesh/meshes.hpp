#pragma once

#include <vector>

#include "import/gltf/mesh/materials.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail::gltf {

/// One for each of a mesh's primitives. That of a faulty primitive is empty.
std::vector<source::Surface> read_surfaces(Document& document, Materials& materials,
                                           const Field& mesh, const std::string& label);

}  // namespace tactus::detail::gltf
