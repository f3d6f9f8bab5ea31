#pragma once

#include "import/character/file_fields.hpp"
#include "import/json.hpp"

namespace tactus::detail {

/// It throws an InputError with the path of what is wrong, such as "graph.nodes[2].fade_in".
CharacterFile read_character_file(const Json& json, int tick_rate);

}  // namespace tactus::detail
