#pragma once

#include "playback/library/library_data.hpp"
#include "tactus/playback/character.hpp"

namespace tactus::detail {

/// The CHAR section of a pack.
Bytes encode_character(CharacterDefinition character);
Result<CharacterDefinition> decode_character(ByteSpan bytes);

/// As Library::create(), but its error does not say which library.
Result<void> check_library(const LibraryDefinition& definition);

/// Finds its joints by their names.
Result<LibraryDefinition::Mask> resolve_mask(const CharacterDefinition::Mask& mask, const Rig& rig);

Result<void> add_mask(const LibraryDefinition::Mask& mask, LibraryData& library);

/// Adds its masks, parameters and graphs. The prefix is that of its pack's clips.
Result<void> add_character(const CharacterDefinition& character, const std::string& prefix,
                           LibraryData& library);

}  // namespace tactus::detail
