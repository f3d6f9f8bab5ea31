#include "crowd/surface_arrays.hpp"

namespace tactus::godot {
namespace {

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
    const gd::Dictionary fields{{"image", index_or_nil(material.*Material::images[index])},
                                {"wrap_u", static_cast<std::int64_t>(mapping.wrap_u)},
                                {"wrap_v", static_cast<std::int64_t>(mapping.wrap_v)},
                                {"uses_uv2", mapping.uses_second_uvs}};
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
  return {{"color", gd::Color{material.color}},
          {"emission", gd::Color{{red, green, blue, 1}}},
          {"metallic", static_cast<double>(material.metallic)},
          {"roughness", static_cast<double>(material.roughness)},
          {"normal_scale", static_cast<double>(material.normal_scale)},
          {"alpha_cutoff", static_cast<double>(material.alpha_cutoff)},
          {"alpha", static_cast<std::int64_t>(material.alpha)},
          {"is_double_sided", material.is_double_sided},
          {"is_unlit", material.is_unlit},
          {"is_pixelated", material.is_pixelated},
          {"textures", describe_textures(material)}};
}

gd::PackedInt32Array to_index_array(std::span<const std::uint32_t> indices) {
  return gd::PackedInt32Array(rewound<std::int32_t>(indices));
}

gd::Array to_surface_arrays(const CrowdSurface& surface) {
  std::array<gd::Variant, mesh_array::count> arrays;
  arrays[mesh_array::vertex] =
      gd::array_of<gd::PackedVector3Array>(surface.vertices, &CrowdVertex::position);
  arrays[mesh_array::normal] =
      gd::array_of<gd::PackedVector3Array>(surface.vertices, &CrowdVertex::normal);
  arrays[mesh_array::tangent] = gather_floats(surface, &CrowdVertex::tangent);
  arrays[mesh_array::color] =
      gd::array_of<gd::PackedColorArray>(surface.vertices, &CrowdVertex::color);
  arrays[mesh_array::uv] = gd::array_of<gd::PackedVector2Array>(surface.vertices, &CrowdVertex::uv);
  if (!surface.second_uvs.empty()) {
    arrays[mesh_array::uv2] = gd::PackedVector2Array(surface.second_uvs);
  }
  arrays[mesh_array::custom0] = gather_floats(surface, &CrowdVertex::columns);
  arrays[mesh_array::custom1] = gather_floats(surface, &CrowdVertex::weights);
  arrays[mesh_array::index] = to_index_array(surface.levels[0]);
  return gd::Array(arrays);
}

}  // namespace tactus::godot
