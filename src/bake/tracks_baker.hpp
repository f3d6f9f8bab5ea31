#pragma once

#include <vector>

#include "pack/tracks.hpp"
#include "tactus/bake/bake.hpp"

namespace tactus::detail {

/// For each clip, all but its joints. A nested clip's events become keys of the clips that play it.
std::vector<Tracks> bake_tracks(const source::Model& model, const BakeOptions& options);

}  // namespace tactus::detail
