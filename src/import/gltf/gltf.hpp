#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include "tactus/import/import.hpp"

namespace tactus::detail::gltf {

/// Reads a .gltf or .glb file whose buffers, if it has separate ones, are found from `folder`.
/// Throws InputError. The model still needs source::validate.
Imported read(std::span<const std::byte> file, const std::filesystem::path& folder);

}  // namespace tactus::detail::gltf
