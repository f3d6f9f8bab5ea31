#include "import/mods/materials/textures.hpp"

#include <algorithm>

#include "import/bedrock/manifest.hpp"
#include "import/mods/names.hpp"
#include "import/pictures/codec.hpp"
#include "tactus/io/file.hpp"

namespace tactus::detail::bedrock {
namespace {

constexpr std::uint8_t solid = 255;

std::uint32_t add_image(source::Image image, source::Model& model) {
  const auto found = std::ranges::find(model.images, image.bytes, &source::Image::bytes);
  const auto index = static_cast<std::uint32_t>(found - model.images.begin());
  if (found == model.images.end()) {
    model.images.push_back(std::move(image));
  }
  return index;
}

/// Where alpha is a mask, a hole is a texel with no alpha, and for a glow mask no color either.
Picture without_mask(Picture picture, const GameMaterial& game) {
  for (Rgba& pixel : picture.pixels) {
    const bool is_hole = game.is_glow_mask ? pixel == Rgba() : pixel.a == 0;
    pixel.a = is_hole && game.cuts_out ? 0 : solid;
  }
  return picture;
}

/// Each color times its alpha, or times what its alpha lacks.
Picture glow_of(Picture picture, bool is_inverted) {
  for (Rgba& pixel : picture.pixels) {
    const int strength = is_inverted ? solid - pixel.a : pixel.a;
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
      *channel = static_cast<std::uint8_t>(*channel * strength / solid);
    }
    pixel.a = solid;
  }
  return picture;
}

const SourceFile* glow_mask_of(const FileIndex& index, const SourceFile& file) {
  for (const SourceFile* mask : index.find(SourceFile::Kind::picture, FileIndex::Topic::name,
                                           name_key(file.title + "_glowmask"), file.folder())) {
    if (mask->size == file.size) {
      return mask;
    }
  }
  return nullptr;
}

/// The game reads a picture's texture set only if its pack asks for physically based lighting.
bool uses_texture_set(const SourceFile& picture) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (!fs::exists(picture.path().replace_extension(".texture_set.json"), ignored)) {
    return false;
  }
  fs::path folder = fs::absolute(picture.path(), ignored);
  while (folder.has_relative_path() && folder.filename() != "textures") {
    folder = folder.parent_path();
  }
  const Json manifest = manifest_above(folder);
  return std::ranges::any_of(manifest["capabilities"].items(), [](const Json& capability) {
    return capability.verbatim() == "pbr" || capability.verbatim() == "raytraced";
  });
}

}  // namespace

Texture load_texture(const FileIndex& index, const SourceFile& file,
                     std::vector<std::filesystem::path>& files, Warnings& warnings) {
  Texture texture{{file.file_name()}};
  files.push_back(file.path());
  warnings.attempt(file.label(), [&] {
    std::vector<std::byte> bytes = or_refuse(read_file(file.path()));
    texture.picture = or_refuse(decode_texture(bytes));
    texture.image.bytes = std::move(bytes);
  });
  if (uses_texture_set(file)) {
    warnings.add(file.label(), ": its texture set, for physically based lighting, is not read");
  }
  if (const SourceFile* mask = glow_mask_of(index, file)) {
    files.push_back(mask->path());
    warnings.attempt(mask->label(), [&] {
      const Picture picture = or_refuse(read_file(mask->path()).and_then(decode_texture));
      if (picture.empty()) {
        refuse("it is too large");
      }
      texture.glow = {mask->file_name(), encode_texture(glow_of(picture, false))};
    });
  }
  return texture;
}

std::size_t add_material(const Texture* texture, const GameMaterial& game, source::Model& model) {
  Material material{
      .alpha_cutoff = game.cutoff, .is_double_sided = game.is_double_sided, .is_pixelated = true};
  if (texture != nullptr && !texture->image.bytes.empty()) {
    const Picture& picture = texture->picture;
    const auto add_derived = [&](const Picture& derived) {
      return add_image({texture->image.name, encode_texture(derived)}, model);
    };
    material.alpha = game.blends     ? Material::Alpha::blend
                     : game.cuts_out ? Material::Alpha::mask
                                     : Material::Alpha::opaque;
    const bool is_mask =
        !game.blends && !picture.empty() && (game.is_dye_mask || game.is_glow_mask);
    material.color_image =
        is_mask ? add_derived(without_mask(picture, game)) : add_image(texture->image, model);
    if (game.is_glow_mask && !picture.empty()) {
      material.emission_image = add_derived(glow_of(picture, true));
    } else if (texture->glow) {
      material.emission_image = add_image(*texture->glow, model);
    }
    material.emission.fill(material.emission_image ? 1 : 0);
  }
  model.materials.push_back(material);
  return model.materials.size() - 1;
}

}  // namespace tactus::detail::bedrock
