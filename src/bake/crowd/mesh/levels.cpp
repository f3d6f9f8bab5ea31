#include "bake/crowd/mesh/levels.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "crowd/floats.hpp"

namespace tactus::detail {
namespace {

using Indices = std::vector<std::uint32_t>;

/// Of the model's size, for the second level. It doubles with each level, as the distance does, so
/// it stays at about a pixel.
constexpr float first_level_error = 0.01F;

float uv_distance(const Float2& a, const Float2& b) {
  return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]);
}

/// Makes the levels of one surface. It works on unposed points, since a pose may hide a part by
/// scaling it to nothing.
class LevelMaker {
 public:
  LevelMaker(const WeldedMesh& mesh, std::size_t surface, const Simplifier& simplify)
      : mesh_(mesh), surface_(mesh.surfaces[surface]), simplify_(simplify) {
    find_stand_ins();
  }

  /// `error` is a length. If the simplifier cannot do better, the result is `before`.
  [[nodiscard]] Indices level_after(const Indices& before, float error) const {
    const Indices plain = collapse_edges(surface_.levels.front(), before.size(), error);
    const bool is_enough = !plain.empty() && plain.size() <= before.size() * 2 / 3;
    const Indices across = is_enough ? Indices() : collapse_across_seams(before.size(), error);
    const Indices* fewest = &before;
    for (const Indices* level : {&plain, &across}) {
      fewest = !level->empty() && level->size() < fewest->size() ? level : fewest;
    }
    return *fewest;
  }

 private:
  using Triangle = std::array<std::uint32_t, 3>;

  [[nodiscard]] const WeldedMesh::Point& point_of(std::uint32_t vertex) const {
    return mesh_.points[surface_.vertices[vertex].columns[0]];
  }

  /// Parts that only touch at rest must not be joined, so the bones count as well as the place.
  void find_stand_ins() {
    constexpr std::size_t max_stand_ins = 8;
    std::map<std::pair<Float3, std::uint32_t>, std::size_t> groups;
    for (std::uint32_t vertex = 0; vertex < surface_.vertices.size(); ++vertex) {
      const WeldedMesh::Point& point = point_of(vertex);
      const std::pair key(point.unposed.position, point.weights.front().bone);
      const std::size_t group = groups.try_emplace(key, groups.size()).first->second;
      stand_ins_.resize(groups.size());
      if (stand_ins_[group].size() < max_stand_ins) {
        stand_ins_[group].push_back(vertex);
      }
      group_of_.push_back(group);
    }
  }

  [[nodiscard]] const Indices& stand_ins_for(std::uint32_t vertex) const {
    return stand_ins_[group_of_[vertex]];
  }

  /// Empty if the simplifier fails.
  [[nodiscard]] Indices collapse_edges(const Indices& triangles, std::size_t indices_before,
                                       float error) const {
    // Two vertices in one place are taken for a seam, even if no triangle uses one of them.
    Simplification job;
    Indices originals;
    std::vector<std::optional<std::uint32_t>> numbers(surface_.vertices.size());
    for (const std::uint32_t vertex : triangles) {
      if (!numbers[vertex]) {
        numbers[vertex] = static_cast<std::uint32_t>(originals.size());
        originals.push_back(vertex);
        job.positions.push_back(point_of(vertex).unposed.position);
      }
      job.indices.push_back(*numbers[vertex]);
    }
    // The rest pose does not show where a straight limb will bend, so no level takes too much.
    job.fewest_indices = std::max<std::size_t>(indices_before / 9, 1) * 3;
    job.error = error / std::max(floats::longest_side(job.positions), error);

    Indices fewer = simplify_(job);
    if (fewer.empty() || fewer.size() % 3 != 0 || std::ranges::max(fewer) >= originals.size()) {
      return {};
    }
    for (std::uint32_t& vertex : fewer) {
      vertex = originals[vertex];
    }
    return fewer;
  }

  /// How badly three vertices would suit one triangle: by stretching the texture, or facing away.
  [[nodiscard]] float misfit(const Triangle& corners, const Float3& face) const {
    constexpr float cost_of_facing_away = 0.02F;
    float cost = 0;
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const std::uint32_t vertex = corners[index];
      const std::uint32_t next = corners[(index + 1) % corners.size()];
      cost += uv_distance(surface_.vertices[vertex].uv, surface_.vertices[next].uv) -
              cost_of_facing_away * floats::dot(point_of(vertex).unposed.normal, face);
      if (!surface_.second_uvs.empty()) {
        cost += uv_distance(surface_.second_uvs[vertex], surface_.second_uvs[next]);
      }
    }
    return cost;
  }

  [[nodiscard]] Triangle best_stand_ins(const Triangle& corners) const {
    const auto edge = [&](std::size_t to) {
      return floats::add_scaled(point_of(corners[to]).unposed.position, -1,
                                point_of(corners[0]).unposed.position);
    };
    const Float3 face = floats::unit(floats::cross(edge(1), edge(2)));
    std::pair best(misfit(corners, face), corners);
    for (const std::uint32_t a : stand_ins_for(corners[0])) {
      for (const std::uint32_t b : stand_ins_for(corners[1])) {
        for (const std::uint32_t c : stand_ins_for(corners[2])) {
          best = std::min(best, {misfit({a, b, c}, face), {a, b, c}});
        }
      }
    }
    return best.second;
  }

  /// Hard edges and texture seams pin a mesh. This simplifies it as if it had none, and then gives
  /// each corner the vertex in its place that suits the triangle best.
  [[nodiscard]] Indices collapse_across_seams(std::size_t indices_before, float error) const {
    Indices joined = surface_.levels.front();
    for (std::uint32_t& vertex : joined) {
      vertex = stand_ins_for(vertex).front();
    }
    Indices fewer = collapse_edges(joined, indices_before, error);
    for (auto triangle = fewer.begin(); triangle != fewer.end(); triangle += 3) {
      std::ranges::copy(best_stand_ins({triangle[0], triangle[1], triangle[2]}), triangle);
    }
    return fewer;
  }

  const WeldedMesh& mesh_;
  const CrowdSurface& surface_;
  const Simplifier& simplify_;

  /// Groups of vertices that move as one, and each vertex's group.
  std::vector<Indices> stand_ins_;
  std::vector<std::size_t> group_of_;
};

/// The pieces of one UV set that hang together. A triangle with corners on two of them would show
/// all that lies between, so simplifying must not leave one.
class UvIslands {
 public:
  /// There is a UV for each of the surface's vertices.
  UvIslands(const WeldedMesh& mesh, const CrowdSurface& surface, std::span<const Float2> uvs)
      : islands_(surface.vertices.size()), middles_(surface.vertices.size()) {
    std::iota(islands_.begin(), islands_.end(), 0);
    const std::span triangles(surface.levels.front());
    for (std::size_t first = 0; first < triangles.size(); first += 3) {
      Float2 middle{};
      for (const std::uint32_t vertex : triangles.subspan(first, 3)) {
        const auto [u, v] = uvs[vertex];
        middle = {middle[0] + u / 3, middle[1] + v / 3};
      }
      for (const std::uint32_t vertex : triangles.subspan(first, 3)) {
        middles_[vertex] = middle;
        join(vertex, triangles[first]);
      }
    }
    // A hard edge parts vertices, but not the texture.
    std::map<std::pair<Float3, Float2>, std::uint32_t> alike;
    for (std::uint32_t index = 0; index < islands_.size(); ++index) {
      const CrowdVertex& vertex = surface.vertices[index];
      const Float3& place = mesh.points[vertex.columns[0]].unposed.position;
      join(index, alike.try_emplace({place, uvs[index]}, index).first->second);
    }
    for (std::uint32_t vertex = 0; vertex < islands_.size(); ++vertex) {
      islands_[vertex] = find_root(vertex);
    }
  }

  /// For such a triangle, a single UV from one of its islands.
  [[nodiscard]] std::optional<Float2> stand_in_for(std::span<const std::uint32_t> corners) const {
    const bool do_last_agree = islands_[corners[1]] == islands_[corners[2]];
    if (do_last_agree && islands_[corners[0]] == islands_[corners[1]]) {
      return std::nullopt;
    }
    return middles_[corners[do_last_agree ? 1 : 0]];
  }

 private:
  std::uint32_t find_root(std::uint32_t vertex) {
    while (islands_[vertex] != vertex) {
      islands_[vertex] = islands_[islands_[vertex]];
      vertex = islands_[vertex];
    }
    return vertex;
  }

  void join(std::uint32_t one, std::uint32_t other) {
    const std::uint32_t root = find_root(other);
    islands_[find_root(one)] = root;
  }

  // For each vertex: one that stands for its island, and the middle of one of its triangles.
  Indices islands_;
  std::vector<Float2> middles_;
};

/// Gives each coarse triangle that spans two islands a single color, by adding copies of its
/// vertices. They have the same columns, and so add nothing to the frames.
void mend_uv_seams(const WeldedMesh& mesh, const CrowdSurface& welded, CrowdSurface& surface) {
  std::vector<Float2> first_uvs(welded.vertices.size());
  std::ranges::transform(welded.vertices, first_uvs.begin(), &CrowdVertex::uv);
  const UvIslands first_islands(mesh, welded, first_uvs);
  std::optional<UvIslands> second_islands;
  if (!welded.second_uvs.empty()) {
    second_islands.emplace(mesh, welded, welded.second_uvs);
  }
  const auto mend = [&](std::span<std::uint32_t> corners) {
    const std::optional uv = first_islands.stand_in_for(corners);
    const std::optional second_uv =
        second_islands ? second_islands->stand_in_for(corners) : std::nullopt;
    if (!uv && !second_uv) {
      return;
    }
    for (std::uint32_t& corner : corners) {
      CrowdVertex copy = surface.vertices[corner];
      copy.uv = uv.value_or(copy.uv);
      if (second_islands) {
        surface.second_uvs.push_back(second_uv.value_or(welded.second_uvs[corner]));
      }
      corner = static_cast<std::uint32_t>(surface.vertices.size());
      surface.vertices.push_back(copy);
    }
  };
  for (std::vector<std::uint32_t>& level : surface.levels) {
    for (std::size_t first = 0; first < level.size(); first += 3) {
      mend(std::span(level).subspan(first, 3));
    }
  }
}

}  // namespace

void add_levels(const WeldedMesh& mesh, CrowdModel& model, std::size_t most,
                const Simplifier& simplify) {
  if (!simplify) {
    return;
  }
  for (std::size_t surface = 0; surface < model.surfaces.size(); ++surface) {
    const LevelMaker maker(mesh, surface, simplify);
    std::vector<Indices>& levels = model.surfaces[surface].levels;
    for (float error = first_level_error * model.size; levels.size() < most; error *= 2) {
      levels.push_back(maker.level_after(levels.back(), error));
    }
  }
  std::size_t kept_triangles = model.triangle_count(0);
  for (std::size_t level = 1; level < most; ++level) {
    if (model.triangle_count(level) < kept_triangles - kept_triangles / 8) {
      kept_triangles = model.triangle_count(level);
      model.level_count = level + 1;
    }
  }
  for (std::size_t index = 0; index < model.surfaces.size(); ++index) {
    CrowdSurface& surface = model.surfaces[index];
    surface.levels.resize(model.level_count);
    mend_uv_seams(mesh, mesh.surfaces[index], surface);
  }
}

}  // namespace tactus::detail
