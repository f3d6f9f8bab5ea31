#include <pugixml.hpp>

#include "io/memory.hpp"
#include "tactus/import/tile_importer.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus {
namespace {

/// The handler keeps only a few levels, which bounds the recursion.
void copy_xml_children(const pugi::xml_node& parent, XmlHandler& handler) {
  for (const pugi::xml_node& node : parent.children()) {
    if (node.type() != pugi::node_element) {
      handler.add_text(node.value());
      continue;
    }
    if (handler.open(node.name())) {
      for (const pugi::xml_attribute& attribute : node.attributes()) {
        handler.add_attribute(attribute.name(), attribute.value());
      }
      copy_xml_children(node, handler);
    }
    handler.close();
  }
}

void parse_xml(std::span<const std::byte> file, XmlHandler& handler) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(file.data(), file.size());
  if (parsed.status == pugi::status_out_of_memory) {
    detail::run_out_of_memory();
  }
  if (parsed.status != pugi::status_ok) {
    refuse("its XML is not valid at byte ", parsed.offset, ": ", parsed.description());
  }
  copy_xml_children(document, handler);
}

}  // namespace

TileDecoders default_tile_decoders() {
  return {[](std::span<const std::byte> file) { return or_refuse(decode_picture(file)); },
          parse_xml};
}

}  // namespace tactus
