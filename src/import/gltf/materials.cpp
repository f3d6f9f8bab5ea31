#include "import/gltf/materials.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace tactus::detail::gltf {
namespace {

using nlohmann::json;

/// Null if any step is missing.
const json& follow(const json& from, std::initializer_list<const char*> steps) {
  static const json absent;
  const json* reached = &from;
  for (const char* step : steps) {
    const auto found = reached->find(step);
    if (found == reached->end()) {
      return absent;
    }
    reached = &*found;
  }
  return *reached;
}

const json& list_at(const json& from, const char* name) {
  static const json empty = json::array();
  const json& list = follow(from, {name});
  return list.is_array() ? list : empty;
}

std::optional<std::size_t> index_below(const json& value, std::size_t count) {
  return value.is_number_unsigned() && value.get<std::size_t>() < count
             ? std::optional(value.get<std::size_t>())
             : std::nullopt;
}

template <typename Real>
void take_number(const json& value, Real& into) {
  if (value.is_number()) {
    into = static_cast<Real>(std::clamp(value.get<double>(), -1e5, 1e5));
  }
}

template <typename Real, std::size_t Size>
void take_numbers(const json& values, std::array<Real, Size>& into) {
  for (std::size_t index = 0; values.is_array() && index < std::min(Size, values.size()); ++index) {
    take_number(values[index], into[index]);
  }
}

/// Given a reference to a texture. Null if it is not one.
const json& texture_of(const json& reference, const json& document) {
  const json& textures = list_at(document, "textures");
  const std::optional<std::size_t> index =
      index_below(follow(reference, {"index"}), textures.size());
  return index ? textures[*index] : follow(document, {"textures", "none"});
}

std::optional<std::uint32_t> image_of(const json& reference, const json& document) {
  const json& texture = texture_of(reference, document);
  const json& plain = follow(texture, {"source"});
  const json& webp = follow(texture, {"extensions", "EXT_texture_webp", "source"});
  return index_below(plain.is_null() ? webp : plain, list_at(document, "images").size());
}

bool is_unfiltered(const json& reference, const json& document) {
  constexpr int nearest = 9728;
  const json& samplers = list_at(document, "samplers");
  const json& sampler = follow(texture_of(reference, document), {"sampler"});
  const std::optional<std::size_t> index = index_below(sampler, samplers.size());
  return index && follow(samplers[*index], {"magFilter"}) == nearest;
}

UvMapping mapping_of(const json& reference) {
  constexpr std::size_t max_sets = 32;
  const json& transform = follow(reference, {"extensions", "KHR_texture_transform"});
  UvMapping mapping;
  mapping.set = index_below(follow(reference, {"texCoord"}), max_sets).value_or(0);
  mapping.set = index_below(follow(transform, {"texCoord"}), max_sets).value_or(mapping.set);
  take_numbers(follow(transform, {"offset"}), mapping.offset);
  take_numbers(follow(transform, {"scale"}), mapping.scale);
  take_number(follow(transform, {"rotation"}), mapping.rotation);
  return mapping;
}

void take_factors(const json& listed, const json& metal, Material& material) {
  take_numbers(follow(metal, {"baseColorFactor"}), material.color);
  take_number(follow(metal, {"metallicFactor"}), material.metallic);
  take_number(follow(metal, {"roughnessFactor"}), material.roughness);
  take_numbers(follow(listed, {"emissiveFactor"}), material.emission);
  take_number(follow(listed, {"normalTexture", "scale"}), material.normal_scale);
  take_number(follow(listed, {"alphaCutoff"}), material.alpha_cutoff);
  float strength = 1;
  take_number(follow(listed, {"extensions", "KHR_materials_emissive_strength", "emissiveStrength"}),
              strength);
  for (float& channel : material.emission) {
    channel *= strength;
  }
}

void add_material(const json& listed, const json& document, Looks& looks) {
  const json& metal = follow(listed, {"pbrMetallicRoughness"});
  const json& glossy = follow(listed, {"extensions", "KHR_materials_pbrSpecularGlossiness"});
  const json& color =
      glossy.is_null() ? follow(metal, {"baseColorTexture"}) : follow(glossy, {"diffuseTexture"});
  const json& normal = follow(listed, {"normalTexture"});
  const json& alpha = follow(listed, {"alphaMode"});
  Material material{.metallic = glossy.is_null() ? 1.0F : 0.0F,
                    .is_double_sided = follow(listed, {"doubleSided"}) == true,
                    .is_unlit = !follow(listed, {"extensions", "KHR_materials_unlit"}).is_null(),
                    .is_pixelated = is_unfiltered(color, document),
                    .color_image = image_of(color, document),
                    .metal_image = image_of(follow(metal, {"metallicRoughnessTexture"}), document),
                    .normal_image = image_of(normal, document),
                    .occlusion_image = image_of(follow(listed, {"occlusionTexture"}), document),
                    .emission_image = image_of(follow(listed, {"emissiveTexture"}), document)};
  if (alpha == "MASK" || alpha == "BLEND") {
    material.alpha = alpha == "MASK" ? Material::Alpha::mask : Material::Alpha::blend;
  }
  take_factors(listed, metal, material);
  take_numbers(follow(glossy, {"diffuseFactor"}), material.color);
  looks.materials.push_back(material);
  looks.mappings.push_back(mapping_of(color.is_null() ? normal : color));
}

}  // namespace

Looks read_looks(const json& document) {
  Looks looks;
  for (const json& listed : list_at(document, "materials")) {
    add_material(listed, document, looks);
  }
  for (const json& listed : list_at(document, "images")) {
    ImageSource image{.name = "image " + std::to_string(looks.images.size()),
                      .view = index_below(follow(listed, {"bufferView"}),
                                          list_at(document, "bufferViews").size())};
    if (const json& uri = follow(listed, {"uri"}); uri.is_string()) {
      image.uri = uri.get<std::string>();
      image.name = image.uri->starts_with("data:") ? image.name : *image.uri;
    }
    looks.images.push_back(std::move(image));
  }
  for (const json& mesh : list_at(document, "meshes")) {
    auto& used = looks.used.emplace_back();
    for (const json& primitive : list_at(mesh, "primitives")) {
      used.push_back(index_below(follow(primitive, {"material"}), looks.materials.size()));
    }
  }
  return looks;
}

}  // namespace tactus::detail::gltf
