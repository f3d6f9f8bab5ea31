#include "import/blockbench/textures.hpp"

#include <algorithm>

#include "import/bedrock/geometry/pictures.hpp"

namespace tactus::detail::bedrock {
namespace {

source::Vector2 read_uv_size(const Json& width, const Json& height, const source::Vector2& usual) {
  return {read_texture_side(width, usual[0]), read_texture_side(height, usual[1])};
}

bool is_color_texture(const Json& texture) {
  const std::string channel = id_of(texture["pbr_channel"]);
  return channel.empty() || channel == "color";
}

}  // namespace

ProjectTextures::ProjectTextures(const Json& file, const ProjectFormat& format, Project& project,
                                 Warnings& warnings)
    : format_(format),
      geometry_(project.geometry),
      warnings_(warnings),
      maker_(format, project, warnings),
      textures_(file["textures"].items()) {
  warnings.attempt("resolution", [&] {
    const Json given = file["resolution"];
    resolution_ = read_uv_size(given["width"], given["height"], resolution_);
  });
  for (std::size_t place = 0; place < textures_.size(); ++place) {
    places_.emplace(std::to_string(place), place);
    if (const std::string id = id_of(textures_[place]["uuid"]); !id.empty()) {
      places_.emplace(id, place);
    }
    if (place == 0 || id_of(textures_[place]["use_as_default"]) == "true") {
      default_ = place;
    }
  }
  find_groups(file);
}

void ProjectTextures::find_groups(const Json& file) {
  for (const Json& group : file["texture_groups"].items()) {
    if (id_of(group["is_material"]) == "true") {
      groups_[id_of(group["uuid"])].config = group["material_config"];
    }
  }
  for (std::size_t place = textures_.size(); place-- > 0;) {
    const Json& texture = textures_[place];
    const auto found = groups_.find(id_of(texture["group"]));
    if (found == groups_.end()) {
      continue;
    }
    MaterialGroup& group = found->second;
    const std::string channel = id_of(texture["pbr_channel"]);
    if (is_color_texture(texture)) {
      group.color = texture;
    } else if (channel == "normal") {
      group.normal = texture;
    } else if (channel == "height") {
      group.height = texture;
    } else {
      group.mer = texture;
    }
  }
}

const MaterialGroup* ProjectTextures::group_of(const Json& texture) const {
  const auto found = groups_.find(id_of(texture["group"]));
  return found != groups_.end() ? &found->second : nullptr;
}

std::size_t ProjectTextures::place_of(const Json& reference) const {
  using enum ProjectFormat::Texturing;
  std::size_t place = format_.texturing == by_face ? no_texture : default_;
  if (const auto found = places_.find(id_of(reference));
      found != places_.end() && format_.texturing != single) {
    place = found->second;
  }
  // Any texture of a material stands for the whole.
  if (const MaterialGroup* group = place != no_texture ? group_of(textures_[place]) : nullptr) {
    const auto color = places_.find(id_of(group->color["uuid"]));
    return color != places_.end() ? color->second : place;
  }
  return place;
}

std::size_t ProjectTextures::use(const Json& reference, bool is_unlit) {
  const std::size_t place = place_of(reference);
  const auto [found, is_new] = used_.emplace(std::pair(place, is_unlit), geometry_.textures.size());
  if (!is_new) {
    return found->second;
  }
  source::Vector2 size = resolution_;
  if (place != no_texture && format_.has_uv_size_by_texture) {
    const Json& texture = textures_[place];
    warnings_.attempt(label_of_part("texture", texture, place), [&] {
      size = read_uv_size(texture["uv_width"], texture["uv_height"], resolution_);
    });
  }
  geometry_.textures.push_back({.uv_size = size, .may_have_frames = format_.has_animated_textures});
  return found->second;
}

/// One layered texture makes the editor show the last few that are visible, all at once.
std::vector<Json> ProjectTextures::layers() const {
  constexpr std::size_t most_layers = 3;
  const auto is_layered = [](const Json& texture) {
    return id_of(texture["render_mode"]) == "layered";
  };
  std::vector<Json> shown;
  if (format_.texturing == ProjectFormat::Texturing::by_face || textures_.size() < 2 ||
      std::ranges::none_of(textures_, is_layered)) {
    return shown;
  }
  for (std::size_t place = textures_.size(); place-- > 0 && shown.size() < most_layers;) {
    if (id_of(textures_[place]["visible"]) != "false") {
      shown.insert(shown.begin(), textures_[place]);
    }
  }
  return shown;
}

void ProjectTextures::make_materials() {
  std::optional<Material> layered;
  if (const std::vector<Json> shown = layers(); !shown.empty() && !used_.empty()) {
    warnings_.attempt("the layering of its textures", [&] { layered = maker_.of_layers(shown); });
  }
  std::map<std::size_t, Material> made;
  for (const auto& [key, index] : used_) {
    const auto [place, is_unlit] = key;
    GeometryTexture& texture = geometry_.textures[index];
    if (!made.contains(place)) {
      made[place] = layered ? *layered : material_of(place, texture.uv_size);
    }
    texture.material = made[place];
    texture.material->is_unlit |= is_unlit;
    texture.image = texture.material->color_image;
  }
}

Material ProjectTextures::material_of(std::size_t place, const source::Vector2& uv_size) {
  Material material = maker_.plain(Json());
  material.alpha = Material::Alpha::opaque;
  if (place == no_texture) {
    return material;
  }
  const Json& texture = textures_[place];
  warnings_.attempt(label_of_part("texture", texture, place), [&] {
    material = maker_.of_texture(texture, group_of(texture));
    warn_of_frames(texture, geometry_.images[*material.color_image], uv_size);
  });
  return material;
}

void ProjectTextures::warn_of_frames(const Json& texture, const source::Image& image,
                                     const source::Vector2& uv_size) {
  const auto saved = [&](const char* side) {
    return static_cast<std::uint32_t>(
        std::clamp<double>(number_in(id_of(texture[side])).value_or(0), 0, INT32_MAX));
  };
  const PictureSize size =
      size_of_texture(image.bytes).value_or(PictureSize{saved("width"), saved("height")});
  if (format_.has_animated_textures && size.area() != 0 && whole_frames_in(size, uv_size) > 1) {
    warnings_.add("it has ", whole_frames_in(size, uv_size),
                  " frames, and only the first is shown");
  }
}

}  // namespace tactus::detail::bedrock
