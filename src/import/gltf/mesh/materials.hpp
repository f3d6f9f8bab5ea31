#pragma once

#include <map>
#include <vector>

#include "import/gltf/mesh/textures.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail::gltf {

/// What a material asks of a surface.
struct MaterialNeeds {
  /// For its first set of UVs, and its second.
  std::vector<UvSource> uvs;
  bool tangents = false;
};

/// Reads each material into the model when it is first used, so that others give no warnings.
class Materials {
 public:
  Materials(Document& document, source::Model& model);

  /// The index must be in range.
  const MaterialNeeds& use(std::size_t index);

 private:
  Document& document_;
  std::vector<Material>& materials_;
  Textures textures_;
  std::map<std::size_t, MaterialNeeds> needs_;
};

}  // namespace tactus::detail::gltf
