#pragma once

#include "bake/crowd/deformer.hpp"

namespace tactus::detail {

std::size_t words_of_frames(const WeldedMesh& mesh, CrowdMode mode, std::size_t frames);

/// Given a model with its mode, its clips' frames and their errors between frames, this fills in
/// its vertices, ranges, bounds and texture, and adds what rounding loses to the errors.
void write_frames(const WeldedMesh& mesh, const Pack& pack, Deformer& deformer, CrowdModel& model);

}  // namespace tactus::detail
