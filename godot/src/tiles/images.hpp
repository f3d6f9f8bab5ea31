#pragma once

#include "bind/engine.hpp"
#include "tactus/flipbook/layer_table.hpp"

namespace tactus::godot {

/// With mipmaps, made from this picture alone so that no frame bleeds into another.
gd::Image image_with_mipmaps(const Picture& picture);

/// The same, except that clear pixels take their neighbours' color wherever they will be averaged
/// with them. Otherwise cut-out edges darken.
gd::Image color_image(const Picture& picture, bool is_filtered);

gd::Image table_image(const LayerTable& table);

/// From any format. It throws if the image is empty.
Picture picture_of(const gd::Image& image);

/// PNG, JPEG, TGA, BMP or WebP, by the engine's own decoders. It throws if that fails.
Picture decode_with_engine(std::span<const std::byte> file);

}  // namespace tactus::godot
