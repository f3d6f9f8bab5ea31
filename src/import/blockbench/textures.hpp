#pragma once

#include <map>

#include "import/blockbench/materials.hpp"

namespace tactus::detail::bedrock {

/// Finds the texture of each face. Only those that are used join the geometry, or are warned of.
class ProjectTextures {
 public:
  ProjectTextures(const Json& file, const ProjectFormat& format, Project& project,
                  Warnings& warnings);

  /// Takes a texture's place or id, or null, and gives an index into the geometry's textures.
  std::size_t use(const Json& reference, bool is_unlit = false);

  [[nodiscard]] source::Vector2 uv_size_of(std::size_t texture) const {
    return geometry_.textures[texture].uv_size;
  }

  /// Gives the geometry's textures their materials, once all the faces have been read.
  void make_materials();

 private:
  /// Stands for the texture of a face that has none.
  static constexpr std::size_t no_texture = SIZE_MAX;

  void find_groups(const Json& file);
  [[nodiscard]] std::size_t place_of(const Json& reference) const;
  [[nodiscard]] const MaterialGroup* group_of(const Json& texture) const;
  [[nodiscard]] std::vector<Json> layers() const;
  Material material_of(std::size_t place, const source::Vector2& uv_size);
  void warn_of_frames(const Json& texture, const source::Image& image,
                      const source::Vector2& uv_size);

  const ProjectFormat& format_;
  BedrockGeometry& geometry_;
  Warnings& warnings_;
  MaterialMaker maker_;
  std::vector<Json> textures_;
  source::Vector2 resolution_{16, 16};
  std::size_t default_ = no_texture;

  /// Of each texture in the file, by its id and by that place spelled out.
  std::map<std::string, std::size_t> places_;
  std::map<std::string, MaterialGroup> groups_;

  /// The geometry's textures, by place in the file and by whether they are unlit.
  std::map<std::pair<std::size_t, bool>, std::size_t> used_;
};

}  // namespace tactus::detail::bedrock
