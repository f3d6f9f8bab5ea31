#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "import/json.hpp"
#include "import/tiles/file_names.hpp"
#include "import/tiles/sources.hpp"
#include "import/tiles/tile_list.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::tiles {

/// A picture that frames are cut from, with the companions that it has.
struct Sheet {
  const Picture* color = nullptr;
  const Picture* normal = nullptr;
  const Picture* specular = nullptr;
};

/// One description as it is read: its pictures, and where its tiles and messages go.
class ReadContext {
 public:
  ReadContext(TileList& list, std::string file, Sources sources, TileImportOptions options);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] TileList& list() { return list_; }
  [[nodiscard]] const TileImportOptions& options() const { return options_; }
  [[nodiscard]] FrameMixing mixing(bool interpolates) const;

  /// Nothing if there is none.
  std::optional<FileBytes> find_file(const std::string& name);
  [[nodiscard]] XmlElement parse_xml(std::span<const std::byte> file) const;

  /// While `read` runs, paths start at that file's folder, and messages name it. What it throws
  /// is an error.
  void read_named_file(const std::string& name, const std::function<void()>& read);

  /// Even a damaged one.
  bool has_picture(const std::string& name);

  /// Null if there is none. It throws for a damaged one.
  const Picture* find_picture(const std::string& name);
  const Picture& picture(const std::string& name);
  Sheet sheet(const std::string& name);

  /// Gives a name to a picture that the description itself holds.
  void embed_picture(const std::string& name, std::string base64);

  /// Says that a picture is some tile's color, so that its name does not make it a companion.
  void mark_as_color(const std::string& name);
  const Picture* companion(const std::string& name, std::string_view suffix);

  /// Calls make() with each index. Once it has seen what the first frame takes, it refuses at once
  /// if they would not all fit.
  std::vector<source::TileFrame> frames(std::uint64_t count,
                                        const std::function<source::TileFrame(std::size_t)>& make);

  /// Counts a picture against the limit for a tile set.
  void spend(PictureSize size);

  /// For a frame that is not kept after all.
  void refund(const source::TileFrame& frame);

  /// Counts pixels that are read or written, kept or not, so that bad tiles cannot take for ever.
  void count_work(std::uint64_t pixels);

  /// Adds the tile that make() gives, and returns the name that it got. If make() refuses, that is
  /// an error which names the tile, and the name is empty.
  std::string add(const std::string& name, const std::function<source::Tile()>& make);

  /// For a part that a tile can do without. An InputError is a warning, and false is returned.
  bool attempt(const std::string& part, const std::function<void()>& read);

  /// It names the tile, if one is being made.
  void warn(const std::string& text);
  void add_error(const std::string& text);

 private:
  [[nodiscard]] std::string source_name(const std::string& name) const;
  Result<Picture>& load_picture(const std::string& name);
  void check_room(std::uint64_t pixels) const;

  TileList& list_;
  std::string file_;

  /// From the first description to the file that is being read.
  std::string folder_;
  Sources sources_;
  TileImportOptions options_;
  std::map<std::string, Result<Picture>> pictures_;

  /// Pictures that must not be taken for companions, in lower case.
  std::set<std::string> colors_;

  /// Of the tile that is being made.
  std::string tile_prefix_;
  std::uint64_t tile_pixels_ = 0;
  std::uint64_t work_ = 0;
};

/// For formats that do not say: blended if any pixel is partly clear, and otherwise cut out.
TileLook look_of_pixels(const source::Tile& tile);

/// A whole number from 0 up, which must be there unless `otherwise` is.
std::uint32_t whole(const Json& object, std::string_view key,
                    std::optional<std::uint32_t> otherwise = {});
std::uint32_t whole(const Json& value);

/// Of either sign, and 0 if it is not there.
std::int64_t signed_whole(const Json& value);

}  // namespace tactus::detail::tiles
