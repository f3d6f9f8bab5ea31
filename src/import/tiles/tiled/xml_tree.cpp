#include "import/tiles/tiled/xml_tree.hpp"

#include <algorithm>
#include <array>

#include "tactus/io/input_error.hpp"

namespace tactus::detail::tiles {
namespace {

constexpr std::size_t max_xml_elements = std::size_t{1} << 20;

/// As deep as a frame in a map's own tileset.
constexpr std::size_t max_xml_depth = 5;

constexpr std::array<std::string_view, 10> kept_elements{
    "map",  "tileset",   "tileoffset", "image",      "data",
    "tile", "animation", "frame",      "properties", "property"};

}  // namespace

const XmlElement& XmlElement::child(std::string_view wanted) const {
  static const XmlElement absent;
  const auto found = std::ranges::find(children, wanted, &XmlElement::name);
  return found != children.end() ? *found : absent;
}

std::string XmlElement::attribute(const std::string& wanted) const {
  const auto found = attributes.find(wanted);
  return found != attributes.end() ? found->second : "";
}

bool XmlTreeBuilder::open(std::string_view name) {
  if (skipped_depth_ > 0 || open_.size() > max_xml_depth ||
      std::ranges::find(kept_elements, name) == kept_elements.end()) {
    ++skipped_depth_;
    return false;
  }
  if (++count_ > max_xml_elements) {
    refuse("its tilesets have more than ", max_xml_elements, " XML elements");
  }
  open_.push_back({.name = std::string(name)});
  return true;
}

void XmlTreeBuilder::add_attribute(std::string_view name, std::string_view value) {
  if (skipped_depth_ == 0) {
    open_.back().attributes.emplace(name, value);
  }
}

void XmlTreeBuilder::add_text(std::string_view text) {
  if (skipped_depth_ == 0 && open_.back().name == "data") {
    open_.back().text += text;
  }
}

void XmlTreeBuilder::close() {
  if (skipped_depth_ > 0) {
    --skipped_depth_;
    return;
  }
  if (open_.size() == 1) {
    refuse("its XML is not valid: it closes an element that is not open");
  }
  XmlElement closed = std::move(open_.back());
  open_.pop_back();
  open_.back().children.push_back(std::move(closed));
}

XmlElement XmlTreeBuilder::take() {
  if (open_.size() > 1 || skipped_depth_ > 0) {
    refuse("its XML is not valid: it ends inside an element");
  }
  return std::move(open_.front());
}

}  // namespace tactus::detail::tiles
