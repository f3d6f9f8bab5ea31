#include "import/blockbench/elements.hpp"

#include "math/components.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

/// A null texture hides a face, where a missing one only leaves it plain.
bool is_hidden_face(const Json& face) {
  return !face["texture"] && face.has("texture");
}

Face read_project_face(const Json& given) {
  const std::vector<double> uv =
      given["uv"] ? given["uv"].numbers(4) : std::vector{0.0, 0.0, 1.0, 1.0};
  for (const Json& number : given["uv"].items()) {
    within("uv", [&] { read_measure(number); });
  }
  return {{uv[0], uv[1], uv[2], uv[3]}, to_quarter_turns(given["rotation"].number())};
}

/// Stretches a turned cube across its axis, so that it still spans the block.
Vector rescaling_for(const Vector& angles) {
  constexpr double least_cosine = 1e-3;
  Vector factors{};
  for (std::size_t axis = 0; axis < factors.size(); ++axis) {
    const double angle = std::abs(angles[axis]);
    const double cosine = cos_degrees(angle > 45 ? 90 - angle : angle);
    if (std::abs(cosine) < least_cosine) {
      refuse("it cannot be rescaled at ", angle, " degrees");
    }
    factors[axis] = 1 / cosine;
  }
  return {factors[1] * factors[2], factors[0] * factors[2], factors[0] * factors[1]};
}

/// About its middle, and after it is inflated.
void stretch_cube(const Vector& stretch, Cube& cube) {
  for (std::size_t axis = 0; axis < stretch.size(); ++axis) {
    const double half = (cube.to[axis] - cube.from[axis]) / 2 + cube.inflate;
    const double growth = half * (stretch[axis] - 1);
    cube.from[axis] -= growth;
    cube.to[axis] += growth;
  }
}

Faces faces_of_box(const Json& given, const Cube& cube, const ProjectFormat& format) {
  const bool was_mirrored = format.has_box_uv && format.version < ProjectFormat::Version(4, 5) &&
                            !given["shade"].flag(true);
  return unfold_box(format.floors_box_uv ? whole_size_of(cube) : minus(cube.to, cube.from),
                    read_pair(given["uv_offset"]), was_mirrored || given["mirror_uv"].flag());
}

}  // namespace

Cube read_project_cube(const Json& given, const ProjectFormat& format, ProjectTextures& textures) {
  Cube cube{read_triple(given["from"]), read_triple(given["to"]), read_measure(given["inflate"]),
            read_triple(given["origin"]),
            read_triple(given["rotated"] ? given["rotated"] : given["rotation"])};
  if (given["size"]) {
    cube.to = plus(cube.from, read_triple(given["size"]));
  }
  if (given["rescale"].flag()) {
    cube.scale = rescaling_for(cube.angles);
  }
  const bool is_unfolded = given["box_uv"].flag(format.has_box_uv);
  if (is_unfolded) {
    cube.faces = faces_of_box(given, cube, format);
  }
  stretch_cube(read_triple(given["stretch"], {1, 1, 1}), cube);
  const bool is_unlit =
      format.is_java_block && (!given["shade"].flag(true) || given["light_emission"].number() > 0);
  for (std::size_t side = 0; side < cube.faces.size(); ++side) {
    const Json saved = given["faces"][side_names[side]];
    std::optional<Face>& face = cube.faces[side];
    if (is_hidden_face(saved) || (!is_unfolded && !saved && given["faces"])) {
      face.reset();
      continue;
    }
    if (!is_unfolded) {
      face = within(side_names[side], [&] { return read_project_face(saved); });
    }
    face->quarter_turns = to_quarter_turns(saved["rotation"].number());
    face->texture = textures.use(saved["texture"], is_unlit);
  }
  return cube;
}

TextureMesh read_project_texture_mesh(const Json& given, ProjectTextures& textures) {
  return {read_triple(given["origin"]), read_triple(given["rotation"]),
          read_triple(given["local_pivot"]), read_triple(given["scale"], {1, 1, 1}),
          textures.use(Json())};
}

Cube read_billboard(const Json& given, ProjectTextures& textures) {
  const Json saved = given["faces"]["front"];
  const auto [x, y] = read_pair(given["offset"]);
  const auto [width, height] = read_pair(given["size"], {2, 2});
  const Vector middle = plus(read_triple(given["position"]), {x, y, 0});
  const Vector half{width / 2, height / 2, 0};
  constexpr std::size_t south = 2;
  Cube cube{minus(middle, half), plus(middle, half)};
  if (!is_hidden_face(saved)) {
    cube.faces[south] = read_project_face(saved);
    cube.faces[south]->texture = textures.use(saved["texture"]);
  }
  return cube;
}

source::Matrix placement_of_mesh(const Json& given) {
  const auto [x, y, z] = read_triple(given["rotation"]);
  return source::to_matrix(
      {read_triple(given["origin"]),
       compose(rotation_of({x, 0, 0}), compose(rotation_of({0, y, 0}), rotation_of({0, 0, z})))});
}

}  // namespace tactus::detail::bedrock
