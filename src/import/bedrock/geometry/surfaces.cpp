#include "import/bedrock/geometry/surfaces.hpp"

#include "import/bedrock/geometry/shapes.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {

SurfaceBuilder::SurfaceBuilder(const BedrockGeometry& geometry)
    : geometry_(geometry), joints_(joints_of(geometry)) {
  for (const GeometryTexture& texture : geometry.textures) {
    Batch& batch = batches_.emplace_back(Batch{texture.uv_size});
    if (!texture.image || !texture.may_have_frames) {
      continue;
    }
    if (const std::optional<PictureSize> size =
            size_of_texture(geometry.images[*texture.image].bytes)) {
      batch.frames = whole_frames_in(*size, texture.uv_size);
      batch.uv_size[1] *= batch.frames;
    }
  }
}

void SurfaceBuilder::add_bone(std::size_t bone) {
  const GeometryBone& given = geometry_.bones[bone];
  const source::Matrix turn = turn_about(given.pivot, given.shape_angles);
  for (const Cube& cube : given.cubes) {
    for (Polygon& polygon : polygons_of(cube)) {
      add_polygon(std::move(polygon), bone, turn);
    }
  }
  for (const Polygon& polygon : given.polygons) {
    add_polygon(polygon, bone, turn);
  }
  for (const TextureMesh& mesh : given.texture_meshes) {
    for (const Polygon& polygon : extruded(mesh.texture)) {
      if (++extruded_count_ > most_extruded_faces) {
        refuse("its texture meshes have more than ", most_extruded_faces, " faces");
      }
      add_polygon(place_extruded(polygon, mesh), bone, turn);
    }
  }
}

std::vector<source::Surface> SurfaceBuilder::finish(std::vector<Material>& materials) && {
  std::vector<source::Surface> surfaces;
  const auto add = [&](source::Surface& surface, const GeometryTexture& texture,
                       Material::Alpha alpha) {
    if (surface.triangles.empty()) {
      return;
    }
    if (texture.material) {
      surface.material = materials.size();
      Material& material = materials.emplace_back(*texture.material);
      material.alpha = std::min(material.alpha, alpha);
    }
    surfaces.push_back(std::move(surface));
  };
  for (std::size_t texture = 0; texture < batches_.size(); ++texture) {
    add(batches_[texture].cut_out, geometry_.textures[texture], Material::Alpha::mask);
    add(batches_[texture].blended, geometry_.textures[texture], Material::Alpha::blend);
  }
  return surfaces;
}

Picture SurfaceBuilder::picture_of(std::size_t texture) const {
  const std::optional<std::size_t> image = geometry_.textures[texture].image;
  Result<Picture> picture = image ? decode_texture(geometry_.images[*image].bytes) : Picture();
  return picture ? std::move(*picture) : Picture();
}

const std::vector<Polygon>& SurfaceBuilder::extruded(std::size_t texture) {
  Batch& batch = batches_[texture];
  if (batch.extruded.empty()) {
    const Picture picture = picture_of(texture);
    const auto rows = static_cast<std::uint32_t>(picture.size.height / batch.frames);
    batch.extruded = extrude_picture(picture, rows, geometry_.textures[texture].uv_size);
  }
  return batch.extruded;
}

/// Blending spoils depth sorting, so it is kept to the faces that need it.
bool SurfaceBuilder::is_blended(const Polygon& polygon) {
  const std::optional<Material>& material = geometry_.textures[polygon.texture].material;
  if (!material || material->alpha != Material::Alpha::blend) {
    return false;
  }
  Batch& batch = batches_[polygon.texture];
  if (!batch.translucent) {
    batch.translucent.emplace(picture_of(polygon.texture));
  }
  source::Vector2 low = polygon.corners.front().uv;
  source::Vector2 high = low;
  for (const Polygon::Corner& corner : polygon.corners) {
    low = {std::min(low[0], corner.uv[0]), std::min(low[1], corner.uv[1])};
    high = {std::max(high[0], corner.uv[0]), std::max(high[1], corner.uv[1])};
  }
  return batch.translucent->any_within(low, high,
                                       material->mappings[0].wrap_u == Material::Wrap::repeat);
}

void SurfaceBuilder::add_polygon(Polygon polygon, std::size_t bone, const source::Matrix& turn) {
  Batch& batch = batches_[polygon.texture];
  transform_polygon(turn, polygon);
  const Vector flat = normal_of(polygon);
  if (flat == Vector()) {
    return;
  }
  for (Polygon::Corner& corner : polygon.corners) {
    corner.uv = {corner.uv[0] / batch.uv_size[0], corner.uv[1] / batch.uv_size[1]};
  }
  source::Surface& surface = is_blended(polygon) ? batch.blended : batch.cut_out;
  const auto first = static_cast<std::uint32_t>(surface.positions.size());
  for (const Polygon::Corner& corner : polygon.corners) {
    const auto vertex = static_cast<std::uint32_t>(surface.positions.size());
    surface.positions.push_back(source::scaled(corner.position, 1 / pixels_per_block));
    surface.normals.push_back(corner.normal == Vector() ? flat : corner.normal);
    surface.uvs.push_back(corner.uv);
    if (corner.weights.empty()) {
      surface.influences.push_back({vertex, static_cast<std::uint32_t>(joints_[bone]), 1});
    }
    for (const auto& [other, weight] : corner.weights) {
      surface.influences.push_back({vertex, static_cast<std::uint32_t>(joints_[other]), weight});
    }
    if (vertex >= first + 2) {
      surface.triangles.push_back({first, vertex - 1, vertex});
    }
  }
}

}  // namespace tactus::detail::bedrock
