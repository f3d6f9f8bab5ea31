#pragma once

#include "import/blockbench/textures.hpp"

// The shapes of a project, but for its meshes.
namespace tactus::detail::bedrock {

Cube read_project_cube(const Json& given, const ProjectFormat& format, ProjectTextures& textures);
TextureMesh read_project_texture_mesh(const Json& given, ProjectTextures& textures);

/// A flat cube with only its south face.
Cube read_billboard(const Json& given, ProjectTextures& textures);

/// Where a mesh or a spline is. Unlike all else, they turn about z, then y, then x.
source::Matrix placement_of_mesh(const Json& given);

/// A tube along Bezier curves. A few numbers can ask for very many faces, so they are taken from
/// `faces_left`.
std::vector<Polygon> read_spline(const Json& given, ProjectTextures& textures,
                                 std::size_t& faces_left);

inline constexpr std::size_t most_spline_faces = std::size_t{1} << 17;

}  // namespace tactus::detail::bedrock
