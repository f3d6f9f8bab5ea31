#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tactus {
namespace detail {
class TextureWriter;
}

/// A row of texels, wrapped over the rows and layers of a texture array. Layers are small, since
/// many engines can only upload whole ones. docs/crowd-layout.md says what the texels mean.
class CrowdTexture {
 public:
  enum class Format : std::uint8_t { rgba8, r32f, rgba32f };

  static constexpr std::size_t width = 256;

  [[nodiscard]] Format format() const { return format_; }

  /// A texel's layer is its index shifted right by this.
  [[nodiscard]] int layer_bits() const { return layer_bits_; }
  [[nodiscard]] std::size_t rows() const { return (std::size_t{1} << layer_bits_) / width; }
  [[nodiscard]] std::size_t layer_count() const { return is_changed_.size(); }
  [[nodiscard]] std::span<const std::byte> layer(std::size_t index) const;

  /// Every layer, one after another.
  [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }

  /// Since Crowd::forget_changes(). If the texture has grown, that is all of them.
  [[nodiscard]] std::vector<std::size_t> changed_layers() const;

 private:
  friend class detail::TextureWriter;

  [[nodiscard]] std::size_t words_per_texel() const { return format_ == Format::rgba32f ? 4 : 1; }

  Format format_ = Format::rgba8;
  int layer_bits_ = 0;
  std::vector<std::uint32_t> words_;
  std::vector<bool> is_changed_;
};

}  // namespace tactus
