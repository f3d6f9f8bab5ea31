#pragma once

#include "import/character/definition_fields.hpp"
#include "import/json.hpp"

namespace tactus::detail {

// These throw an InputError with the path of what is wrong, such as "graph.nodes[2].fade_in".
CharacterFile read_character_file(const Json& json, int tick_rate);
CharacterDefinition read_character(const Json& json, int tick_rate);
JsonLibrary read_library(const Json& json, int tick_rate);

/// In JSON, a graph that names no root has its last node.
void choose_root(Graph& graph);

}  // namespace tactus::detail
