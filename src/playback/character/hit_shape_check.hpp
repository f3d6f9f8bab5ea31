#pragma once

#include "tactus/playback/character.hpp"

namespace tactus::detail {

/// Returns its joint. An error names it by `index`.
Result<std::size_t> check_hit_shape(const HitShape& shape, std::size_t index, const Rig& rig);

}  // namespace tactus::detail
