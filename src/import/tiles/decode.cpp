#include <algorithm>
#include <memory>

#include <spng.h>
#include <stb_image.h>

#include "io/memory.hpp"
#include "math/text.hpp"
#include "pack/bytes.hpp"
#include "tactus/flipbook/limits.hpp"
#include "tactus/import/tiles.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus {
namespace detail::tiles {
namespace {

Picture blank_within_limit(PictureSize size) {
  if (size.area() == 0 || size.area() > limits::pixels_per_picture) {
    refuse(over_limit(size.area(), "pixels", limits::pixels_per_picture));
  }
  return Picture::filled(size, {});
}

/// Unlike stb_image, libspng checks a PNG's checksums, so damage is never taken for pixels.
Picture decode_png(std::span<const std::byte> file) {
  const auto check = [](int status) {
    if (status != SPNG_OK) {
      check_errno_for_memory();
      refuse("it is a damaged PNG: ", spng_strerror(status));
    }
  };
  errno = 0;
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
  check(spng_set_png_buffer(decoder.get(), file.data(), file.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(decoder.get(), &header));
  Picture picture = blank_within_limit({header.width, header.height});
  check(spng_decode_image(decoder.get(), picture.pixels.data(),
                          picture.pixels.size() * sizeof(Rgba), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
  return picture;
}

Picture decode_other(std::span<const std::byte> file) {
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto length = static_cast<int>(std::min<std::size_t>(file.size(), INT32_MAX));
  int width = 0;
  int height = 0;
  errno = 0;
  if (length == 0 || stbi_info_from_memory(bytes, length, &width, &height, nullptr) == 0) {
    check_errno_for_memory();
    refuse("it is damaged, or not a PNG, JPEG, TGA or BMP file");
  }
  // A BMP that is stored from the top has a negative height.
  Picture picture = blank_within_limit(
      {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(std::abs(height))});
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes, length, &width, &height, nullptr, 4), stbi_image_free);
  if (!pixels || picture.size != PictureSize{static_cast<std::uint32_t>(width),
                                             static_cast<std::uint32_t>(height)}) {
    check_errno_for_memory();
    refuse("it is damaged");
  }
  std::copy_n(pixels.get(), picture.pixels.size() * sizeof(Rgba),
              reinterpret_cast<stbi_uc*>(picture.pixels.data()));
  return picture;
}

}  // namespace
}  // namespace detail::tiles

Result<Picture> decode_picture(std::span<const std::byte> file) {
  return catch_input_error([&] {
    const std::string_view text = detail::as_text(file);
    return text.starts_with("\x89PNG") ? detail::tiles::decode_png(file)
                                       : detail::tiles::decode_other(file);
  });
}

}  // namespace tactus
