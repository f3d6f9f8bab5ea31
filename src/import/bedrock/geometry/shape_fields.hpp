#pragma once

#include "import/bedrock/geometry/geometry.hpp"

// The shapes of a geometry's bone. All use its one texture.
namespace tactus::detail::bedrock {

/// `inflate` and `is_mirrored` are the bone's, which the cube may override.
Cube read_geometry_cube(const Json& given, double inflate, bool is_mirrored, Warnings& warnings);

std::vector<Polygon> read_poly_mesh(const Json& given, const source::Vector2& uv_size,
                                    Warnings& warnings);

/// `texel` is how wide one of the picture's is, in the model's pixels.
TextureMesh read_geometry_texture_mesh(const Json& given, const Vector& pivot, double texel);

}  // namespace tactus::detail::bedrock
