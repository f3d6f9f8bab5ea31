#pragma once

#include <filesystem>
#include <string>

#include "tactus/import/import.hpp"
#include "tactus/playback/character.hpp"

// A character file, such as hero.character.json, names a model and says how to play it.
namespace tactus {

/// Bake the model, and then give the pack its character with with_character().
struct ImportedCharacter {
  Imported imported;
  CharacterDefinition character;
};

/// Reads the file and the models that it names. Its seconds become ticks.
Result<ImportedCharacter> import_character(const std::filesystem::path& file, int tick_rate,
                                           const ImportOptions& options = {});

/// Whether the name ends in .character.json, in any letter case.
bool has_character_suffix(const std::filesystem::path& file);

/// The JSON Schema of such a file.
std::string character_schema();

}  // namespace tactus
