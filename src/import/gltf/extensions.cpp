#include "import/gltf/extensions.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace tactus::detail::gltf {

bool can_read_with(std::string_view extension) {
  constexpr std::array<std::string_view, 7> appearance_prefixes{
      "KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_",
      "KHR_lights_",    "EXT_lights_",  "KHR_xmp"};
  const auto has_prefix = [&](std::string_view prefix) { return extension.starts_with(prefix); };
  return extension == "KHR_mesh_quantization" || extension == pointer_extension ||
         std::ranges::any_of(appearance_prefixes, has_prefix);
}

std::optional<source::Channel> channel_named(std::string_view path) {
  if (path == "translation") {
    return source::Channel::translation;
  }
  if (path == "rotation") {
    return source::Channel::rotation;
  }
  if (path == "scale") {
    return source::Channel::scale;
  }
  if (path == "weights") {
    return source::Channel::morph_weight;
  }
  return std::nullopt;
}

std::optional<NodeTarget> node_target_of(std::string_view pointer) {
  constexpr std::string_view prefix = "/nodes/";
  if (!pointer.starts_with(prefix)) {
    return std::nullopt;
  }
  const char* end = pointer.data() + pointer.size();
  int node = 0;
  const auto [rest, error] = std::from_chars(pointer.data() + prefix.size(), end, node);
  const std::string_view path(rest, end);
  if (error != std::errc() || !path.starts_with('/') || !channel_named(path.substr(1))) {
    return std::nullopt;
  }
  return NodeTarget{node, std::string(path.substr(1))};
}

}  // namespace tactus::detail::gltf
