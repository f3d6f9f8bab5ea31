#include "tactus/crowd/crowd_texture.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "crowd/texture_writer.hpp"

namespace tactus {

std::span<const std::byte> CrowdTexture::layer(std::size_t index) const {
  const std::size_t size = words_per_texel() << layer_bits_;
  return std::as_bytes(words().subspan(index * size, size));
}

std::vector<std::size_t> CrowdTexture::changed_layers() const {
  std::vector<std::size_t> layers;
  for (std::size_t index = 0; index < layer_count(); ++index) {
    if (is_changed_[index]) {
      layers.push_back(index);
    }
  }
  return layers;
}

namespace detail {

CrowdTexture TextureWriter::make(CrowdTexture::Format format, std::size_t texels,
                                 std::size_t least_rows) {
  CrowdTexture texture;
  texture.format_ = format;
  texture.layer_bits_ = std::countr_zero(CrowdTexture::width * least_rows);
  TextureWriter(texture).resize(std::max<std::size_t>(texels, 1));
  return texture;
}

void TextureWriter::forget_changes() {
  texture_.is_changed_.assign(texture_.layer_count(), false);
}

void TextureWriter::reserve(std::size_t texels) {
  const std::size_t capacity = texture_.layer_count() << texture_.layer_bits_;
  if (texels > capacity) {
    resize(std::clamp(capacity + capacity / 2, texels, max_texels));
  }
}

void TextureWriter::resize(std::size_t texels) {
  int& bits = texture_.layer_bits_;
  while (texels > max_layers << bits) {
    ++bits;
  }
  texture_.is_changed_.assign(((texels - 1) >> bits) + 1, true);
  texture_.words_.resize(texture_.layer_count() * texture_.words_per_texel() << bits);
}

void TextureWriter::write(std::size_t first_texel, std::span<const std::byte> texels) {
  std::uint32_t* place = &texture_.words_[first_texel * texture_.words_per_texel()];
  if (texels.empty() || std::memcmp(place, texels.data(), texels.size()) == 0) {
    return;
  }
  std::memcpy(place, texels.data(), texels.size());
  const std::size_t count = texels.size() / sizeof(std::uint32_t) / texture_.words_per_texel();
  const std::size_t last_layer = (first_texel + count - 1) >> texture_.layer_bits_;
  for (std::size_t index = first_texel >> texture_.layer_bits_; index <= last_layer; ++index) {
    texture_.is_changed_[index] = true;
  }
}

}  // namespace detail
}  // namespace tactus
