#include "common/values.hpp"

namespace tactus::capi {

static_assert(TACTUS_VALUE_RESOURCE == std::variant_size_v<Value>);
static_assert(TACTUS_ALPHA_BLEND == static_cast<int>(Material::Alpha::blend));
static_assert(TACTUS_WRAP_MIRROR == static_cast<int>(Material::Wrap::mirror));
static_assert(TACTUS_IMAGE_EMISSION + 1 == Material::images.size());
static_assert(TACTUS_TILE_BLEND == static_cast<int>(TileLook::Alpha::blend));
static_assert(TACTUS_WAVING_LIQUID == static_cast<int>(TileLook::Waving::liquid));
static_assert(TACTUS_FRAMES_MIX_COLOR_AND_ALPHA == static_cast<int>(FrameMixing::color_and_alpha));

tactus_value value_to_c(const Value& value) {
  tactus_value given{.type = static_cast<std::int64_t>(value.index()) + 1};
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    given.text = text_to_c(*text);
  } else if (const auto* resource = std::get_if<Resource>(&value)) {
    given.text = text_to_c(resource->bytes);
  } else {
    std::ranges::copy(RawValue(value).numbers, given.numbers);
  }
  return given;
}

Value value_from_c(const tactus_value& value) {
  const auto [x, y, z, w] = value.numbers;
  switch (value.type) {
    case TACTUS_VALUE_BOOL:
      return x != 0;
    case TACTUS_VALUE_INTEGER:
      return x;
    case TACTUS_VALUE_FIXED:
      return from_c(x);
    case TACTUS_VALUE_VEC2:
      return Vec2{from_c(x), from_c(y)};
    case TACTUS_VALUE_VEC3:
      return Vec3{from_c(x), from_c(y), from_c(z)};
    case TACTUS_VALUE_VEC4:
      return Vec4{from_c(x), from_c(y), from_c(z), from_c(w)};
    case TACTUS_VALUE_QUAT:
      return Quat{from_c(x), from_c(y), from_c(z), from_c(w)};
    case TACTUS_VALUE_TEXT:
      return from_c(value.text);
    case TACTUS_VALUE_RESOURCE:
      return Resource{from_c(value.text)};
    default:
      throw Failure{TACTUS_BAD_ARGUMENT, std::to_string(value.type) + " is not a type of value"};
  }
}

tactus_material to_c(const Material& material) {
  tactus_material given{.alpha = to_c(material.alpha),
                        .is_double_sided = to_c(material.is_double_sided),
                        .is_unlit = to_c(material.is_unlit),
                        .is_pixelated = to_c(material.is_pixelated),
                        .metallic = material.metallic,
                        .roughness = material.roughness,
                        .normal_scale = material.normal_scale,
                        .alpha_cutoff = static_cast<double>(material.alpha_cutoff)};
  std::ranges::copy(material.color, given.color);
  std::ranges::copy(material.emission, given.emission);
  for (std::size_t use = 0; use < Material::images.size(); ++use) {
    const auto [wrap_u, wrap_v, uses_second_uvs] = material.mappings[use];
    given.images[use] = {index_to_c(material.*Material::images[use]), to_c(wrap_u), to_c(wrap_v),
                         to_c(uses_second_uvs)};
  }
  return given;
}

Material from_c(const tactus_material& material) {
  Material converted{.color = std::to_array(material.color),
                     .emission = std::to_array(material.emission),
                     .metallic = material.metallic,
                     .roughness = material.roughness,
                     .normal_scale = material.normal_scale,
                     .alpha_cutoff = static_cast<float>(material.alpha_cutoff),
                     .alpha = require_choice(material.alpha, Material::Alpha::blend, "an alpha"),
                     .is_double_sided = material.is_double_sided != 0,
                     .is_unlit = material.is_unlit != 0,
                     .is_pixelated = material.is_pixelated != 0};
  for (std::size_t use = 0; use < Material::images.size(); ++use) {
    const auto [image, wrap_u, wrap_v, uses_second_uvs] = material.images[use];
    if (image != -1) {
      converted.*Material::images[use] = require_choice(image, UINT32_MAX, "an image");
    }
    converted.mappings[use] = {require_choice(wrap_u, Material::Wrap::mirror, "a way of wrapping"),
                               require_choice(wrap_v, Material::Wrap::mirror, "a way of wrapping"),
                               uses_second_uvs != 0};
  }
  return converted;
}

tactus_tile_look to_c(const TileLook& look) {
  return {to_c(look.alpha), to_c(look.waving), to_c(look.double_sided), to_c(look.liquid),
          to_c(look.custom)};
}

TileLook from_c(const tactus_tile_look& look) {
  return {require_choice(look.alpha, TileLook::Alpha::blend, "an alpha"),
          require_choice(look.waving, TileLook::Waving::liquid, "a way of waving"),
          look.double_sided != 0, look.liquid != 0, look.custom != 0};
}

FlipbookOptions flipbook_options_from_c(const tactus_flipbook_options* options) {
  const tactus_flipbook_options given = read_if_given(options);
  return {.mixing = require_choice(given.mixing, FrameMixing::color_and_alpha, "a way of mixing"),
          .loops = given.plays_once == 0,
          .phase_ms = require_choice(given.phase_ms, UINT32_MAX, "a phase")};
}

}  // namespace tactus::capi
