#include <algorithm>
#include <cmath>

#include "import/tiles/tiled/tiled.hpp"

namespace tactus::detail::tiles {
namespace {

std::int64_t number_attribute(const XmlElement& element, const char* name, std::int64_t least,
                              std::optional<std::int64_t> otherwise) {
  if (otherwise && !element.attributes.contains(name)) {
    return *otherwise;
  }
  const std::optional<double> number = number_in(element.attribute(name));
  if (!number || *number < static_cast<double>(least) || *number > INT32_MAX ||
      *number != std::floor(*number)) {
    refuse("the ", name, " of a <", element.name, "> must be a whole number",
           least == 0 ? " from 0 up" : "", ", not ", quote(element.attribute(name)));
  }
  return static_cast<std::int64_t>(*number);
}

std::uint32_t whole_attribute(const XmlElement& element, const char* name,
                              std::optional<std::int64_t> otherwise = {}) {
  return static_cast<std::uint32_t>(number_attribute(element, name, 0, otherwise));
}

std::int64_t signed_attribute(const XmlElement& element, const char* name) {
  return number_attribute(element, name, INT32_MIN, 0);
}

TiledSet::Image image_of_element(const XmlElement& parent) {
  const XmlElement& image = parent.child("image");
  const std::string& data = image.child("data").text;
  return {data.empty() ? image.attribute("source") : "data:;base64," + data,
          whole_attribute(image, "width", 0)};
}

/// Before tiles had animations, games wrote them as properties, and Tiled still plays those.
std::vector<TiledSet::Frame> animation_in_properties(const XmlElement& tile) {
  constexpr std::int64_t ms_per_delay = 10;
  std::map<std::string, const XmlElement*> properties;
  for (const XmlElement& property : tile.child("properties").children) {
    properties[property.attribute("name")] = &property;
  }
  std::vector<TiledSet::Frame> frames;
  while (true) {
    const auto frame = properties.find("animation-frame" + std::to_string(frames.size()));
    const auto delay = properties.find("animation-delay" + std::to_string(frames.size()));
    if (frame == properties.end() || delay == properties.end()) {
      return frames;
    }
    const std::int64_t ms = ms_per_delay * signed_attribute(*delay->second, "value");
    frames.push_back(
        {whole_attribute(*frame->second, "value"), std::min<std::int64_t>(ms, INT32_MAX)});
  }
}

void fill_from_element(TiledSet::Tile& tile, const XmlElement& element) {
  tile.image = image_of_element(element);
  tile.cell = {whole_attribute(element, "x", 0),
               whole_attribute(element, "y", 0),
               {whole_attribute(element, "width", 0), whole_attribute(element, "height", 0)}};
  for (const XmlElement& frame : element.child("animation").children) {
    tile.animation.push_back(
        {whole_attribute(frame, "tileid"), signed_attribute(frame, "duration")});
  }
  if (tile.animation.empty()) {
    tile.animation = animation_in_properties(element);
  }
}

}  // namespace

void read_tiled_xml_set(ReadContext& context, const XmlElement& element) {
  TiledSet set{
      .name = element.attribute("name"),
      .image = image_of_element(element),
      .tile_size = {whole_attribute(element, "tilewidth"), whole_attribute(element, "tileheight")},
      .margin = whole_attribute(element, "margin", 0),
      .spacing = whole_attribute(element, "spacing", 0),
      .clear_color = element.child("image").attribute("trans"),
      .offset_x = signed_attribute(element.child("tileoffset"), "x"),
      .offset_y = signed_attribute(element.child("tileoffset"), "y"),
      .fills_grid = element.attribute("tilerendersize") == "grid"};
  for (const XmlElement& child : element.children) {
    if (child.name == "tile") {
      set.read_tile(
          context, [&] { return whole_attribute(child, "id"); },
          [&](TiledSet::Tile& tile) { fill_from_element(tile, child); });
    }
  }
  add_tiled_set(context, std::move(set));
}

}  // namespace tactus::detail::tiles
