#include "tactus/crowd/crowd_texture.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tactus {

CrowdTexture::CrowdTexture(Format format, std::size_t texels, std::size_t least_rows)
    : format_(format), layer_bits_(width_bits + std::countr_zero(least_rows)) {
  resize(std::max<std::size_t>(texels, 1));
}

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

void CrowdTexture::forget_changes() {
  is_changed_.assign(layer_count(), false);
}

void CrowdTexture::reserve(std::size_t texels) {
  const std::size_t capacity = layer_count() << layer_bits_;
  if (texels > capacity) {
    resize(std::clamp(capacity + capacity / 2, texels, most_texels));
  }
}

void CrowdTexture::resize(std::size_t texels) {
  while (texels > most_layers << layer_bits_) {
    ++layer_bits_;
  }
  is_changed_.assign(((texels - 1) >> layer_bits_) + 1, true);
  words_.resize(layer_count() * words_per_texel() << layer_bits_);
}

void CrowdTexture::write(std::size_t first_texel, std::span<const std::byte> texels) {
  std::uint32_t* place = &words_[first_texel * words_per_texel()];
  if (texels.empty() || std::memcmp(place, texels.data(), texels.size()) == 0) {
    return;
  }
  std::memcpy(place, texels.data(), texels.size());
  const std::size_t count = texels.size() / sizeof(std::uint32_t) / words_per_texel();
  const std::size_t last_layer = (first_texel + count - 1) >> layer_bits_;
  for (std::size_t index = first_texel >> layer_bits_; index <= last_layer; ++index) {
    is_changed_[index] = true;
  }
}

}  // namespace tactus
