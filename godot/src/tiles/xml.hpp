#pragma once

#include "import/tiles/tiled/xml_tree.hpp"

namespace tactus::godot {

/// It throws a InputError.
detail::tiles::XmlElement parse_xml_with_engine(std::span<const std::byte> file);

}  // namespace tactus::godot
