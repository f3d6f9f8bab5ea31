#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "import/tiles/tiled/xml_tree.hpp"
#include "tactus/import/tiles.hpp"

namespace tactus::detail::tiles {

using FileBytes = std::vector<std::byte>;

/// What a host gives the readers. Names are paths from the description's folder. The addon has no
/// libraries for pictures or XML, and uses the engine's.
struct Sources {
  FindPicture find_picture;

  /// Nothing if there is no such file. This and the next two may throw a InputError, or be empty.
  std::function<std::optional<FileBytes>(const std::string& name)> find_file;
  std::function<Picture(std::span<const std::byte> file)> decode_picture;
  std::function<XmlElement(std::span<const std::byte> file)> parse_xml;
};

}  // namespace tactus::detail::tiles
