#pragma once

#include <span>

#include "import/bedrock/geometry/geometry.hpp"
#include "import/json.hpp"

namespace tactus::detail::bedrock {

/// One geometry of a .geo.json file, in either layout.
struct GeometryDefinition {
  std::string name;

  /// That which it inherits from, if any.
  std::string parent;
  Json body;
};

/// None if it is some other kind of file.
std::vector<GeometryDefinition> list_geometries(const Json& file);

/// Its parent is looked for among `all`. The image settles the UV size if the file gives none.
BedrockGeometry read_geometry(const GeometryDefinition& geometry,
                              std::span<const GeometryDefinition> all,
                              std::optional<source::Image> image, Warnings& warnings);

}  // namespace tactus::detail::bedrock
