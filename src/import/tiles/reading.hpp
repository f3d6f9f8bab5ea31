#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "import/json.hpp"
#include "math/text.hpp"
#include "source/refusal.hpp"
#include "tactus/import/tiles.hpp"

namespace tactus::detail::tiles {

struct Rectangle {
  std::uint64_t x = 0;
  std::uint64_t y = 0;
  PictureSize size;
};

/// A picture that frames are cut from, with the companions that it has.
struct Sheet {
  const Picture* color = nullptr;
  const Picture* normal = nullptr;
  const Picture* specular = nullptr;
};

/// Where a cell lies in a larger, clear frame.
struct Padding {
  std::uint32_t left = 0;
  std::uint32_t top = 0;
  PictureSize size;
};

/// One description as it is read: its pictures, and where its tiles and complaints go.
class Reading {
 public:
  Reading(ImportedTiles& into, std::string file, FindPicture find, TileImportOptions options);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const TileImportOptions& options() const { return options_; }
  [[nodiscard]] FrameMixing mixing(bool interpolates) const;

  /// Null if there is none. It throws for a damaged one.
  const Picture* find_picture(const std::string& name);
  const Picture& picture(const std::string& name);
  Sheet sheet(const std::string& name);

  /// Says that a picture is some tile's color, so that its name does not make it a companion.
  void mark_as_color(const std::string& name);
  const Picture* companion(const std::string& name, std::string_view suffix);

  /// A companion of the sheet's shape gives the same cell at its own resolution. Any other is
  /// whole.
  source::TileFrame cut(const Sheet& sheet, const Rectangle& cell, std::uint32_t ms,
                        const std::optional<Padding>& padding = {});

  /// Calls make() with each index. Once it has seen what the first frame takes, it refuses at once
  /// if they would not all fit.
  std::vector<source::TileFrame> frames(std::uint64_t count,
                                        const std::function<source::TileFrame(std::size_t)>& make);

  /// Counts pixels against the limit for a tile set.
  void spend(std::uint64_t pixels);

  /// Counts pixels that are read or written, kept or not, so that bad tiles cannot take for ever.
  void count_work(std::uint64_t pixels);

  /// Adds the tile that make() gives, and returns the name that it got. If make() refuses, that is
  /// an error which names the tile, and the name is empty.
  std::string add(const std::string& name, const std::function<source::Tile()>& make);
  void add_node(source::TileNode node);

  /// It names the tile, if one is being made.
  void warn(const std::string& text);
  void add_error(const std::string& text);

 private:
  void check_room(std::uint64_t pixels) const;
  [[nodiscard]] const source::Tile* find_tile(const std::string& name) const;
  std::string keep(source::Tile tile);

  ImportedTiles& into_;
  std::string file_;
  FindPicture find_;
  TileImportOptions options_;
  std::map<std::string, Result<Picture>> pictures_;
  std::set<std::string> colors_;
  std::set<std::string> node_names_;

  /// Only its own tiles are indexed, since many small files would each index all the others.
  std::size_t earlier_tiles_;
  std::map<std::string, std::size_t> tile_numbers_;

  std::string tile_in_hand_;
  std::uint64_t pixels_ = 0;
  std::uint64_t work_ = 0;
};

/// For formats that do not say: blended if any pixel is partly clear, and otherwise cut out.
TileLook look_of_pixels(const source::Tile& tile);

/// After the last slash of either kind.
std::string file_name_in(std::string_view path);

/// "lava_n.png" for "lava.png" and "_n"
std::string with_suffix(const std::string& name, std::string_view suffix);

/// A whole number from 0 up, which must be there unless `otherwise` is.
std::uint32_t whole(const Json& object, std::string_view key,
                    std::optional<std::uint32_t> otherwise = {});
std::uint32_t whole(const Json& value);

/// Row by row.
Rectangle cell_of(std::uint64_t index, std::uint32_t columns, PictureSize size);

}  // namespace tactus::detail::tiles
