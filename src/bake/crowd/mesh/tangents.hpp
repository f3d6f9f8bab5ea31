#pragma once

#include <array>
#include <vector>

#include "tactus/source/model.hpp"

namespace tactus::detail {

/// The way that the map's u grows at each vertex, as glTF has tangents. Empty if the material has
/// no normal map, or the surface lacks its UVs.
std::vector<std::array<double, 4>> tangents_for_normal_map(const source::Surface& surface,
                                                           const Material& material);

}  // namespace tactus::detail
