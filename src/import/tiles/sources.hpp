#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "import/tiles/tiled/xml_tree.hpp"
#include "tactus/import/tile_importer.hpp"

namespace tactus::detail::tiles {

using FileBytes = std::vector<std::byte>;

/// What the readers can ask for. Names are paths from the description's folder.
struct Sources {
  FindPicture find_picture;

  /// Nothing if there is no such file. It may throw an InputError. It and the decoders may be
  /// empty.
  std::function<std::optional<FileBytes>(const std::string& name)> find_file;
  TileDecoders decoders;
};

}  // namespace tactus::detail::tiles
