#pragma once

#include <cstdint>

#include "import/tiles/read_context.hpp"

// One reader for each format. A bad tile is an error in the ReadContext; a bad file throws.
namespace tactus::detail::tiles {

enum class Format : std::uint8_t { none, luanti, mcmeta, bedrock, aseprite, tiled, tiled_map };

/// By what the file holds, and only then by its name.
Format format_of(const std::string& file_name, const Json& json);

bool starts_like_xml(std::span<const std::byte> file);

/// By its name too, so that a damaged file gets the right error.
bool is_xml(const std::string& file_name, std::span<const std::byte> file);

void read_description(ReadContext& context, const Json& json);

/// In JSON or XML. A bad file is an error in the ReadContext.
void add_description(ReadContext& context, std::span<const std::byte> file);

void read_luanti(ReadContext& context, const Json& json);
void read_mcmeta(ReadContext& context, const Json& json);
void read_bedrock_flipbooks(ReadContext& context, const Json& json);
void read_aseprite(ReadContext& context, const Json& json);
void read_tiled_json(ReadContext& context, const Json& json);
void read_tiled_json_map(ReadContext& context, const Json& json);
void read_tiled_xml(ReadContext& context, std::span<const std::byte> file);
void read_strip(ReadContext& context, const std::string& picture);

}  // namespace tactus::detail::tiles
