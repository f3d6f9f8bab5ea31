#pragma once

#include "bake/crowd/mesh/welded_mesh.hpp"

namespace tactus::detail {

/// Gives the surfaces up to `most` levels of detail in all, and sets the model's count of them.
void add_levels(const WeldedMesh& mesh, CrowdModel& model, std::size_t most,
                const Simplifier& simplify);

}  // namespace tactus::detail
