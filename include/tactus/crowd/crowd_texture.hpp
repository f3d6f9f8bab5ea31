#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tactus {

/// A row of texels, wrapped over the rows and layers of a texture array. Layers are small, since
/// many engines can only upload whole ones. docs/crowd-layout.md says what the texels mean.
class CrowdTexture {
 public:
  enum class Format : std::uint8_t { rgba8, r32f, rgba32f };

  static constexpr int width_bits = 8;
  static constexpr std::size_t width = std::size_t{1} << width_bits;

  /// What OpenGL ES 3 promises.
  static constexpr std::size_t most_layers = 256;
  static constexpr std::size_t most_rows = 2048;
  static constexpr std::size_t most_texels = width * most_rows * most_layers;

  /// All zeros. A layer has at least `least_rows`, a power of two.
  explicit CrowdTexture(Format format = Format::rgba8, std::size_t texels = 1,
                        std::size_t least_rows = 1);

  [[nodiscard]] Format format() const { return format_; }
  [[nodiscard]] std::size_t words_per_texel() const { return format_ == Format::rgba32f ? 4 : 1; }

  /// A texel's layer is its index shifted right by this.
  [[nodiscard]] int layer_bits() const { return layer_bits_; }
  [[nodiscard]] std::size_t rows() const { return std::size_t{1} << (layer_bits_ - width_bits); }
  [[nodiscard]] std::size_t layer_count() const { return is_changed_.size(); }
  [[nodiscard]] std::span<const std::byte> layer(std::size_t index) const;

  /// Every layer, one after another.
  [[nodiscard]] std::span<const std::uint32_t> words() const { return words_; }

  /// Since forget_changes(). If the texture has grown, that is all of them.
  [[nodiscard]] std::vector<std::size_t> changed_layers() const;
  void forget_changes();

  /// Grows to hold that many texels, which must not be above most_texels.
  void reserve(std::size_t texels);

  /// The texels must exist. Writing what is already there is no change.
  void write(std::size_t first_texel, std::span<const std::byte> texels);

 private:
  void resize(std::size_t texels);

  Format format_;
  int layer_bits_;
  std::vector<std::uint32_t> words_;
  std::vector<bool> is_changed_;
};

}  // namespace tactus
