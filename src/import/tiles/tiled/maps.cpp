#include "import/tiles/formats.hpp"
#include "import/tiles/tiled/tiled.hpp"
#include "io/encoding.hpp"

// Tiled's files: a tileset, or a map that holds tilesets and names others.
namespace tactus::detail::tiles {
namespace {

/// A map may not name another map, so no file can lead back to itself.
void read_tileset_file(ReadContext& context, std::span<const std::byte> file) {
  if (!context.list().is_new_tileset(context.file())) {
    return;
  }
  if (!is_xml(context.file(), file)) {
    const Json json = Json::parse(to_utf8(file));
    if (format_of(context.file(), json) != Format::tiled) {
      refuse("it is not a Tiled tileset");
    }
    return read_tiled_json_set(context, json);
  }
  const XmlElement document = context.parse_xml(file);
  if (document.child("tileset").name.empty()) {
    refuse("it is not a Tiled tileset");
  }
  read_tiled_xml_set(context, document.child("tileset"));
}

void read_external_tileset(ReadContext& context, std::string source) {
  // The editor has a tileset of its own, which marks the rules of automapping.
  if (source.starts_with(":/") || source.starts_with("qrc:")) {
    return;
  }
  std::optional<FileBytes> file = context.find_file(source);
  if (!file) {
    file = context.find_file(file_name_in(source));
    if (!file) {
      refuse("its tileset ", quote(source), " is missing");
    }
    context.warn("its tileset " + quote(source) + " is missing, so the one beside the map is used");
    source = file_name_in(source);
  }
  context.read_named_file(source, [&] { read_tileset_file(context, *file); });
}

/// A bad tileset spares the others.
void read_set_of_map(ReadContext& context, const std::function<std::string()>& read_source,
                     const std::function<void()>& read_embedded) {
  const Result<void> read = catch_input_error([&] {
    const std::string source = read_source();
    return source.empty() ? read_embedded() : read_external_tileset(context, source);
  });
  if (!read) {
    context.add_error(read.error().message);
  }
}

}  // namespace

void read_tiled_json(ReadContext& context, const Json& json) {
  if (context.list().is_new_tileset(context.file())) {
    read_tiled_json_set(context, json);
  }
}

void read_tiled_json_map(ReadContext& context, const Json& json) {
  for (const Json& set : json["tilesets"].items()) {
    read_set_of_map(
        context, [&] { return set["source"].text(); }, [&] { read_tiled_json_set(context, set); });
  }
}

void read_tiled_xml(ReadContext& context, std::span<const std::byte> file) {
  const XmlElement document = context.parse_xml(file);
  if (const XmlElement& set = document.child("tileset"); !set.name.empty()) {
    if (context.list().is_new_tileset(context.file())) {
      read_tiled_xml_set(context, set);
    }
    return;
  }
  if (document.child("map").name.empty()) {
    refuse("it has no <tileset>");
  }
  for (const XmlElement& set : document.child("map").children) {
    if (set.name == "tileset") {
      read_set_of_map(
          context, [&] { return set.attribute("source"); },
          [&] { read_tiled_xml_set(context, set); });
    }
  }
}

}  // namespace tactus::detail::tiles
