#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::detail::tiles {

struct XmlElement {
  std::string name;
  std::map<std::string, std::string> attributes;
  std::string text;
  std::vector<XmlElement> children;

  /// The first of that name, or an element with no name.
  [[nodiscard]] const XmlElement& child(std::string_view wanted) const;

  /// Empty if there is none.
  [[nodiscard]] std::string attribute(const std::string& wanted) const;
};

/// Takes any XML parser's events, and keeps the elements that describe Tiled's tilesets.
class XmlTreeBuilder {
 public:
  /// Returns the element, for its attributes, or null if it is not kept.
  XmlElement* open(std::string_view name);
  void add_text(std::string_view text);
  void close();

  /// The document, whose child is the root. It throws a InputError if an element is still open.
  XmlElement take();

 private:
  std::vector<XmlElement> open_{1};
  std::size_t skipped_depth_ = 0;
  std::size_t count_ = 0;
};

/// With pugixml, which the addon does not have. It throws a InputError.
XmlElement parse_xml(std::span<const std::byte> file);

}  // namespace tactus::detail::tiles
