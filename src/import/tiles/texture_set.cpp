#include "import/tiles/texture_set.hpp"

#include <algorithm>

#include "import/tiles/luanti/colors.hpp"
#include "io/encoding.hpp"

namespace tactus::detail::tiles {
namespace {

/// A layer is the name of a picture, or one value: a list of bytes, or hex digits with alpha first.
Picture texture_set_layer(ReadContext& context, const Json& layer, const std::string& folder) {
  if (layer.type() == Json::Type::array) {
    const std::vector<double> values = layer.numbers(layer.items().size() > 3 ? 4 : 3);
    const auto byte = [&](std::size_t index) {
      return static_cast<std::uint8_t>(index < values.size() ? std::clamp(values[index], 0.0, 255.0)
                                                             : 0);
    };
    return Picture::filled({1, 1}, {byte(0), byte(1), byte(2), byte(3)});
  }
  if (const std::string text = layer.text(); text.starts_with('#')) {
    return Picture::filled({1, 1}, color_with_alpha_first(text));
  }
  const Picture& picture = context.picture(bedrock_picture(context, folder + layer.text()));
  context.count_work(picture.pixels.size());
  return picture;
}

/// From metalness, emission, roughness and subsurface scattering.
Rgba lab_pbr_specular(Rgba pixel, bool has_subsurface) {
  constexpr std::uint8_t usual_reflectance = 10;
  constexpr std::uint8_t any_metal = 255;
  constexpr int least_subsurface = 65;
  constexpr std::uint8_t full_emission = 254;
  const int subsurface = least_subsurface + pixel.a * (255 - least_subsurface) / 255;
  return {static_cast<std::uint8_t>(255 - pixel.b), pixel.r >= 128 ? any_metal : usual_reflectance,
          static_cast<std::uint8_t>(has_subsurface && pixel.a > 0 ? subsurface : 0),
          std::min(pixel.g, full_emission)};
}

TextureSet texture_set_of(ReadContext& context, const Json& layers, const std::string& picture) {
  TextureSet set;
  const std::string folder = folder_of(picture);
  const auto read = [&](const Json& layer, Picture& into) {
    if (layer) {
      context.attempt("the " + quote(layer.key()) + " of its texture set",
                      [&] { into = texture_set_layer(context, layer, folder); });
    }
  };
  read(layers["normal"], set.normal);
  for (Rgba& pixel : set.normal.pixels) {
    // No occlusion and no depth.
    pixel = {pixel.r, pixel.g, 255, 255};
  }
  const Json with_subsurface = layers["metalness_emissive_roughness_subsurface"];
  read(with_subsurface ? with_subsurface : layers["metalness_emissive_roughness"], set.specular);
  for (Rgba& pixel : set.specular.pixels) {
    pixel = lab_pbr_specular(pixel, static_cast<bool>(with_subsurface));
  }
  if (layers["heightmap"]) {
    context.warn("the \"heightmap\" of its texture set is left out; give a \"normal\" map");
  }
  if (const Json color = layers["color"];
      color && (color.type() != Json::Type::string ||
                lower_case(file_name_in(color.text())) != lower_case(stem_of(picture)))) {
    context.warn("the \"color\" of its texture set is left out, and its own image is used");
  }
  return set;
}

}  // namespace

TextureSet read_texture_set(ReadContext& context, const std::string& picture) {
  const std::string name = folder_of(picture) + stem_of(picture) + ".texture_set.json";
  TextureSet set;
  context.attempt(quote(name), [&] {
    if (const std::optional<FileBytes> file = context.find_file(name)) {
      set = texture_set_of(context, Json::parse(to_utf8(*file))["minecraft:texture_set"], picture);
    }
  });
  return set;
}

std::string bedrock_picture(ReadContext& context, const std::string& path) {
  for (const char* extension : {".tga", ".png", ".jpg", ".jpeg", ""}) {
    if (context.has_picture(path + extension)) {
      return path + extension;
    }
  }
  return path + ".png";
}

}  // namespace tactus::detail::tiles
