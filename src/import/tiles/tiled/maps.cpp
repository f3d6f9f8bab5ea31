#include "import/tiles/formats.hpp"
#include "import/tiles/tiled/tiled.hpp"
#include "io/encoding.hpp"

// Tiled's files: a tileset, or a map that holds tilesets and names others.
namespace tactus::detail::tiles {
namespace {

/// A map may not name another map, so no file can lead back to itself.
void read_tileset_file(Reading& reading, std::span<const std::byte> file) {
  if (!reading.list().is_new_tileset(reading.file())) {
    return;
  }
  if (!is_xml(reading.file(), file)) {
    const Json json = Json::parse(to_utf8(file));
    if (format_of(reading.file(), json) != Format::tiled) {
      refuse("it is not a Tiled tileset");
    }
    return read_tiled_json_set(reading, json);
  }
  const XmlElement document = reading.parse_xml(file);
  if (document.child("tileset").name.empty()) {
    refuse("it is not a Tiled tileset");
  }
  read_tiled_xml_set(reading, document.child("tileset"));
}

void read_external_tileset(Reading& reading, std::string source) {
  // The editor has a tileset of its own, which marks the rules of automapping.
  if (source.starts_with(":/") || source.starts_with("qrc:")) {
    return;
  }
  std::optional<FileBytes> file = reading.find_file(source);
  if (!file) {
    file = reading.find_file(file_name_in(source));
    if (!file) {
      refuse("its tileset ", quote(source), " is missing");
    }
    reading.warn("its tileset " + quote(source) + " is missing, so the one beside the map is used");
    source = file_name_in(source);
  }
  reading.read_named_file(source, [&] { read_tileset_file(reading, *file); });
}

/// A bad tileset spares the others.
void read_set_of_map(Reading& reading, const std::function<std::string()>& read_source,
                     const std::function<void()>& read_embedded) {
  const Result<void> read = catch_input_error([&] {
    const std::string source = read_source();
    return source.empty() ? read_embedded() : read_external_tileset(reading, source);
  });
  if (!read) {
    reading.add_error(read.error().message);
  }
}

}  // namespace

void read_tiled_json(Reading& reading, const Json& json) {
  if (reading.list().is_new_tileset(reading.file())) {
    read_tiled_json_set(reading, json);
  }
}

void read_tiled_json_map(Reading& reading, const Json& json) {
  for (const Json& set : json["tilesets"].items()) {
    read_set_of_map(
        reading, [&] { return set["source"].text(); }, [&] { read_tiled_json_set(reading, set); });
  }
}

void read_tiled_xml(Reading& reading, std::span<const std::byte> file) {
  const XmlElement document = reading.parse_xml(file);
  if (const XmlElement& set = document.child("tileset"); !set.name.empty()) {
    if (reading.list().is_new_tileset(reading.file())) {
      read_tiled_xml_set(reading, set);
    }
    return;
  }
  if (document.child("map").name.empty()) {
    refuse("it has no <tileset>");
  }
  for (const XmlElement& set : document.child("map").children) {
    if (set.name == "tileset") {
      read_set_of_map(
          reading, [&] { return set.attribute("source"); },
          [&] { read_tiled_xml_set(reading, set); });
    }
  }
}

}  // namespace tactus::detail::tiles
