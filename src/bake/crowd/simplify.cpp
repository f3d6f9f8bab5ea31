// Only this file uses meshoptimizer, so a host with a simplifier of its own need not link it.

#include <algorithm>
#include <map>

#include <meshoptimizer.h>

#include "crowd/floats.hpp"
#include "tactus/bake/crowd.hpp"

namespace tactus {
namespace {

using Indices = std::vector<std::uint32_t>;

Indices collapse_edges(const CrowdSurface& surface, const Indices& triangles,
                       std::size_t fewest_indices, float error) {
  // meshoptimizer takes two vertices in one place for a seam, even if no triangle uses one of them.
  std::vector<Float3> positions;
  Indices originals;
  Indices renumbered;
  std::map<std::uint32_t, std::uint32_t> numbers;
  for (const std::uint32_t vertex : triangles) {
    const auto [entry, is_new] = numbers.try_emplace(vertex, originals.size());
    if (is_new) {
      originals.push_back(vertex);
      positions.push_back(surface.vertices[vertex].position);
    }
    renumbered.push_back(entry->second);
  }
  const float scale = meshopt_simplifyScale(positions[0].data(), positions.size(), sizeof(Float3));
  Indices fewer(triangles.size());
  fewer.resize(meshopt_simplify(fewer.data(), renumbered.data(), renumbered.size(),
                                positions[0].data(), positions.size(), sizeof(Float3),
                                std::min(fewest_indices, triangles.size()),
                                scale > 0 ? error / scale : 0, 0, nullptr));
  for (std::uint32_t& vertex : fewer) {
    vertex = originals[vertex];
  }
  return fewer;
}

/// How badly three vertices would suit one triangle: by stretching the texture, or facing away.
float misfit(const std::array<const CrowdVertex*, 3>& corners) {
  namespace floats = detail::floats;
  const auto edge = [&](std::size_t to) {
    return floats::add_scaled(corners[to]->position, -1, corners[0]->position);
  };
  const Float3 face = floats::unit(floats::cross(edge(1), edge(2)));
  constexpr float cost_of_facing_away = 0.02F;
  float cost = 0;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const CrowdVertex& one = *corners[index];
    const CrowdVertex& next = *corners[(index + 1) % corners.size()];
    cost += std::abs(one.uv[0] - next.uv[0]) + std::abs(one.uv[1] - next.uv[1]) -
            cost_of_facing_away * floats::dot(one.normal, face);
  }
  return cost;
}

/// Hard edges and texture seams pin a mesh. This simplifies it as if it had none, and then gives
/// each corner the vertex in its place that suits the triangle best.
Indices collapse_across_seams(const CrowdSurface& surface, std::size_t fewest_indices,
                              float error) {
  constexpr std::size_t most_choices = 8;
  std::map<Float3, Indices> by_place;
  for (std::uint32_t vertex = 0; vertex < surface.vertices.size(); ++vertex) {
    Indices& choices = by_place[surface.vertices[vertex].position];
    if (choices.size() < most_choices) {
      choices.push_back(vertex);
    }
  }
  const auto choices_for = [&](std::uint32_t vertex) -> const Indices& {
    return by_place[surface.vertices[vertex].position];
  };
  Indices joined = surface.levels.front();
  for (std::uint32_t& vertex : joined) {
    vertex = choices_for(vertex).front();
  }
  Indices fewer = collapse_edges(surface, joined, fewest_indices, error);
  for (auto triangle = fewer.begin(); triangle != fewer.end(); triangle += 3) {
    std::vector<std::pair<float, std::array<std::uint32_t, 3>>> options;
    for (const std::uint32_t a : choices_for(triangle[0])) {
      for (const std::uint32_t b : choices_for(triangle[1])) {
        for (const std::uint32_t c : choices_for(triangle[2])) {
          const auto& all = surface.vertices;
          options.push_back({misfit({&all[a], &all[b], &all[c]}), {a, b, c}});
        }
      }
    }
    std::ranges::copy(std::ranges::min(options).second, triangle);
  }
  return fewer;
}

}  // namespace

std::vector<std::uint32_t> simplify_with_meshoptimizer(const CrowdSurface& surface,
                                                       std::size_t fewest_indices, float error) {
  Indices indices = collapse_edges(surface, surface.levels.front(), fewest_indices, error);
  const bool is_stuck = indices.size() > surface.levels.back().size() * 3 / 4;
  if (is_stuck) {
    indices = collapse_across_seams(surface, fewest_indices, error);
  }
  meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(),
                              surface.vertices.size());
  return indices;
}

}  // namespace tactus
