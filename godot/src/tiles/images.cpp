#include "tiles/images.hpp"

#include <algorithm>

#include "errors.hpp"

namespace tactus::godot {
namespace {

// Of Image.Format.
constexpr std::int64_t format_rgba8 = 5;
constexpr std::int64_t format_rgbaf = 11;

gd::Image image_of(PictureSize size, bool has_mipmaps, std::int64_t format,
                   std::span<const std::byte> bytes) {
  auto image = gd::construct<gd::Image>();
  image.set_data(size.width, size.height, has_mipmaps, format, gd::PackedByteArray(bytes));
  return image;
}

std::span<const std::byte> bytes_of(const Picture& picture) {
  return std::as_bytes(std::span(picture.pixels));
}

const char* loader_for(std::span<const std::byte> file) {
  const std::string_view start(reinterpret_cast<const char*>(file.data()), file.size());
  constexpr std::array<std::pair<std::string_view, const char*>, 4> loaders{
      {{"\x89PNG", "load_png_from_buffer"},
       {"\xFF\xD8", "load_jpg_from_buffer"},
       {"BM", "load_bmp_from_buffer"},
       {"RIFF", "load_webp_from_buffer"}}};
  for (const auto& [signature, loader] : loaders) {
    if (start.starts_with(signature)) {
      return loader;
    }
  }
  return "load_tga_from_buffer";
}

}  // namespace

gd::Image image_with_mipmaps(const Picture& picture) {
  gd::Image image = image_of(picture.size, false, format_rgba8, bytes_of(picture));
  image.generate_mipmaps(false);
  return image;
}

gd::Image color_image(const Picture& picture, bool is_filtered) {
  if (std::ranges::all_of(picture.pixels, [](const Rgba& pixel) { return pixel.a == 255; })) {
    return image_with_mipmaps(picture);
  }
  gd::Image image = image_of(picture.size, false, format_rgba8, bytes_of(picture));
  image.fix_alpha_edges();
  image.generate_mipmaps(false);
  if (is_filtered) {
    return image;
  }
  const gd::PackedByteArray levels = image.get_data();
  std::vector<std::byte> bytes(levels.items().begin(), levels.items().end());
  std::ranges::copy(bytes_of(picture), bytes.begin());
  return image_of(picture.size, true, format_rgba8, bytes);
}

gd::Image table_image(const LayerTable& table) {
  return image_of(table.size, false, format_rgbaf, std::as_bytes(std::span(table.texels)));
}

Picture picture_of(const gd::Image& image) {
  if (!image || image.is_empty()) {
    refuse("the image is empty");
  }
  const auto copy = gd::construct<gd::Image>();
  copy.copy_from(image);
  if (copy.is_compressed() && copy.decompress() != 0) {
    refuse("the image cannot be decompressed");
  }
  copy.convert(format_rgba8);
  Picture picture = Picture::filled(
      {static_cast<std::uint32_t>(copy.get_width()), static_cast<std::uint32_t>(copy.get_height())},
      {});
  const std::span<std::byte> pixels = std::as_writable_bytes(std::span(picture.pixels));
  const gd::PackedByteArray data = copy.get_data();
  std::ranges::copy(data.items().first(std::min(pixels.size(), data.items().size())),
                    pixels.begin());
  return picture;
}

Picture decode_with_engine(std::span<const std::byte> file) {
  const auto image = gd::construct<gd::Image>();
  if (image.call(loader_for(file), gd::PackedByteArray(file)).as<std::int64_t>() != 0) {
    refuse("it is damaged, or not a PNG, JPEG, TGA, BMP or WebP file");
  }
  return picture_of(image);
}

}  // namespace tactus::godot
