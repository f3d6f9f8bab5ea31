#include "bake/crowd/mesh/surface_merger.hpp"

#include "crowd/floats.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {

float to_drawn_float(double number) {
  const auto narrow = static_cast<float>(std::clamp(number, -1e30, 1e30));
  if (!floats::are_usable({&narrow, 1})) {
    refuse("it has a number that is too large to draw");
  }
  return narrow;
}

Material material_of(const source::Surface& surface, const source::Model& model) {
  return surface.material ? model.materials[*surface.material] : Material();
}

void SurfaceMerger::begin(const source::Surface& surface) {
  const bool is_flat = surface.normals.empty();
  const auto [entry, is_new] = looks_.try_emplace({surface.material, is_flat}, surfaces_.size());
  if (is_new) {
    surfaces_.push_back({.material = material_of(surface, model_),
                         .source_material = surface.material,
                         .is_flat = is_flat,
                         .levels = {{}}});
  }
  source_ = &surface;
  drawn_ = entry->second;
  surfaces_[drawn_].has_colors |= !surface.colors.empty();
}

std::uint32_t SurfaceMerger::add_vertex(std::uint32_t vertex, std::uint32_t point, float side) {
  const auto uv_in = [&](const std::vector<source::Vector2>& uvs) {
    return uvs.empty() ? Float2() : to_floats(uvs[vertex]);
  };
  const Float2 uv = uv_in(source_->uvs);
  const Float2 second_uv = uv_in(source_->second_uvs);
  const Float4 color =
      source_->colors.empty() ? Float4{1, 1, 1, 1} : to_floats(source_->colors[vertex]);
  CrowdSurface& surface = surfaces_[drawn_];
  const auto [entry, is_new] =
      vertices_.try_emplace({drawn_, point, side, uv, second_uv, color}, surface.vertices.size());
  if (is_new) {
    surface.vertices.push_back(
        {.tangent = {0, 0, 0, side}, .uv = uv, .color = color, .columns = {point}, .weights = {1}});
    surface.second_uvs.push_back(second_uv);
  }
  return entry->second;
}

void SurfaceMerger::add_corner(std::uint32_t drawn_vertex) {
  surfaces_[drawn_].levels.front().push_back(drawn_vertex);
}

std::vector<CrowdSurface> SurfaceMerger::finish() && {
  for (CrowdSurface& surface : surfaces_) {
    if (std::ranges::count(surface.second_uvs, Float2()) == std::ssize(surface.second_uvs)) {
      surface.second_uvs = {};
    }
  }
  return std::move(surfaces_);
}

}  // namespace tactus::detail
