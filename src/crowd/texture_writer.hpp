#pragma once

#include "tactus/crowd/crowd_texture.hpp"

namespace tactus::detail {

/// The only way to change a CrowdTexture.
class TextureWriter {
 public:
  /// What OpenGL ES 3 promises.
  static constexpr std::size_t max_layers = 256;
  static constexpr std::size_t max_rows = 2048;
  static constexpr std::size_t max_texels = CrowdTexture::width * max_rows * max_layers;

  /// All zeros. A layer has at least `least_rows`, a power of two.
  static CrowdTexture make(CrowdTexture::Format format, std::size_t texels, std::size_t least_rows);

  /// An empty one, for what changes as the crowd plays.
  static CrowdTexture make_changing(CrowdTexture::Format format) { return make(format, 1, 4); }

  explicit TextureWriter(CrowdTexture& texture) : texture_(texture) {}

  /// Grows to hold that many texels, which must not be above max_texels.
  void reserve(std::size_t texels);

  /// The texels must exist. Writing what is already there is no change.
  void write(std::size_t first_texel, std::span<const std::byte> texels);
  void forget_changes();

 private:
  void resize(std::size_t texels);

  CrowdTexture& texture_;
};

}  // namespace tactus::detail
