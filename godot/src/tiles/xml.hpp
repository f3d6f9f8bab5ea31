#pragma once

#include "tactus/import/tile_importer.hpp"

namespace tactus::godot {

/// It throws an InputError.
void parse_xml_with_engine(std::span<const std::byte> file, XmlHandler& handler);

}  // namespace tactus::godot
