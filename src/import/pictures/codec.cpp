#include "import/pictures/codec.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <new>
#include <string_view>

#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

constexpr std::size_t most_pixels = std::size_t{4096} * 4096;

/// stb trusts the lengths in a file. The largest picture, at 16 bits a channel, needs only this.
void* reallocate_within_limit(void* block, std::size_t size) {
  return size <= 9 * most_pixels ? std::realloc(block, size) : nullptr;
}

}  // namespace
}  // namespace tactus::detail

#define STBI_MALLOC(size) tactus::detail::reallocate_within_limit(nullptr, size)
#define STBI_REALLOC(block, size) tactus::detail::reallocate_within_limit(block, size)
#define STBI_FREE(block) std::free(block)
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS
#define STBI_NO_FAILURE_STRINGS
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA

TACTUS_BEGIN_C_CASTS
#include <stb_image.h>
TACTUS_END_C_CASTS

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include "io/memory.hpp"
#include "pack/bytes.hpp"

namespace tactus::detail {
namespace {

const stbi_uc* start_of(std::span<const std::byte> file) {
  return reinterpret_cast<const stbi_uc*>(file.data());
}

int length_of(std::span<const std::byte> file) {
  return static_cast<int>(std::min<std::size_t>(file.size(), INT32_MAX));
}

}  // namespace

std::optional<PictureSize> size_of_texture(std::span<const std::byte> file) {
  int width = 0;
  int height = 0;
  if (file.empty() ||
      stbi_info_from_memory(start_of(file), length_of(file), &width, &height, nullptr) == 0) {
    return std::nullopt;
  }
  return PictureSize{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

Result<Picture> decode_texture(std::span<const std::byte> file) {
  // No real file packs more, and a false header must not cost time.
  constexpr std::uint64_t most_pixels_per_byte = 8192;
  const std::string_view text = as_text(file);
  if (text.empty() || text.starts_with("RIFF") || text.starts_with("\xFF\xD8")) {
    return Picture();
  }
  const std::optional<PictureSize> size = size_of_texture(file);
  if (!size) {
    return fail("it is not a PNG, JPEG, WebP or TGA file");
  }
  if (size->area() > std::min<std::uint64_t>(most_pixels, file.size() * most_pixels_per_byte)) {
    return Picture();
  }
  int width = 0;
  int height = 0;
  errno = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(start_of(file), length_of(file), &width, &height, nullptr, 4),
      stbi_image_free);
  if (!pixels ||
      *size != PictureSize{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}) {
    check_errno_for_memory();
    return fail("its picture is damaged");
  }
  Picture picture = Picture::filled(*size, {});
  std::copy_n(pixels.get(), picture.pixels.size() * sizeof(Rgba),
              reinterpret_cast<stbi_uc*>(picture.pixels.data()));
  return picture;
}

std::vector<std::byte> encode_texture(const Picture& picture) {
  int length = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> file(
      stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(picture.pixels.data()), 0,
                            static_cast<int>(picture.size.width),
                            static_cast<int>(picture.size.height), 4, &length),
      std::free);
  if (!file) {
    throw std::bad_alloc();
  }
  const auto* bytes = reinterpret_cast<const std::byte*>(file.get());
  return {bytes, bytes + length};
}

}  // namespace tactus::detail
