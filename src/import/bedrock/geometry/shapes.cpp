#include "import/bedrock/geometry/shapes.hpp"

#include "source/geometry.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

/// Half the thickness that a flat cube is given, so that its two sides do not flicker.
constexpr double least_half_size = 0.005;

/// For each side, its corners anticlockwise from the top left. Bits 0, 1 and 2 choose the high x, y
/// and z.
constexpr std::array<std::array<unsigned, 4>, 6> side_corners{
    {{3, 1, 0, 2}, {7, 5, 1, 3}, {6, 4, 5, 7}, {2, 0, 4, 6}, {2, 6, 7, 3}, {4, 0, 1, 5}}};
constexpr std::array<std::size_t, 6> side_axes{2, 0, 2, 0, 1, 1};

Vector corner_of(const Cube& cube, unsigned corner) {
  Vector point{};
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    const double half = (cube.to[axis] - cube.from[axis]) / 2 + cube.inflate;
    const double reach = half == 0 ? least_half_size : half;
    point[axis] =
        (cube.from[axis] + cube.to[axis]) / 2 + ((corner >> axis & 1) != 0 ? reach : -reach);
  }
  return point;
}

bool is_an_edge(const Cube& cube, std::size_t side) {
  const auto is_flat = [&](std::size_t axis) {
    return cube.to[axis % 3] - cube.from[axis % 3] + 2 * cube.inflate == 0;
  };
  return is_flat(side_axes[side] + 1) || is_flat(side_axes[side] + 2);
}

Polygon side_of(const Cube& cube, std::size_t side) {
  const Face& face = *cube.faces[side];
  const auto [left, top, right, bottom] = face.uv;
  const std::array<source::Vector2, 4> uvs{
      {{left, top}, {left, bottom}, {right, bottom}, {right, top}}};
  Polygon polygon{.texture = face.texture};
  for (unsigned corner = 0; corner < uvs.size(); ++corner) {
    polygon.corners.push_back(
        {corner_of(cube, side_corners[side][corner]),
         uvs[(corner + static_cast<unsigned>(face.quarter_turns)) % uvs.size()]});
  }
  return polygon;
}

class Extruder {
 public:
  Extruder(const Picture& picture, std::uint32_t rows, const source::Vector2& uv_size)
      : picture_(picture), size_{picture.size.width, rows}, uv_size_(uv_size) {}

  std::vector<Polygon> run() && {
    const auto [width, height] = uv_size_;
    Polygon top;
    Polygon bottom;
    for (const auto& [u, v] : {source::Vector2{width, 0}, {width, height}, {0, height}, {0, 0}}) {
      top.corners.push_back({{-u, 0, v}, {u, v}});
      bottom.corners.insert(bottom.corners.begin(), Polygon::Corner{{-u, -1, v}, {u, v}});
    }
    polygons_ = {top, bottom};
    for (const std::size_t along : {0U, 1U}) {
      for (std::int64_t line = 0; line < size_[1 - along]; ++line) {
        add_walls(along, line, -1);
        add_walls(along, line, 1);
      }
    }
    return std::move(polygons_);
  }

 private:
  /// Of a texel, by its place along one axis and across it.
  [[nodiscard]] bool is_solid(std::size_t along, std::int64_t step, std::int64_t line) const {
    constexpr int least_alpha = 141;
    const std::int64_t x = along == 0 ? step : line;
    const std::int64_t y = along == 0 ? line : step;
    return x >= 0 && y >= 0 && x < size_[0] && y < size_[1] &&
           picture_.at(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y)).a >=
               least_alpha;
  }

  /// One for each run of a row's or a column's texels that are bare on one side.
  void add_walls(std::size_t along, std::int64_t line, int side) {
    std::int64_t start = 0;
    for (std::int64_t step = 0; step <= size_[along]; ++step) {
      if (is_solid(along, step, line) && !is_solid(along, step, line + side)) {
        continue;
      }
      if (step > start) {
        add_wall(along, line, side, start, step);
      }
      start = step + 1;
    }
  }

  void add_wall(std::size_t along, std::int64_t line, int side, std::int64_t start,
                std::int64_t end) {
    if (polygons_.size() == most_extruded_faces) {
      refuse("its texture meshes have more than ", most_extruded_faces, " faces");
    }
    const std::size_t across = 1 - along;
    const double texel = uv_size_[across] / static_cast<double>(size_[across]);
    const auto corner = [&](std::int64_t step, double depth) {
      source::Vector2 uv{};
      uv[along] = uv_size_[along] * static_cast<double>(step) / static_cast<double>(size_[along]);
      uv[across] = (static_cast<double>(line) + 0.5) * texel;
      source::Vector2 edge = uv;
      edge[across] += side * texel / 2;
      return Polygon::Corner{{-edge[0], depth, edge[1]}, uv};
    };
    if ((along == 0) == (side > 0)) {
      std::swap(start, end);
    }
    polygons_.push_back({{corner(start, 0), corner(start, -1), corner(end, -1), corner(end, 0)}});
  }

  const Picture& picture_;
  std::array<std::int64_t, 2> size_;
  source::Vector2 uv_size_;
  std::vector<Polygon> polygons_;
};

}  // namespace

Vector normal_of(const Polygon& polygon) {
  const std::vector<Polygon::Corner>& corners = polygon.corners;
  const auto from_first = [&](std::size_t corner) {
    return minus(corners[corner].position, corners[0].position);
  };
  Vector area{};
  for (std::size_t corner = 2; corner < corners.size(); ++corner) {
    area = plus(area, source::cross(from_first(corner - 1), from_first(corner)));
  }
  return direction_of(area);
}

void transform_polygon(const source::Matrix& matrix, Polygon& polygon) {
  for (Polygon::Corner& corner : polygon.corners) {
    corner.position = source::transform_point(matrix, corner.position);
    corner.normal = direction_of(source::transform_normal(matrix, corner.normal));
  }
}

std::vector<Polygon> polygons_of(const Cube& cube) {
  const source::Matrix turn = turn_about(cube.pivot, cube.angles, cube.scale);
  std::vector<Polygon> polygons;
  for (std::size_t side = 0; side < cube.faces.size(); ++side) {
    if (cube.faces[side] && !is_an_edge(cube, side)) {
      transform_polygon(turn, polygons.emplace_back(side_of(cube, side)));
    }
  }
  return polygons;
}

std::vector<Polygon> extrude_picture(const Picture& picture, std::uint32_t rows,
                                     const source::Vector2& uv_size) {
  return Extruder(picture, rows, uv_size).run();
}

Polygon place_extruded(Polygon polygon, const TextureMesh& mesh) {
  const source::Matrix matrix =
      source::multiply(source::to_matrix({mesh.position, rotation_of(mesh.angles)}),
                       source::to_matrix({.translation = mesh.local_pivot, .scale = mesh.scale}));
  transform_polygon(matrix, polygon);
  if (source::determinant(matrix) < 0) {
    std::ranges::reverse(polygon.corners);
  }
  polygon.texture = mesh.texture;
  return polygon;
}

}  // namespace tactus::detail::bedrock
