#include "crowd/surface_arrays.hpp"

namespace tactus::godot {
namespace {

template <typename Array, typename Item>
Array gather_items(const CrowdSurface& surface, Item CrowdVertex::*field) {
  std::vector<Item> items;
  items.reserve(surface.vertices.size());
  for (const CrowdVertex& vertex : surface.vertices) {
    items.push_back(vertex.*field);
  }
  return Array(items);
}

template <typename Item>
gd::PackedFloat32Array gather_floats(const CrowdSurface& surface, Item CrowdVertex::*field) {
  std::vector<float> numbers;
  for (const CrowdVertex& vertex : surface.vertices) {
    for (const auto number : vertex.*field) {
      numbers.push_back(static_cast<float>(number));
    }
  }
  return gd::PackedFloat32Array(numbers);
}

/// In the order of Material::images.
gd::Array describe_textures(const Material& material) {
  std::vector<gd::Variant> textures;
  for (std::size_t index = 0; index < Material::images.size(); ++index) {
    const Material::Mapping& mapping = material.mappings[index];
    gd::Dictionary fields;
    fields.set("image", index_or_nil(material.*Material::images[index]));
    fields.set("wrap_u", static_cast<std::int64_t>(mapping.wrap_u));
    fields.set("wrap_v", static_cast<std::int64_t>(mapping.wrap_v));
    fields.set("uses_uv2", mapping.uses_second_uvs);
    textures.emplace_back(fields);
  }
  return gd::Array(textures);
}

}  // namespace

gd::Variant index_or_nil(std::optional<std::uint32_t> index) {
  return index ? gd::Variant(std::int64_t{*index}) : gd::Variant();
}

gd::Dictionary describe_material(const Material& material) {
  const auto [red, green, blue] = material.emission;
  gd::Dictionary fields;
  fields.set("color", gd::Color{material.color});
  fields.set("emission", gd::Color{{red, green, blue, 1}});
  fields.set("metallic", static_cast<double>(material.metallic));
  fields.set("roughness", static_cast<double>(material.roughness));
  fields.set("normal_scale", static_cast<double>(material.normal_scale));
  fields.set("alpha_cutoff", static_cast<double>(material.alpha_cutoff));
  fields.set("alpha", static_cast<std::int64_t>(material.alpha));
  fields.set("is_double_sided", material.is_double_sided);
  fields.set("is_unlit", material.is_unlit);
  fields.set("is_pixelated", material.is_pixelated);
  fields.set("textures", describe_textures(material));
  return fields;
}

gd::PackedInt32Array to_index_array(const CrowdSurface& surface, std::size_t level) {
  return gd::PackedInt32Array(rewound<std::int32_t>(std::span(surface.levels[level])));
}

gd::Array to_surface_arrays(const CrowdSurface& surface) {
  std::array<gd::Variant, mesh_array::count> arrays;
  arrays[mesh_array::vertex] =
      gather_items<gd::PackedVector3Array>(surface, &CrowdVertex::position);
  arrays[mesh_array::normal] = gather_items<gd::PackedVector3Array>(surface, &CrowdVertex::normal);
  arrays[mesh_array::tangent] = gather_floats(surface, &CrowdVertex::tangent);
  arrays[mesh_array::color] = gather_items<gd::PackedColorArray>(surface, &CrowdVertex::color);
  arrays[mesh_array::uv] = gather_items<gd::PackedVector2Array>(surface, &CrowdVertex::uv);
  if (!surface.second_uvs.empty()) {
    arrays[mesh_array::uv2] = gd::PackedVector2Array(surface.second_uvs);
  }
  arrays[mesh_array::custom0] = gather_floats(surface, &CrowdVertex::columns);
  arrays[mesh_array::custom1] = gather_floats(surface, &CrowdVertex::weights);
  arrays[mesh_array::index] = to_index_array(surface, 0);
  return gd::Array(arrays);
}

}  // namespace tactus::godot
