#include "tiles/xml.hpp"

#include "bind/engine.hpp"
#include "errors.hpp"
#include "tactus/io/file.hpp"

namespace tactus::godot {
namespace {

void open_xml_element(const gd::XMLParser& parser, XmlHandler& handler) {
  if (handler.open(parser.get_node_name().text())) {
    for (std::int64_t index = 0; index < parser.get_attribute_count(); ++index) {
      handler.add_attribute(parser.get_attribute_name(index).text(),
                            parser.get_attribute_value(index).text());
    }
  }
  if (parser.is_empty()) {
    handler.close();
  }
}

}  // namespace

void parse_xml_with_engine(std::span<const std::byte> file, XmlHandler& handler) {
  using Node = gd::XMLParser::NodeType;
  const std::string text = or_refuse(decode_text(file));
  const auto parser = gd::construct<gd::XMLParser>();
  if (parser.open_buffer(gd::PackedByteArray(std::as_bytes(std::span(text)))) != 0) {
    refuse("its XML is not valid");
  }
  // The parser repeats its last node for any blanks at the end, so this stops with the root.
  int depth = 0;
  bool has_root = false;
  while (!(has_root && depth == 0) && parser.read() == 0) {
    const Node type = parser.get_node_type();
    if (type == Node::element) {
      open_xml_element(parser, handler);
      has_root = true;
      depth += parser.is_empty() ? 0 : 1;
    } else if (type == Node::element_end) {
      handler.close();
      --depth;
    } else if (type == Node::text) {
      handler.add_text(parser.get_node_data().text());
    }
  }
}

}  // namespace tactus::godot
