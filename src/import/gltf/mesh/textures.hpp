#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "import/gltf/document.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail::gltf {

/// A set of a primitive's UVs, with the transform of KHR_texture_transform.
struct UvSource {
  std::size_t set = 0;
  source::Vector2 offset{0, 0};
  source::Vector2 scale{1, 1};
  double rotation = 0;

  friend bool operator==(const UvSource&, const UvSource&) = default;
};

/// One use of a texture by a material.
struct TextureUse {
  /// Among the model's.
  std::uint32_t image = 0;
  UvSource uvs;
  Material::Wrap wrap_u = Material::Wrap::repeat;
  Material::Wrap wrap_v = Material::Wrap::repeat;
  bool is_pixelated = false;
};

/// Loads each image when it is first used.
class Textures {
 public:
  Textures(Document& document, std::vector<source::Image>& images)
      : document_(document), images_(images) {}

  /// `reference` is a textureInfo. Nothing, with a warning, if there is no image to draw.
  std::optional<TextureUse> use(const Field& reference, const std::string& place);

 private:
  std::optional<TextureUse> read_texture(std::size_t index);

  /// The first that can be read, of those that a texture offers. It gives why if there is none.
  Result<std::uint32_t> choose_image(const Field& texture);
  Result<std::uint32_t> image(std::size_t index);
  Buffer load(const Field& image);

  Document& document_;
  std::vector<source::Image>& images_;
  std::map<std::size_t, std::optional<TextureUse>> textures_;
  std::map<std::size_t, Result<std::uint32_t>> loaded_;
  std::size_t total_bytes_ = 0;
};

}  // namespace tactus::detail::gltf
