#include <pugixml.hpp>

#include "import/tiles/tiled/xml_tree.hpp"
#include "io/memory.hpp"
#include "source/input_error.hpp"

namespace tactus::detail::tiles {
namespace {

/// The builder keeps only a few levels, which bounds the recursion.
void copy_xml_children(const pugi::xml_node& parent, XmlTreeBuilder& builder) {
  for (const pugi::xml_node& node : parent.children()) {
    if (node.type() != pugi::node_element) {
      builder.add_text(node.value());
      continue;
    }
    if (XmlElement* element = builder.open(node.name())) {
      for (const pugi::xml_attribute& attribute : node.attributes()) {
        element->attributes.emplace(attribute.name(), attribute.value());
      }
      copy_xml_children(node, builder);
    }
    builder.close();
  }
}

}  // namespace

XmlElement parse_xml(std::span<const std::byte> file) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(file.data(), file.size());
  if (parsed.status == pugi::status_out_of_memory) {
    run_out_of_memory();
  }
  if (parsed.status != pugi::status_ok) {
    refuse("its XML is not valid at byte ", parsed.offset, ": ", parsed.description());
  }
  XmlTreeBuilder builder;
  copy_xml_children(document, builder);
  return builder.take();
}

}  // namespace tactus::detail::tiles
