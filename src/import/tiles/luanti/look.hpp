#pragma once

#include "import/json.hpp"
#include "tactus/flipbook/look.hpp"

namespace tactus::detail::tiles {

/// In the order of TileNode::faces.
enum class FaceList : std::uint8_t { tiles, overlay_tiles, special_tiles };

/// How Luanti draws a tile of a node, with the engine's defaults filled in.
TileLook luanti_look(const Json& node, FaceList list, const Json& tile);

}  // namespace tactus::detail::tiles
