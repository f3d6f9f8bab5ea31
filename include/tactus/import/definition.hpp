#pragma once

#include <string_view>

#include "tactus/playback/library.hpp"

// Definitions as JSON, with the fields of a character file. Their seconds become ticks.
namespace tactus {

/// The pack, with the masks, parameters, graphs, modifiers, locators and hit shapes of a JSON
/// object after its own.
Result<Pack> with_character_json(const Pack& pack, std::string_view json);

/// Library::create(), with the masks, parameters, graphs, modifiers, locators, machines, chains and
/// next clips of a JSON object after those of the definition.
Result<Library> library_with_json(LibraryDefinition definition, std::string_view json);

}  // namespace tactus
