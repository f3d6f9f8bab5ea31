#include "import/bedrock/figure.hpp"

#include <numbers>

#include "math/components.hpp"
#include "math/text.hpp"
#include "source/geometry.hpp"
#include "source/refusal.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::bedrock {
namespace {

using source::Matrix;

constexpr double blocks_in_pixel = 1.0 / 16;

/// Half the thickness that a flat cube is given, so that its two sides do not flicker.
constexpr double least_half_size = 0.005;

/// For each side, its corners clockwise from the top left. Bits 0, 1 and 2 choose the high x, y
/// and z.
constexpr std::array<std::array<unsigned, 4>, 6> side_corners{
    {{3, 2, 0, 1}, {7, 3, 1, 5}, {6, 7, 5, 4}, {2, 6, 4, 0}, {2, 3, 7, 6}, {4, 5, 1, 0}}};
constexpr std::array<std::size_t, 6> side_axes{2, 0, 2, 0, 1, 1};

Vector minus(const Vector& a, const Vector& b) {
  return source::weighted_sum(1, a, -1, b);
}

source::Rotation rotation_of(const Vector& angles) {
  source::Rotation whole{0, 0, 0, 1};
  for (std::size_t axis = 0; axis < angles.size(); ++axis) {
    const double half = angles[axis] * std::numbers::pi / 360;
    source::Rotation part{0, 0, 0, std::cos(half)};
    part[axis] = std::sin(half);
    whole = compose(part, whole);
  }
  return whole;
}

Matrix shift_by(const Vector& offset) {
  return source::to_matrix({.translation = offset});
}

Matrix turn_about(const Vector& pivot, const Vector& angles) {
  return source::multiply(source::to_matrix({pivot, rotation_of(angles)}),
                          shift_by(minus({}, pivot)));
}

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

void add_face(const Cube& cube, std::size_t side, const Matrix& turn, std::uint32_t joint,
              source::Surface& surface) {
  const Face& face = *cube.faces[side];
  const auto [left, top, right, bottom] = face.uv;
  const std::array<source::Vector2, 4> uvs{
      {{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
  const auto first = static_cast<std::uint32_t>(surface.positions.size());
  for (std::uint32_t corner = 0; corner < uvs.size(); ++corner) {
    const Vector point = source::transform_point(turn, corner_of(cube, side_corners[side][corner]));
    surface.positions.push_back(source::scaled(point, blocks_in_pixel));
    surface.uvs.push_back(uvs[(corner - static_cast<unsigned>(face.quarter_turns)) % uvs.size()]);
    surface.influences.push_back({first + corner, joint, 1});
  }
  const std::span<const Vector> points = std::span(surface.positions).last(4);
  const Vector normal = source::cross(minus(points[3], points[0]), minus(points[1], points[0]));
  surface.normals.insert(surface.normals.end(), 4,
                         source::length(normal) > 0 ? source::normalized(normal) : Vector{0, 1, 0});
  surface.triangles.push_back({first, first + 3, first + 2});
  surface.triangles.push_back({first, first + 2, first + 1});
}

void add_cubes(const FigureBone& bone, std::uint32_t joint,
               std::vector<source::Surface>& surfaces) {
  for (const Cube& cube : bone.cubes) {
    const Matrix turn = source::multiply(turn_about(bone.pivot, bone.cube_angles),
                                         turn_about(cube.pivot, cube.angles));
    for (std::size_t side = 0; side < cube.faces.size(); ++side) {
      if (cube.faces[side] && !is_an_edge(cube, side)) {
        add_face(cube, side, turn, joint,
                 surfaces[std::min(cube.faces[side]->image, surfaces.size() - 1)]);
      }
    }
  }
}

/// As given, but with each parent brought before its children.
std::vector<std::size_t> order_of(const std::vector<FigureBone>& bones) {
  std::vector<std::size_t> order;
  std::vector<bool> is_placed(bones.size());
  for (std::size_t leaf = 0; leaf < bones.size(); ++leaf) {
    std::vector<std::size_t> chain;
    for (std::optional bone = leaf; bone && !is_placed[*bone]; bone = bones[*bone].parent) {
      if (chain.size() == bones.size()) {
        refuse("bone ", quote(bones[*bone].name), " is its own ancestor");
      }
      chain.push_back(*bone);
    }
    for (; !chain.empty(); chain.pop_back()) {
      is_placed[order.emplace_back(chain.back())] = true;
    }
  }
  return order;
}

}  // namespace

Faces unfold_box(const Cube& cube, double u, double v, bool is_mirrored) {
  // A size of 3 can be a hair less, as a difference.
  const auto size = [&](std::size_t axis) {
    return std::floor(cube.to[axis] - cube.from[axis] + 1e-7);
  };
  const auto [w, h, d] = Vector{size(0), size(1), size(2)};
  const auto face = [&](double x, double y, double width, double height) {
    const double left = u + x + (is_mirrored ? width : 0);
    return Face{{left, v + y, left + (is_mirrored ? -width : width), v + y + height}};
  };
  const Face east = face(0, d, d, h);
  const Face west = face(d + w, d, d, h);
  return {face(d, d, w, h),          is_mirrored ? west : east, face(2 * d + w, d, w, h),
          is_mirrored ? east : west, face(d + w, d, -w, -d),    face(d + 2 * w, 0, -w, d)};
}

void fit_to_picture(Face& face, double width, double height) {
  if (!(width > 0 && height > 0)) {
    refuse("its texture's size must be above zero");
  }
  face.uv = {face.uv[0] / width, face.uv[1] / height, face.uv[2] / width, face.uv[3] / height};
}

double frames_in(const source::Image& image, double width, double height) {
  constexpr std::size_t png_size_offset = 16;
  if (image.bytes.size() < png_size_offset + 8 || image.bytes[0] != std::byte{0x89}) {
    return 1;
  }
  std::array<double, 2> size{};
  for (std::size_t index = 0; index < 8; ++index) {
    size[index / 4] =
        size[index / 4] * 256 + std::to_integer<int>(image.bytes[png_size_offset + index]);
  }
  const double frames = size[1] * width / (size[0] * height);
  return std::isfinite(frames) && frames >= 2 && frames == std::floor(frames) ? frames : 1;
}

int to_quarter_turns(double degrees) {
  return static_cast<int>(std::lround(std::fmod(degrees, 360) / 90));
}

source::Model to_model(Figure figure) {
  if (figure.bones.empty() || figure.bones.size() > limits::joints) {
    refuse(figure.bones.empty() ? "it has no bones"
                                : over_limit(figure.bones.size(), "bones", limits::joints));
  }
  source::Model model{
      .skins = {{figure.name}}, .images = std::move(figure.images), .bedrock = source::Bedrock()};
  std::vector<source::Surface> surfaces(std::max<std::size_t>(model.images.size(), 1));
  for (std::size_t image = 0; image < model.images.size(); ++image) {
    surfaces[image].image = image;
  }
  std::vector<std::size_t> joints(figure.bones.size());
  for (const std::size_t index : order_of(figure.bones)) {
    const FigureBone& bone = figure.bones[index];
    const std::size_t joint = joints[index] = model.joints.size();
    const Vector offset =
        minus(bone.pivot, bone.parent ? figure.bones[*bone.parent].pivot : Vector());
    model.joints.push_back({bone.name,
                            bone.parent ? std::optional(joints[*bone.parent]) : std::nullopt,
                            {source::scaled(offset, blocks_in_pixel), rotation_of(bone.angles)}});
    model.bedrock->rest_angles.push_back(mirror_angles(bone.angles));
    model.skins[0].bindings.push_back(
        {joint, shift_by(source::scaled(bone.pivot, -blocks_in_pixel))});
    add_cubes(bone, static_cast<std::uint32_t>(joint), surfaces);
  }
  std::erase_if(surfaces, [](const source::Surface& surface) { return surface.positions.empty(); });
  model.meshes.push_back({figure.name, std::move(surfaces)});
  model.instances.push_back({.skin = 0});
  return model;
}

}  // namespace tactus::detail::bedrock
