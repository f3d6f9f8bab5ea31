#include "import/tiles/reading.hpp"

#include <algorithm>
#include <cmath>

#include "tactus/flipbook/limits.hpp"

namespace tactus::detail::tiles {
namespace {

/// What a companion's padding holds: a flat normal, and no emission.
constexpr Rgba blank_normal{128, 128, 255, 255};
constexpr Rgba blank_specular{0, 0, 0, 255};

/// Takes lengths on a sheet to a companion's resolution.
struct Resolution {
  std::uint32_t of_map = 1;
  std::uint32_t of_sheet = 1;

  [[nodiscard]] std::uint32_t place(std::uint64_t length) const {
    return static_cast<std::uint32_t>(length * of_map / of_sheet);
  }

  [[nodiscard]] PictureSize size(PictureSize on_sheet) const {
    return {std::max(place(on_sheet.width), 1U), std::max(place(on_sheet.height), 1U)};
  }
};

Picture cut_map(Reading& reading, const Picture* map, PictureSize sheet, const Rectangle& cell,
                const Padding& padding, Rgba blank) {
  if (map == nullptr) {
    return {};
  }
  if (std::uint64_t{map->size.width} * sheet.height !=
      std::uint64_t{map->size.height} * sheet.width) {
    reading.spend(map->size.area());
    return *map;
  }
  const Resolution resolution{map->size.width, sheet.width};
  const PictureSize size = resolution.size(cell.size);
  reading.spend(resolution.size(padding.size).area());
  Picture frame = Picture::filled(resolution.size(padding.size), blank);
  const std::uint32_t left = resolution.place(padding.left);
  const std::uint32_t top = resolution.place(padding.top);
  const std::uint32_t from_x = resolution.place(cell.x);
  const std::uint32_t from_y = resolution.place(cell.y);
  for (std::uint32_t y = 0; y < size.height && top + y < frame.size.height; ++y) {
    for (std::uint32_t x = 0; x < size.width && left + x < frame.size.width; ++x) {
      frame.at(left + x, top + y) = map->at(from_x + x, from_y + y);
    }
  }
  return frame;
}

}  // namespace

Reading::Reading(ImportedTiles& into, std::string file, FindPicture find, TileImportOptions options)
    : into_(into),
      file_(std::move(file)),
      find_(std::move(find)),
      options_(std::move(options)),
      earlier_tiles_(into.tiles.tiles.size()) {
  for (const source::Tile& tile : into.tiles.tiles) {
    for (const source::TileFrame& frame : tile.frames) {
      pixels_ += frame.color.size.area() + frame.normal.size.area() + frame.specular.size.area();
    }
  }
}

FrameMixing Reading::mixing(bool interpolates) const {
  if (!interpolates) {
    return FrameMixing::none;
  }
  return options_.mix_alpha ? FrameMixing::color_and_alpha : FrameMixing::color_only;
}

const Picture* Reading::find_picture(const std::string& name) {
  auto found = pictures_.find(name);
  if (found == pictures_.end()) {
    count_work(1);
    found = pictures_.emplace(name, find_(name)).first;
    count_work(found->second ? found->second->pixels.size() : 0);
  }
  const Result<Picture>& picture = found->second;
  if (!picture) {
    refuse("the image ", quote(name), ": ", picture.error().message);
  }
  if (picture->pixels.size() != picture->size.area()) {
    refuse("the image ", quote(name), " has the wrong number of pixels for its size");
  }
  return picture->empty() ? nullptr : &*picture;
}

const Picture& Reading::picture(const std::string& name) {
  const Picture* found = find_picture(name);
  if (found == nullptr) {
    refuse("the image ", quote(name), " is missing");
  }
  return *found;
}

Sheet Reading::sheet(const std::string& name) {
  return {&picture(name), companion(name, "_n"), companion(name, "_s")};
}

void Reading::mark_as_color(const std::string& name) {
  colors_.insert(lower_case(name));
}

const Picture* Reading::companion(const std::string& name, std::string_view suffix) {
  const std::string candidate = with_suffix(name, suffix);
  return colors_.contains(lower_case(candidate)) ? nullptr : find_picture(candidate);
}

source::TileFrame Reading::cut(const Sheet& sheet, const Rectangle& cell, std::uint32_t ms,
                               const std::optional<Padding>& padding) {
  const PictureSize whole = sheet.color->size;
  if (cell.size.area() == 0 || cell.x + cell.size.width > whole.width ||
      cell.y + cell.size.height > whole.height) {
    refuse("a frame of ", cell.size.width, " x ", cell.size.height, " at ", cell.x, ", ", cell.y,
           " is not within the image, which is ", whole.width, " x ", whole.height);
  }
  const Padding frame = padding.value_or(Padding{.size = cell.size});
  if (std::max(frame.size.width, frame.size.height) > limits::frame_side) {
    refuse("a frame is ", frame.size.width, " x ", frame.size.height, "; the limit for a side is ",
           limits::frame_side);
  }
  if (std::uint64_t{frame.left} + cell.size.width > frame.size.width ||
      std::uint64_t{frame.top} + cell.size.height > frame.size.height) {
    refuse("a trimmed frame is not within its full size");
  }
  return {.color = cut_map(*this, sheet.color, whole, cell, frame, {}),
          .normal = cut_map(*this, sheet.normal, whole, cell, frame, blank_normal),
          .specular = cut_map(*this, sheet.specular, whole, cell, frame, blank_specular),
          .ms = ms};
}

std::vector<source::TileFrame> Reading::frames(
    std::uint64_t count, const std::function<source::TileFrame(std::size_t)>& make) {
  if (count > limits::frames_per_tile) {
    refuse(over_limit(count, "frames", limits::frames_per_tile));
  }
  const std::uint64_t pixels_before = pixels_;
  std::vector<source::TileFrame> made;
  while (made.size() < count) {
    made.push_back(make(made.size()));
    if (made.size() == 1) {
      check_room((count - 1) * (pixels_ - pixels_before));
    }
  }
  return made;
}

void Reading::spend(std::uint64_t pixels) {
  // A tiny frame costs more than its pixels.
  constexpr std::uint64_t least = 64;
  pixels = std::max(pixels, least);
  check_room(pixels);
  count_work(pixels);
  pixels_ += pixels;
}

void Reading::count_work(std::uint64_t pixels) {
  constexpr std::uint64_t max_work = 8 * limits::pixels_per_tile_set;
  work_ += pixels;
  if (work_ > max_work) {
    refuse("the file's tiles together work on more than ", max_work, " pixels");
  }
}

void Reading::check_room(std::uint64_t pixels) const {
  if (pixels_ + pixels > limits::pixels_per_tile_set) {
    refuse("it brings the tiles to more than ", limits::pixels_per_tile_set, " pixels");
  }
}

std::string Reading::add(const std::string& name, const std::function<source::Tile()>& make) {
  const std::uint64_t pixels_before = pixels_;
  tile_in_hand_ = "tile " + quote(name) + ": ";
  const Result<std::string> added = catch_refusal([&] {
    count_work(1);
    source::Tile tile = make();
    tile.name = name;
    or_refuse(source::validate(tile));
    return keep(std::move(tile));
  });
  if (!added) {
    pixels_ = pixels_before;
    add_error(added.error().message);
  }
  tile_in_hand_.clear();
  return added.value_or("");
}

const source::Tile* Reading::find_tile(const std::string& name) const {
  const std::span<const source::Tile> tiles = into_.tiles.tiles;
  if (const auto own = tile_numbers_.find(name); own != tile_numbers_.end()) {
    return &tiles[own->second];
  }
  const auto earlier = tiles.first(earlier_tiles_);
  const auto found = std::ranges::find(earlier, name, &source::Tile::name);
  return found != earlier.end() ? &*found : nullptr;
}

std::string Reading::keep(source::Tile tile) {
  const std::string wanted = tile.name;
  for (int copy = 2; find_tile(tile.name) != nullptr; ++copy) {
    const source::Tile* other = find_tile(tile.name);
    if (other->frames == tile.frames && other->playback == tile.playback) {
      return tile.name;
    }
    tile.name = wanted + '#' + std::to_string(copy);
  }
  if (tile.name != wanted) {
    warn("another tile has that name, so this one is " + quote(tile.name));
  }
  tile_numbers_[tile.name] = into_.tiles.tiles.size();
  return into_.tiles.tiles.emplace_back(std::move(tile)).name;
}

void Reading::add_node(source::TileNode node) {
  if (node_names_.empty()) {
    for (const source::TileNode& earlier : into_.tiles.nodes) {
      node_names_.insert(earlier.name);
    }
  }
  if (node_names_.insert(node.name).second) {
    into_.tiles.nodes.push_back(std::move(node));
  }
}

void Reading::warn(const std::string& text) {
  const std::string warning = printable(file_) + ": " + tile_in_hand_ + text;
  if (into_.warnings.empty() || into_.warnings.back() != warning) {
    into_.warnings.push_back(warning);
  }
}

void Reading::add_error(const std::string& text) {
  into_.errors.push_back(printable(file_) + ": " + tile_in_hand_ + text);
}

TileLook look_of_pixels(const source::Tile& tile) {
  const auto is_partly_clear = [](const Rgba& pixel) { return pixel.a != 0 && pixel.a != 255; };
  const bool blends = std::ranges::any_of(tile.frames, [&](const source::TileFrame& frame) {
    return std::ranges::any_of(frame.color.pixels, is_partly_clear);
  });
  return {.alpha = blends ? TileLook::Alpha::blend : TileLook::Alpha::scissor};
}

std::string file_name_in(std::string_view path) {
  return std::string(path.substr(path.find_last_of("/\\") + 1));
}

std::string with_suffix(const std::string& name, std::string_view suffix) {
  const std::size_t dot = name.find_last_of("./\\");
  const bool has_extension = dot != std::string::npos && name[dot] == '.';
  return std::string(name).insert(has_extension ? dot : name.size(), suffix);
}

std::uint32_t whole(const Json& value) {
  const double number = value.number(-1);
  if (number < 0 || number > INT32_MAX || number != std::floor(number)) {
    value.refuse_as_not("a whole number from 0 up");
  }
  return static_cast<std::uint32_t>(number);
}

std::uint32_t whole(const Json& object, std::string_view key,
                    std::optional<std::uint32_t> otherwise) {
  if (!object[key] && !otherwise) {
    refuse(quote(key), " is missing");
  }
  return object[key] ? whole(object[key]) : otherwise.value_or(0);
}

Rectangle cell_of(std::uint64_t index, std::uint32_t columns, PictureSize size) {
  return {index % columns * size.width, index / columns * size.height, size};
}

}  // namespace tactus::detail::tiles
