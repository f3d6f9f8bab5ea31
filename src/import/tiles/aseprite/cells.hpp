#pragma once

#include "import/tiles/aseprite/aseprite.hpp"
#include "import/tiles/cutting.hpp"

namespace tactus::detail::tiles::aseprite {

/// A sheet's picture, and where its entries lie in it.
class Cells {
 public:
  Cells(const Json& sheet, ReadContext& context);

  [[nodiscard]] const std::string& picture() const { return picture_; }

  /// Of each entry.
  [[nodiscard]] std::vector<std::string> names() const;

  /// "16,0" for that cell of a sprite that was split by its grid, and otherwise empty.
  [[nodiscard]] std::string grid_place(std::size_t entry) const;

  /// Before trimming. It is 0 by 0 for an entry that cannot be read.
  [[nodiscard]] PictureSize full_size(std::size_t entry) const;

  /// Draws the cels, which are in order, or only that of one layer.
  source::TileFrame draw(std::span<const Cel> cels, std::optional<std::size_t> only_layer);

 private:
  source::TileFrame cut(std::size_t entry, bool is_blank);
  void check_size(const Json& meta);

  ReadContext& context_;
  std::vector<Json> entries_;
  std::string picture_;
  bool is_split_by_grid_ = false;

  /// How many times the picture has been enlarged since the export.
  std::uint32_t scale_ = 1;
};

}  // namespace tactus::detail::tiles::aseprite
