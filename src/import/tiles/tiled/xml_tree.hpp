#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/import/tile_importer.hpp"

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
class XmlTreeBuilder final : public XmlHandler {
 public:
  bool open(std::string_view name) override;
  void add_attribute(std::string_view name, std::string_view value) override;
  void add_text(std::string_view text) override;
  void close() override;

  /// The document, whose child is the root. It throws an InputError if an element is still open.
  XmlElement take();

 private:
  std::vector<XmlElement> open_{1};
  std::size_t skipped_depth_ = 0;
  std::size_t count_ = 0;
};

}  // namespace tactus::detail::tiles
