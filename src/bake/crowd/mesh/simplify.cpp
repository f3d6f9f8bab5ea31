// Only this file uses meshoptimizer, so a host with a simplifier of its own need not link it.

#include <meshoptimizer.h>

#include "tactus/bake/crowd.hpp"

namespace tactus {

std::vector<std::uint32_t> simplify_with_meshoptimizer(const Simplification& job) {
  std::vector<std::uint32_t> fewer(job.indices.size());
  fewer.resize(meshopt_simplify(fewer.data(), job.indices.data(), job.indices.size(),
                                job.positions.front().data(), job.positions.size(), sizeof(Float3),
                                job.fewest_indices, job.error, 0, nullptr));
  meshopt_optimizeVertexCache(fewer.data(), fewer.data(), fewer.size(), job.positions.size());
  return fewer;
}

}  // namespace tactus
