#include "bake/crowd/levels.hpp"

#include <algorithm>
#include <map>

#include "crowd/floats.hpp"

namespace tactus::detail {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Of the model's size, for the second level. It doubles with each level, as the distance does, so
/// it stays at about a pixel.
constexpr float first_level_error = 0.01F;

/// `error` is a length. If the simplifier fails, the result is the surface's last level.
Indices collapse_edges(const CrowdSurface& surface, const Indices& triangles,
                       const Simplifier& simplify, float error) {
  // Two vertices in one place are taken for a seam, even if no triangle uses one of them.
  Simplification job;
  Indices originals;
  std::map<std::uint32_t, std::uint32_t> numbers;
  for (const std::uint32_t vertex : triangles) {
    const auto [entry, is_new] = numbers.try_emplace(vertex, originals.size());
    if (is_new) {
      originals.push_back(vertex);
      job.positions.push_back(surface.vertices[vertex].position);
    }
    job.indices.push_back(entry->second);
  }
  // The rest pose does not show where a straight limb will bend, so no level takes too much.
  const Indices& before = surface.levels.back();
  job.fewest_indices = std::max<std::size_t>(before.size() / 9, 1) * 3;
  job.error = error / std::max(floats::longest_side(job.positions), error);

  Indices fewer = simplify(job);
  if (fewer.empty() || fewer.size() > before.size() || fewer.size() % 3 != 0 ||
      std::ranges::max(fewer) >= originals.size()) {
    return before;
  }
  for (std::uint32_t& vertex : fewer) {
    vertex = originals[vertex];
  }
  return fewer;
}

/// How badly three vertices would suit one triangle: by stretching the texture, or facing away.
float misfit(const std::array<const CrowdVertex*, 3>& corners) {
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
Indices collapse_across_seams(const CrowdSurface& surface, const Simplifier& simplify, float error) {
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
  Indices fewer = collapse_edges(surface, joined, simplify, error);
  if (fewer == surface.levels.back()) {
    return fewer;
  }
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

Indices next_level(const CrowdSurface& surface, const Simplifier& simplify, float error) {
  Indices plain = collapse_edges(surface, surface.levels.front(), simplify, error);
  if (plain.size() <= surface.levels.back().size() * 2 / 3) {
    return plain;
  }
  Indices across = collapse_across_seams(surface, simplify, error);
  return across.size() < plain.size() ? across : plain;
}

}  // namespace

void add_levels(CrowdModel& model, std::size_t most, const Simplifier& simplify) {
  std::size_t kept_triangles = model.triangle_count(0);
  float error = first_level_error * model.size;
  for (std::size_t level = 1; level < most && simplify; ++level, error *= 2) {
    for (CrowdSurface& surface : model.surfaces) {
      surface.levels.push_back(next_level(surface, simplify, error));
    }
    if (model.triangle_count(level) < kept_triangles - kept_triangles / 8) {
      kept_triangles = model.triangle_count(level);
      model.level_count = level + 1;
    }
  }
  for (CrowdSurface& surface : model.surfaces) {
    surface.levels.resize(model.level_count);
  }
}

}  // namespace tactus::detail
