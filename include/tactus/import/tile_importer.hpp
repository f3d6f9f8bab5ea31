#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tactus/import/tiles.hpp"

namespace tactus {

/// What an XML parser reports, in the file's order. Any call may throw an InputError.
class XmlHandler {
 public:
  /// Returns whether it wants the element's attributes and contents. Close it either way.
  virtual bool open(std::string_view name) = 0;
  virtual void add_attribute(std::string_view name, std::string_view value) = 0;
  virtual void add_text(std::string_view text) = 0;
  virtual void close() = 0;

 protected:
  ~XmlHandler() = default;
};

/// An engine can give its own, and so need not link the libraries that Tactus uses. Both throw an
/// InputError for a damaged file.
struct TileDecoders {
  std::function<Picture(std::span<const std::byte> file)> decode_picture;
  std::function<void(std::span<const std::byte> file, XmlHandler& handler)> parse_xml;
};

/// The ones that import_tiles() uses.
TileDecoders default_tile_decoders();

/// import_tiles() for files that are in memory, added in any order. A file that another names is
/// found by its path from there, or else by its file name in any letter case.
class TileImporter {
 public:
  /// A picture, or a description whose tiles are all imported.
  void add_file(const std::string& name, std::span<const std::byte> bytes);

  /// `pixels` is called only if a tile needs them, and may throw an InputError.
  void add_picture(const std::string& name, std::function<Picture()> pixels);

  /// Makes a picture a tile of the same name.
  void add_strip(const std::string& picture, const StripOptions& options);

  [[nodiscard]] ImportedTiles import(const TileDecoders& decoders,
                                     TileImportOptions options = {}) const;

 private:
  struct File;
  using Files = std::map<std::string, std::shared_ptr<const File>>;

  void add(const std::string& name, const std::shared_ptr<const File>& file);
  [[nodiscard]] const File* find(const std::string& folder, const std::string& name) const;

  Files by_path_;
  Files by_lower_name_;
  Files descriptions_;
  std::vector<std::pair<std::string, StripOptions>> strips_;
};

}  // namespace tactus
