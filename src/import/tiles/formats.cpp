#include "import/tiles/formats.hpp"

#include <algorithm>

#include "io/encoding.hpp"

namespace tactus {
namespace detail::tiles {
namespace {

bool lists_flipbooks(const Json& json) {
  return json.type() == Json::Type::array &&
         std::ranges::any_of(json.items(), [](const Json& item) {
           return static_cast<bool>(item["flipbook_texture"]);
         });
}

bool is_aseprite_sheet(const Json& json) {
  const Json frames = json["frames"];
  const auto list = frames.type() == Json::Type::object ? frames.members() : frames.items();
  return !list.empty() && list.front()["frame"] && list.front()["duration"];
}

}  // namespace

Format format_of(const std::string& file_name, const Json& json) {
  const std::string name = lower_case(file_name_in(file_name));
  if (name.ends_with(".mcmeta")) {
    return json["animation"] ? Format::mcmeta : Format::none;
  }
  if (json["nodes"].type() == Json::Type::object && !json["asset"]) {
    return Format::luanti;
  }
  if (lists_flipbooks(json) || name == "flipbook_textures.json") {
    return Format::bedrock;
  }
  if (json["tilewidth"] || name.ends_with(".tsj")) {
    return json["layers"] || json["tilesets"] ? Format::tiled_map : Format::tiled;
  }
  const bool has_sheet_meta = json["frames"] && json["meta"]["frameTags"];
  return is_aseprite_sheet(json) || has_sheet_meta ? Format::aseprite : Format::none;
}

bool starts_like_xml(std::span<const std::byte> file) {
  // Byte-order marks and the zeros of UTF-16 are passed over, with the blanks.
  const auto first = std::ranges::find_if(file, [](std::byte byte) {
    return std::to_integer<int>(byte) > ' ' && std::to_integer<int>(byte) < 128;
  });
  return first != file.end() && *first == std::byte{'<'};
}

bool is_xml(const std::string& file_name, std::span<const std::byte> file) {
  const std::string name = lower_case(file_name);
  return name.ends_with(".tsx") || name.ends_with(".tmx") || starts_like_xml(file);
}

void read_description(ReadContext& context, const Json& json) {
  switch (format_of(context.file(), json)) {
    case Format::luanti:
      return read_luanti(context, json);
    case Format::mcmeta:
      return read_mcmeta(context, json);
    case Format::bedrock:
      return read_bedrock_flipbooks(context, json);
    case Format::aseprite:
      return read_aseprite(context, json);
    case Format::tiled:
      return read_tiled_json(context, json);
    case Format::tiled_map:
      return read_tiled_json_map(context, json);
    case Format::none:
      refuse(
          "it is not a nodes.json, a .mcmeta with an animation, a flipbook_textures.json, an "
          "Aseprite sheet or a Tiled tileset");
  }
}

void add_description(ReadContext& context, std::span<const std::byte> file) {
  const Result<void> read = catch_input_error([&] {
    return is_xml(context.file(), file) ? read_tiled_xml(context, file)
                                        : read_description(context, Json::parse(to_utf8(file)));
  });
  if (!read) {
    context.add_error(read.error().message);
  }
}

}  // namespace detail::tiles

void add_described_tiles(ImportedTiles& into, const std::string& file_name,
                         std::span<const std::byte> file, const FindPicture& find,
                         const TileImportOptions& options) {
  detail::tiles::TileList list(into);
  detail::tiles::ReadContext context(list, file_name, {find}, options);
  detail::tiles::add_description(context, file);
}

void add_strip(ImportedTiles& into, const std::string& picture, const FindPicture& find,
               const TileImportOptions& options) {
  detail::tiles::TileList list(into);
  detail::tiles::ReadContext context(list, picture, {find}, options);
  detail::tiles::read_strip(context, picture);
}

}  // namespace tactus
