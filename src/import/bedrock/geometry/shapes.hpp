#pragma once

#include "import/bedrock/geometry/geometry.hpp"
#include "tactus/flipbook/picture.hpp"

// Cubes and texture meshes as polygons.
namespace tactus::detail::bedrock {

/// Of unit length, or zero if it has no area.
Vector normal_of(const Polygon& polygon);

/// The order of its corners stays, even if the matrix mirrors.
void transform_polygon(const source::Matrix& matrix, Polygon& polygon);

std::vector<Polygon> polygons_of(const Cube& cube);

/// A picture's two faces and the walls around its solid texels, before a texture mesh places them.
/// The first `rows` of the picture span `uv_size`.
std::vector<Polygon> extrude_picture(const Picture& picture, std::uint32_t rows,
                                     const source::Vector2& uv_size);

Polygon place_extruded(Polygon polygon, const TextureMesh& mesh);

/// For all the texture meshes of a model, which could otherwise dwarf its file.
inline constexpr std::size_t most_extruded_faces = std::size_t{1} << 17;

}  // namespace tactus::detail::bedrock
