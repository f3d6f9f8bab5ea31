#pragma once

#include "bind/packed_numbers.hpp"
#include "tactus/crowd/crowd_model.hpp"

namespace tactus::godot {

/// The engine's Mesh.ArrayType.
namespace mesh_array {
inline constexpr std::size_t vertex = 0;
inline constexpr std::size_t normal = 1;
inline constexpr std::size_t tangent = 2;
inline constexpr std::size_t color = 3;
inline constexpr std::size_t uv = 4;
inline constexpr std::size_t uv2 = 5;
inline constexpr std::size_t custom0 = 6;
inline constexpr std::size_t custom1 = 7;
inline constexpr std::size_t bones = 10;
inline constexpr std::size_t weights = 11;
inline constexpr std::size_t index = 12;
inline constexpr std::size_t count = 13;
}  // namespace mesh_array

/// The engine's Mesh.PRIMITIVE_TRIANGLES.
inline constexpr int primitive_triangles = 3;

/// The engine's triangles are clockwise, and ours are not. This goes either way.
template <typename To, typename From>
std::vector<To> rewound(std::span<const From> indices) {
  std::vector<To> turned;
  for (std::size_t first = 0; first + 2 < indices.size(); first += 3) {
    for (const std::size_t corner : {0U, 2U, 1U}) {
      turned.push_back(static_cast<To>(indices[first + corner]));
    }
  }
  return turned;
}

gd::Variant index_or_nil(std::optional<std::uint32_t> index);

/// For the scripts that make a StandardMaterial3D of it.
gd::Dictionary describe_material(const Material& material);

gd::PackedInt32Array to_index_array(std::span<const std::uint32_t> indices);

/// With the first level's triangles. The columns are in CUSTOM0, and their weights in CUSTOM1.
gd::Array to_surface_arrays(const CrowdSurface& surface);

}  // namespace tactus::godot
