#include "import/tiles/aseprite/cells.hpp"

#include <algorithm>

namespace tactus::detail::tiles::aseprite {
namespace {

struct Placement {
  Rectangle cell;
  Padding padding;
};

PictureSize size_in(const Json& rectangle) {
  return {whole(rectangle, "w"), whole(rectangle, "h")};
}

Placement placement_of(const Json& entry) {
  const Json place = entry["frame"];
  const Json content = entry["spriteSourceSize"];
  Rectangle cell{whole(place, "x"), whole(place, "y"), size_in(place), entry["rotated"].flag()};
  const PictureSize full = entry["sourceSize"] ? size_in(entry["sourceSize"]) : cell.size;
  // Aseprite counts its inner padding in the cell, and not in the full size.
  if (content["w"] && content["h"]) {
    const PictureSize size = size_in(content);
    const std::uint32_t border = (cell.size.width - std::min(size.width, cell.size.width)) / 2;
    if (cell.size == PictureSize{size.width + 2 * border, size.height + 2 * border}) {
      cell = {cell.x + border, cell.y + border, size, cell.is_rotated};
    }
  }
  return {cell, {signed_whole(content["x"]), signed_whole(content["y"]), full}};
}

/// Such an entry has the size of the grid, and its place in the whole sprite.
bool is_grid_cell(const Json& entry) {
  const Result<Placement> placed = catch_input_error([&] { return placement_of(entry); });
  return placed && placed->cell.size == placed->padding.size &&
         (placed->padding.left != 0 || placed->padding.top != 0);
}

/// "hero.json", "hero.png.json" and "hero.aseprite.json" all go with "hero.png".
std::optional<std::string> picture_named_like_sheet(ReadContext& context) {
  const std::string stem = stem_of(context.file());
  for (const std::string& start : {stem, stem_of(stem)}) {
    for (const char* extension : {".png", ".jpg", ".jpeg", ".tga", ".bmp"}) {
      if (context.has_picture(start + extension)) {
        return start + extension;
      }
    }
  }
  return std::nullopt;
}

/// Older versions write the path on the artist's machine, and some sheets name no image.
std::string find_sheet_picture(ReadContext& context, const std::string& named) {
  for (const std::string& path : {named, file_name_in(named)}) {
    if (!path.empty() && context.has_picture(path)) {
      return path;
    }
  }
  const std::optional<std::string> beside = picture_named_like_sheet(context);
  if (beside && !named.empty()) {
    context.warn("its image " + quote(named) + " is missing, so " + quote(*beside) + " is used");
  }
  return beside.value_or(named.empty() ? stem_of(context.file()) + ".png" : file_name_in(named));
}

}  // namespace

Cells::Cells(const Json& sheet, ReadContext& context)
    : context_(context),
      entries_(sheet["frames"].type() == Json::Type::object ? sheet["frames"].members()
                                                            : sheet["frames"].items()),
      picture_(find_sheet_picture(context, sheet["meta"]["image"].text())),
      is_split_by_grid_(std::ranges::any_of(entries_, is_grid_cell)) {
  // Without these there is no tile, and one error will do.
  within("tile " + quote(file_name_in(picture_)), [&] {
    if (entries_.empty()) {
      refuse("it has a frame count of 0");
    }
    context.picture(picture_);
  });
  context.attempt("its size", [&] { check_size(sheet["meta"]); });
}

void Cells::check_size(const Json& meta) {
  const PictureSize actual = context_.picture(picture_).size;
  const PictureSize saved = meta["size"] ? size_in(meta["size"]) : actual;
  if (saved == actual || saved.area() == 0) {
    return;
  }
  const std::uint32_t times = actual.width / saved.width;
  const bool is_enlarged =
      actual.width == times * saved.width && actual.height == std::uint64_t{times} * saved.height;
  scale_ = is_enlarged ? times : 1;
  context_.warn(words(
      "the image ", quote(picture_), " is ", actual.width, " x ", actual.height,
      ", and was exported as ", saved.width, " x ", saved.height,
      is_enlarged ? "; the frames are enlarged with it" : "; the frames are cut where they were"));
}

std::vector<std::string> Cells::names() const {
  std::vector<std::string> names;
  names.reserve(entries_.size());
  for (const Json& entry : entries_) {
    const Json name = entry["filename"];
    names.push_back(name && name.type() < Json::Type::array ? name.text() : entry.key());
  }
  return names;
}

std::string Cells::grid_place(std::size_t entry) const {
  if (!is_split_by_grid_) {
    return "";
  }
  const Padding padding =
      catch_input_error([&] { return placement_of(entries_[entry]).padding; }).value_or(Padding());
  return words(padding.left, ',', padding.top);
}

PictureSize Cells::full_size(std::size_t entry) const {
  return catch_input_error([&] { return placement_of(entries_[entry]).padding.size; })
      .value_or(PictureSize());
}

source::TileFrame Cells::cut(std::size_t entry, bool is_blank) {
  constexpr std::uint64_t work_per_entry = 1024;
  context_.count_work(work_per_entry);
  auto [cell, padding] = placement_of(entries_[entry]);
  const std::uint32_t ms = whole(entries_[entry], "duration");
  if (ms == 0) {
    refuse("it has a duration of 0");
  }
  if (is_split_by_grid_) {
    padding = {.size = padding.size};
  }
  // Trimming by the grid can make a cell stick out, but never lie outside.
  if (std::abs(padding.left) > padding.size.width || std::abs(padding.top) > padding.size.height) {
    refuse("a trimmed frame is not within its full size");
  }
  const auto enlarged = [&](PictureSize size) {
    const std::uint32_t most = UINT32_MAX / scale_;
    return PictureSize{std::min(size.width, most) * scale_, std::min(size.height, most) * scale_};
  };
  cell = {cell.x * scale_, cell.y * scale_, enlarged(cell.size), cell.is_rotated};
  padding = {padding.left * scale_, padding.top * scale_, enlarged(padding.size)};
  return cut_frame(context_, context_.sheet(picture_), is_blank ? Rectangle() : cell, ms, padding);
}

source::TileFrame Cells::draw(std::span<const Cel> cels, std::optional<std::size_t> only_layer) {
  if (only_layer) {
    context_.count_work(cels.size());
    const auto own = std::ranges::find(cels, *only_layer, &Cel::layer);
    return own != cels.end() ? cut(own->entry, false) : cut(cels.front().entry, true);
  }
  source::TileFrame frame = cut(cels.front().entry, false);
  for (const Cel& cel : cels.subspan(1)) {
    // Blending a pixel costs several times as much as copying it.
    constexpr std::uint64_t work_per_pixel = 4;
    const source::TileFrame layer = cut(cel.entry, false);
    if (layer.color.size != frame.color.size) {
      refuse("its layers differ in size");
    }
    context_.count_work(work_per_pixel * layer.color.size.area());
    composite(frame, layer, cel.mode);
    context_.refund(layer);
  }
  return frame;
}

}  // namespace tactus::detail::tiles::aseprite
