#pragma once

#include <array>
#include <vector>

#include "tactus/source/model.hpp"

namespace tactus::detail {

/// For a surface that has UVs: the way that u grows at each vertex, as glTF has tangents.
std::vector<std::array<double, 4>> tangents_from_uvs(const source::Surface& surface);

}  // namespace tactus::detail
