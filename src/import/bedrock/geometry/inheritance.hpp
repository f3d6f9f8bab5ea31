#pragma once

#include "import/bedrock/geometry/geometry_file.hpp"

// Inheritance between geometries.
namespace tactus::detail::bedrock {

/// The objects that describe one thing: that of the oldest geometry first, and then its children's.
struct InheritedJson {
  /// The newest that is given.
  Json operator[](std::string_view name) const;

  std::vector<Json> objects;
};

InheritedJson inheritance_of(const GeometryDefinition& geometry,
                             std::span<const GeometryDefinition> all, Warnings& warnings);

/// A child's bone joins the inherited one of its name.
std::vector<InheritedJson> merge_bones(const InheritedJson& geometry, Warnings& warnings);

/// The objects of a bone whose shapes are drawn. A child adds to what it inherits, unless it resets
/// the bone. `neverRender` hides the shapes so far, until a child says otherwise.
std::span<const Json> drawn_objects(const InheritedJson& bone);

}  // namespace tactus::detail::bedrock
