#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace tactus::detail::gltf {

/// Views into a .gltf or .glb file.
struct Container {
  std::string_view json;
  std::optional<std::span<const std::byte>> binary;
};

/// Also refuses JSON that is too deep or too large to parse safely.
Container open_container(std::span<const std::byte> file);

}  // namespace tactus::detail::gltf
