#include "import/tiles/read_context.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/encoding.hpp"
#include "source/checks.hpp"
#include "tactus/flipbook/limits.hpp"

namespace tactus::detail::tiles {

ReadContext::ReadContext(TileList& list, std::string file, Sources sources,
                         TileImportOptions options)
    : list_(list),
      file_(std::move(file)),
      sources_(std::move(sources)),
      options_(std::move(options)) {}

FrameMixing ReadContext::mixing(bool interpolates) const {
  if (!interpolates) {
    return FrameMixing::none;
  }
  return options_.mix_alpha ? FrameMixing::color_and_alpha : FrameMixing::color_only;
}

std::string ReadContext::source_name(const std::string& name) const {
  return folder_.empty() ? name : path_from(folder_, name);
}

std::optional<FileBytes> ReadContext::find_file(const std::string& name) {
  // Parsing a byte costs as much as copying many pixels.
  constexpr std::uint64_t work_per_byte = 16;
  std::optional<FileBytes> file =
      sources_.find_file ? sources_.find_file(source_name(name)) : std::nullopt;
  count_work(file ? work_per_byte * file->size() : 1);
  return file;
}

XmlElement ReadContext::parse_xml(std::span<const std::byte> file) const {
  if (!sources_.decoders.parse_xml) {
    refuse("XML is not read from memory; save it as JSON in Tiled");
  }
  XmlTreeBuilder builder;
  sources_.decoders.parse_xml(file, builder);
  return builder.take();
}

void ReadContext::read_named_file(const std::string& name, const std::function<void()>& read) {
  std::string outer_folder = std::exchange(folder_, folder_of(source_name(name)));
  std::string outer_file = std::exchange(file_, path_from(folder_of(file_), name));
  if (const Result<void> done = catch_input_error(std::cref(read)); !done) {
    add_error(done.error().message);
  }
  folder_ = std::move(outer_folder);
  file_ = std::move(outer_file);
}

Result<Picture>& ReadContext::load_picture(const std::string& name) {
  const std::string path = source_name(name);
  auto found = pictures_.find(path);
  if (found == pictures_.end()) {
    count_work(1);
    found = pictures_.emplace(path, sources_.find_picture(path)).first;
    count_work(found->second ? found->second->pixels.size() : 0);
  }
  return found->second;
}

bool ReadContext::has_picture(const std::string& name) {
  const Result<Picture>& picture = load_picture(name);
  return !picture || !picture->empty();
}

const Picture* ReadContext::find_picture(const std::string& name) {
  const Result<Picture>& picture = load_picture(name);
  if (!picture) {
    within("the image " + quote(name), [&] { or_refuse(picture); });
  }
  if (picture->pixels.size() != picture->size.area()) {
    refuse("the image ", quote(name), " has the wrong number of pixels for its size");
  }
  return picture->empty() ? nullptr : &*picture;
}

const Picture& ReadContext::picture(const std::string& name) {
  const Picture* found = find_picture(name);
  if (found == nullptr) {
    refuse("the image ", quote(name), " is missing");
  }
  return *found;
}

Sheet ReadContext::sheet(const std::string& name) {
  return {&picture(name), companion(name, "_n"), companion(name, "_s")};
}

void ReadContext::embed_picture(const std::string& name, std::string base64) {
  std::erase_if(base64, [](unsigned char letter) { return letter <= ' '; });
  Result<Picture> picture = catch_input_error([&] {
    if (!sources_.decoders.decode_picture) {
      refuse("a picture inside a description is not read from memory");
    }
    return sources_.decoders.decode_picture(decode_base64(base64));
  });
  count_work(picture ? picture->pixels.size() : 1);
  pictures_.insert_or_assign(source_name(name), std::move(picture));
}

void ReadContext::mark_as_color(const std::string& name) {
  colors_.insert(lower_case(source_name(name)));
}

const Picture* ReadContext::companion(const std::string& name, std::string_view suffix) {
  const std::string candidate = with_suffix(name, suffix);
  const Picture* found = nullptr;
  if (!colors_.contains(lower_case(source_name(candidate))) &&
      !attempt("a companion", [&] { found = find_picture(candidate); })) {
    // One warning will do for all the tiles of a sheet.
    mark_as_color(candidate);
  }
  return found;
}

std::vector<source::TileFrame> ReadContext::frames(
    std::uint64_t count, const std::function<source::TileFrame(std::size_t)>& make) {
  source::check_count(count, "frames", limits::frames_per_tile);
  const std::uint64_t pixels_before = tile_pixels_;
  std::vector<source::TileFrame> made;
  while (made.size() < count) {
    made.push_back(make(made.size()));
    if (made.size() == 1) {
      check_room((count - 1) * (tile_pixels_ - pixels_before));
    }
  }
  return made;
}

void ReadContext::spend(PictureSize size) {
  const std::uint64_t pixels = counted_pixels(size);
  check_room(pixels);
  count_work(pixels);
  tile_pixels_ += pixels;
}

void ReadContext::refund(const source::TileFrame& frame) {
  tile_pixels_ -= counted_pixels(frame);
}

void ReadContext::count_work(std::uint64_t pixels) {
  constexpr std::uint64_t max_work = 8 * limits::pixels_per_tile_set;
  work_ += pixels;
  if (work_ > max_work) {
    refuse("the file's tiles together work on more than ", max_work, " pixels");
  }
}

void ReadContext::check_room(std::uint64_t pixels) const {
  if (list_.pixels() + tile_pixels_ + pixels > limits::pixels_per_tile_set) {
    refuse("it brings the tiles to more than ", limits::pixels_per_tile_set, " pixels");
  }
}

std::string ReadContext::add(const std::string& name, const std::function<source::Tile()>& make) {
  tile_prefix_ = "tile " + quote(name) + ": ";
  const Result<std::string> added = catch_input_error([&] {
    count_work(1);
    source::Tile tile = make();
    tile.name = name;
    or_refuse(source::validate(tile));
    const std::size_t tiles_before = list_.imported.tiles.tiles.size();
    std::string given = list_.add(std::move(tile));
    if (given != name && list_.imported.tiles.tiles.size() > tiles_before) {
      warn("another tile has that name, so this one is " + quote(given));
    }
    return given;
  });
  if (!added) {
    add_error(added.error().message);
  }
  tile_prefix_.clear();
  tile_pixels_ = 0;
  return added.value_or("");
}

bool ReadContext::attempt(const std::string& part, const std::function<void()>& read) {
  const std::optional<std::string> fault = fault_of(read);
  if (fault) {
    warn(words(part, " is left out: ", *fault));
  }
  return !fault;
}

void ReadContext::warn(const std::string& text) {
  std::vector<std::string>& warnings = list_.imported.warnings;
  std::string warning = printable(file_) + ": " + tile_prefix_ + text;
  if (warnings.empty() || warnings.back() != warning) {
    warnings.push_back(std::move(warning));
  }
}

void ReadContext::add_error(const std::string& text) {
  list_.imported.errors.push_back(printable(file_) + ": " + tile_prefix_ + text);
}

TileLook look_of_pixels(const source::Tile& tile) {
  const auto is_partly_clear = [](const Rgba& pixel) { return pixel.a != 0 && pixel.a != 255; };
  const bool blends = std::ranges::any_of(tile.frames, [&](const source::TileFrame& frame) {
    return std::ranges::any_of(frame.color.pixels, is_partly_clear);
  });
  return {.alpha = blends ? TileLook::Alpha::blend : TileLook::Alpha::scissor};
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

std::int64_t signed_whole(const Json& value) {
  const double number = value.number();
  if (std::abs(number) > INT32_MAX || number != std::floor(number)) {
    value.refuse_as_not("a whole number");
  }
  return static_cast<std::int64_t>(number);
}

}  // namespace tactus::detail::tiles
