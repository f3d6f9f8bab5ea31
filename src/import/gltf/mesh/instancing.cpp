#include "import/gltf/mesh/instancing.hpp"

#include "import/gltf/accessor.hpp"
#include "source/checks.hpp"

namespace tactus::detail::gltf {
namespace {

using source::Matrix;
using source::Surface;
using source::Vector;

std::vector<Matrix> read_placements(Document& document, const Field& attributes) {
  using source::Channel;
  constexpr std::array<std::pair<std::string_view, Channel>, 3> channels{
      {{"TRANSLATION", Channel::translation},
       {"ROTATION", Channel::rotation},
       {"SCALE", Channel::scale}}};
  std::vector<source::Transform> transforms;
  for (const auto& [name, channel] : channels) {
    if (!attributes[name]) {
      continue;
    }
    const std::size_t width = source::width_of(channel);
    const std::vector<double> numbers = Accessor(document, attributes[name]).read(width);
    source::check_numbers(numbers);
    if (!transforms.empty() && transforms.size() != numbers.size() / width) {
      refuse("its attributes differ in length");
    }
    document.budget.spend_bytes(numbers.size() / width * sizeof(Matrix));
    transforms.resize(numbers.size() / width);
    for (std::size_t index = 0; index < transforms.size(); ++index) {
      std::copy_n(&numbers[index * width], width,
                  source::channel_of(transforms[index], channel).begin());
    }
  }
  std::vector<Matrix> placements;
  for (const source::Transform& transform : transforms) {
    source::check_rotation(transform.rotation);
    placements.push_back(source::to_matrix(transform));
  }
  return placements.empty() ? std::vector{source::identity} : placements;
}

/// At least as many numbers as a copy takes.
std::size_t size_of(const source::Mesh& mesh) {
  std::size_t numbers = 0;
  for (const Surface& surface : mesh.surfaces) {
    constexpr std::size_t for_all_attributes = 18;
    const std::size_t per_vertex = for_all_attributes + 6 * surface.morph_offsets.size();
    numbers += 1 + per_vertex * surface.positions.size() + 2 * surface.triangles.size();
  }
  return numbers;
}

template <typename Item, typename Move>
void append_moved(std::vector<Item>& into, const std::vector<Item>& items, Move move) {
  for (const Item& item : items) {
    into.push_back(move(item));
    source::check_numbers(into.back());
  }
}

void append_copy(Surface& into, const Surface& surface, const Matrix& matrix) {
  const auto first = static_cast<std::uint32_t>(into.positions.size());
  const bool mirrors = source::determinant(matrix) < 0;
  for (const auto& [a, b, c] : surface.triangles) {
    into.triangles.push_back({first + a, first + (mirrors ? c : b), first + (mirrors ? b : c)});
  }
  const auto move_point = [&](const Vector& v) { return source::transform_point(matrix, v); };
  const auto move_offset = [&](const Vector& v) { return source::transform_direction(matrix, v); };

  // Normals and their morphs must keep their proportion, so neither is normalised.
  const double scale = std::max(source::largest_scale(matrix), 1e-20);
  const auto move_normal = [&](const Vector& v) {
    return source::scaled(source::transform_normal(matrix, v), 1 / (scale * scale));
  };
  append_moved(into.positions, surface.positions, move_point);
  append_moved(into.normals, surface.normals, move_normal);
  append_moved(into.tangents, surface.tangents, [&](const std::array<double, 4>& tangent) {
    const Vector moved = move_offset({tangent[0], tangent[1], tangent[2]});
    return std::array{moved[0], moved[1], moved[2], mirrors ? -tangent[3] : tangent[3]};
  });
  append_moved(into.uvs, surface.uvs, std::identity());
  append_moved(into.second_uvs, surface.second_uvs, std::identity());
  append_moved(into.colors, surface.colors, std::identity());
  into.morph_offsets.resize(surface.morph_offsets.size());
  for (std::size_t target = 0; target < surface.morph_offsets.size(); ++target) {
    append_moved(into.morph_offsets[target], surface.morph_offsets[target], move_offset);
  }
  into.morph_normals.resize(surface.morph_normals.size());
  for (std::size_t target = 0; target < surface.morph_normals.size(); ++target) {
    append_moved(into.morph_normals[target], surface.morph_normals[target], move_normal);
  }
}

}  // namespace

source::Mesh repeat_mesh(Document& document, const Field& instancing, const source::Mesh& mesh) {
  const std::vector<Matrix> placements = read_placements(document, instancing["attributes"]);

  // A forest is a fair file, so its size does not refuse the rest.
  const std::size_t size = size_of(mesh);
  if (size > document.budget.left() / 2 / placements.size()) {
    refuse("its ", placements.size(), " copies would pass the limit on unpacked numbers");
  }
  document.budget.spend(size * placements.size());
  source::Mesh repeated{.name = mesh.name};
  for (const Surface& surface : mesh.surfaces) {
    Surface& copies = repeated.surfaces.emplace_back(Surface{.material = surface.material});
    for (const Matrix& placement : placements) {
      append_copy(copies, surface, placement);
    }
  }
  return repeated;
}

}  // namespace tactus::detail::gltf
