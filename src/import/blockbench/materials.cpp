#include "import/blockbench/materials.hpp"

#include <algorithm>
#include <iterator>

#include "import/pictures/codec.hpp"
#include "io/encoding.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

// The pictures that make a glTF material look as the editor's shaders do. All that are given must
// have pixels.

constexpr int full = 255;

std::uint8_t share_of(int value, int share) {
  return static_cast<std::uint8_t>((value * share + full / 2) / full);
}

Rgba over(const Rgba& top, const Rgba& bottom) {
  const int through = share_of(bottom.a, full - top.a);
  const int alpha = top.a + through;
  const auto mixed = [&](int upper, int lower) {
    return static_cast<std::uint8_t>((upper * top.a + lower * through) / std::max(alpha, 1));
  };
  return {mixed(top.r, bottom.r), mixed(top.g, bottom.g), mixed(top.b, bottom.b),
          static_cast<std::uint8_t>(alpha)};
}

/// `strength_at` takes a texel's index.
template <typename Strength>
Picture glow_of(Picture color, Strength strength_at) {
  bool glows = false;
  for (std::size_t index = 0; index < color.pixels.size(); ++index) {
    Rgba& texel = color.pixels[index];
    const int strength = texel.a == 0 ? 0 : strength_at(index);
    glows |= strength != 0;
    texel = {share_of(texel.r, strength), share_of(texel.g, strength), share_of(texel.b, strength),
             full};
  }
  return glows ? color : Picture();
}

/// Each over those before it, at the size of the largest.
Picture stack_pictures(std::span<const Picture> layers) {
  const auto area_of = [](const Picture& picture) { return picture.size.area(); };
  Picture stack = Picture::filled(std::ranges::max_element(layers, {}, area_of)->size, {});
  for (const Picture& layer : layers) {
    std::ranges::transform(layer.scaled(stack.size).pixels, stack.pixels, stack.pixels.begin(),
                           over);
  }
  return stack;
}

/// In an emissive texture, a texel glows more as its alpha falls. Empty if none does.
Picture glow_by_alpha(const Picture& color) {
  return glow_of(color, [&](std::size_t index) { return full - color.pixels[index].a; });
}

/// A MER picture has metal in red, emission in green and roughness in blue. Empty if nothing glows.
Picture glow_by_mer(const Picture& color, const Picture& mer) {
  const Picture strengths = mer.scaled(color.size);
  return glow_of(color, [&](std::size_t index) { return strengths.pixels[index].g; });
}

Picture metal_by_mer(Picture mer) {
  for (Rgba& texel : mer.pixels) {
    texel = {0, texel.b, texel.r, full};
  }
  return mer;
}

Picture with_green_reversed(Picture normals) {
  for (Rgba& texel : normals.pixels) {
    texel.g = static_cast<std::uint8_t>(full - texel.g);
  }
  return normals;
}

/// With its layers already merged. None if it is not in the project.
std::vector<std::byte> embedded_file_of(const Json& texture) {
  const std::string uri = texture["source"].text();
  const std::size_t comma = uri.find(',');
  return uri.starts_with("data:") && comma != std::string::npos
             ? decode_base64(std::string_view(uri).substr(comma + 1))
             : std::vector<std::byte>();
}

Picture embedded_pixels_of(const Json& texture) {
  Picture picture = or_refuse(decode_texture(embedded_file_of(texture)));
  if (picture.empty()) {
    refuse("it needs ", quote(texture["name"].text()),
           " to be saved in the project, as a PNG or TGA of at most 4096 by 4096");
  }
  return picture;
}

std::vector<std::string> paths_of(const Json& texture, const ProjectFormat& format) {
  std::vector<std::string> paths;
  for (const std::string field : {"relative_path", "path", "name"}) {
    std::string path = texture[field].text();
    std::ranges::replace(path, '\\', '/');

    // These used to count from the project's file, as if that were a folder.
    if (field == "relative_path" && format.version < ProjectFormat::Version(4, 10) &&
        path.starts_with("../")) {
      path.erase(0, 3);
    }
    if (!path.empty()) {
      paths.push_back(std::move(path));
    }
  }
  return paths;
}

}  // namespace

Material MaterialMaker::plain(const Json& texture) const {
  const std::string sides = id_of(texture["render_sides"]);
  Material material{
      .alpha_cutoff = 0.1F,
      .alpha = Material::Alpha::blend,
      .is_double_sided = sides == "double" || (sides != "front" && !format_.is_java_block),
      .is_pixelated = true};
  const Material::Wrap wrap =
      id_of(texture["wrap_mode"]) == "repeat" ? Material::Wrap::repeat : Material::Wrap::clamp;
  material.mappings.fill({wrap, wrap});
  return material;
}

Material MaterialMaker::of_texture(const Json& texture, const MaterialGroup* group) {
  Material material = plain(texture);
  material.color_image = add_image(texture);
  warnings_.attempt("its render mode", [&] { apply_render_mode(texture, material); });
  if (group != nullptr) {
    apply_group(*group, texture, material);
  }
  return material;
}

Material MaterialMaker::of_layers(std::span<const Json> textures) {
  std::vector<Picture> layers;
  std::ranges::transform(textures, std::back_inserter(layers), embedded_pixels_of);
  Material material = plain(Json());
  material.color_image = add_image(textures.back(), "layered", stack_pictures(layers));
  return material;
}

std::uint32_t MaterialMaker::add_image(const Json& texture) {
  std::vector<source::Image>& images = project_.geometry.images;
  source::Image image{texture["name"].text(), embedded_file_of(texture)};
  or_refuse(decode_texture(image.bytes));
  if (image.bytes.empty()) {
    project_.texture_paths[images.size()] = paths_of(texture, format_);
  }
  images.push_back(std::move(image));
  return static_cast<std::uint32_t>(images.size() - 1);
}

std::uint32_t MaterialMaker::add_image(const Json& texture, const char* suffix,
                                       const Picture& picture) {
  const std::string name = texture["name"].text();
  std::vector<source::Image>& images = project_.geometry.images;
  images.push_back(
      {words(name.substr(0, name.rfind('.')), '_', suffix, ".png"), encode_texture(picture)});
  return static_cast<std::uint32_t>(images.size() - 1);
}

void MaterialMaker::set_glow(const Json& texture, const Picture& glow, Material& material) {
  if (!glow.empty()) {
    material.emission = {1, 1, 1};
    material.emission_image = add_image(texture, "emission", glow);
  }
}

void MaterialMaker::apply_render_mode(const Json& texture, Material& material) {
  const std::string mode = texture["render_mode"].text();
  if (mode == "emissive") {
    material.alpha = Material::Alpha::mask;
    material.alpha_cutoff = 0.01F;
    set_glow(texture, glow_by_alpha(embedded_pixels_of(texture)), material);
  } else if (mode == "additive") {
    material.is_unlit = true;
    warnings_.add("\"additive\" is drawn unlit, but does not add to what is behind it");
  }
}

void MaterialMaker::apply_group(const MaterialGroup& group, const Json& color, Material& material) {
  warnings_.attempt("its normal map", [&] {
    if (group.normal && format_.is_bedrock) {
      material.normal_image =
          add_image(group.normal, "gl", with_green_reversed(embedded_pixels_of(group.normal)));
    } else if (group.normal) {
      material.normal_image = add_image(group.normal);
    } else if (group.height) {
      refuse(quote(group.height["name"].text()), " is a height map; make a normal map of it");
    }
  });
  warnings_.attempt("its metal, emission and roughness", [&] {
    if (group.mer) {
      const Picture mer = embedded_pixels_of(group.mer);
      material.metallic = 1;
      material.metal_image = add_image(group.mer, "metal", metal_by_mer(mer));
      set_glow(color, glow_by_mer(embedded_pixels_of(color), mer), material);
      return;
    }
    const Vector values = read_triple(group.config["mer_value"]);
    const auto share = [&](std::size_t index) {
      return static_cast<float>(std::clamp(values[index] / 255, 0.0, 1.0));
    };
    material.metallic = share(0);
    material.roughness = share(2);
    if (share(1) > 0) {
      material.emission.fill(share(1));
      material.emission_image = material.color_image;
    }
  });
}

}  // namespace tactus::detail::bedrock
