#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tactus/source/model.hpp"

namespace tactus::detail::gltf {

inline constexpr std::string_view pointer_extension = "KHR_animation_pointer";

/// Whether we honour the extension, or it cannot change a joint, a clip or a vertex position.
bool can_read_with(std::string_view extension);

/// Nothing unless the path is one of the four that need no extension.
std::optional<source::Channel> channel_named(std::string_view path);

struct NodeTarget {
  int node = 0;
  std::string path;
};

/// The ordinary channel target that an animation pointer stands for, if it is one.
std::optional<NodeTarget> node_target_of(std::string_view pointer);

}  // namespace tactus::detail::gltf
