#include <cmath>

#include <pugixml.hpp>

#include "import/tiles/formats.hpp"
#include "import/tiles/tiled.hpp"
#include "io/memory.hpp"

namespace tactus::detail::tiles {
namespace {

std::uint32_t whole_attribute(const pugi::xml_node& element, const char* name,
                              std::optional<std::uint32_t> otherwise = {}) {
  const pugi::xml_attribute attribute = element.attribute(name);
  if (attribute.empty() && otherwise) {
    return *otherwise;
  }
  const double number = number_in(attribute.value()).value_or(-1);
  if (number < 0 || number > INT32_MAX || number != std::floor(number)) {
    refuse("the ", name, " of a <", element.name(), "> must be a whole number from 0 up, not ",
           quote(attribute.value()));
  }
  return static_cast<std::uint32_t>(number);
}

void fill_from_element(TiledSet::Tile& tile, const pugi::xml_node& element) {
  tile.picture = element.child("image").attribute("source").value();
  tile.cell = {whole_attribute(element, "x", 0),
               whole_attribute(element, "y", 0),
               {whole_attribute(element, "width", 0), whole_attribute(element, "height", 0)}};
  for (const pugi::xml_node& frame : element.child("animation").children("frame")) {
    tile.animation.push_back(
        {whole_attribute(frame, "tileid"), whole_attribute(frame, "duration")});
  }
}

void read_set_element(Reading& reading, const pugi::xml_node& root) {
  TiledSet set{
      .picture = root.child("image").attribute("source").value(),
      .tile_size = {whole_attribute(root, "tilewidth"), whole_attribute(root, "tileheight")},
      .margin = whole_attribute(root, "margin", 0),
      .spacing = whole_attribute(root, "spacing", 0),
      .clear_color = root.child("image").attribute("trans").value()};
  for (const pugi::xml_node& element : root.children("tile")) {
    TiledSet::Tile& tile = set.tiles[whole_attribute(element, "id")];
    if (const Result<void> read = catch_refusal([&] { fill_from_element(tile, element); }); !read) {
      tile.fault = read.error().message;
    }
  }
  add_tiled_set(reading, set);
}

}  // namespace

void read_tiled_xml(Reading& reading, std::span<const std::byte> file) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(file.data(), file.size());
  if (parsed.status == pugi::status_out_of_memory) {
    run_out_of_memory();
  }
  if (parsed.status != pugi::status_ok) {
    refuse("its XML is not valid at byte ", parsed.offset, ": ", parsed.description());
  }
  if (const pugi::xml_node root = document.child("tileset"); !root.empty()) {
    read_set_element(reading, root);
    return;
  }
  if (document.child("map").child("tileset").empty()) {
    refuse("it has no <tileset>");
  }
  for (const pugi::xml_node& set : document.child("map").children("tileset")) {
    add_set_of_map(reading, set.attribute("source").value(),
                   [&] { read_set_element(reading, set); });
  }
}

}  // namespace tactus::detail::tiles
