#include "tiles/tile_baker.hpp"

#include <algorithm>
#include <cmath>

#include "errors.hpp"
#include "project_settings.hpp"
#include "tiles/images.hpp"
#include "tiles/xml.hpp"

namespace tactus::godot {
namespace {

/// A dictionary of options from a script. A misspelt key is an error, and not a default.
class ScriptOptions {
 public:
  ScriptOptions(const gd::Dictionary& options, std::initializer_list<std::string_view> known) {
    for (const auto& [key, value] : options.entries()) {
      if (std::ranges::find(known, key.text()) == known.end()) {
        refuse("there is no option ", quote(key.text()));
      }
      values_[key.text()] = value;
    }
  }

  [[nodiscard]] bool flag(const std::string& key, bool otherwise = false) const {
    return values_.contains(key) ? values_.at(key).as<bool>() : otherwise;
  }

  [[nodiscard]] std::optional<std::uint32_t> number(const std::string& key) const {
    return values_.contains(key) ? std::optional(whole(key, values_.at(key))) : std::nullopt;
  }

  [[nodiscard]] std::optional<PictureSize> size(const std::string& key) const {
    if (!values_.contains(key)) {
      return std::nullopt;
    }
    const gd::Variant& value = values_.at(key);
    if (!gd::can_convert(value.type(), gd::Vector2::type)) {
      refuse(quote(key), " must be a Vector2i, not ", quote(value.text()));
    }
    const auto sides = value.as<gd::Vector2>();
    return PictureSize{whole(key, static_cast<double>(sides.x)),
                       whole(key, static_cast<double>(sides.y))};
  }

  /// A lone number is a list of one.
  [[nodiscard]] std::vector<std::uint32_t> numbers(const std::string& key) const {
    if (!values_.contains(key)) {
      return {};
    }
    const gd::Variant& value = values_.at(key);
    if (!gd::can_convert(value.type(), gd::Array::type)) {
      return {whole(key, value)};
    }
    std::vector<std::uint32_t> list;
    for (const gd::Variant& item : value.as<gd::Array>().items()) {
      list.push_back(whole(key, item));
    }
    return list;
  }

 private:
  static std::uint32_t whole(const std::string& key, const gd::Variant& value) {
    const double real = value.is<std::int64_t>() || value.is<double>() ? value.as<double>() : -1;
    if (real < 0 || real > INT32_MAX || real != std::floor(real)) {
      refuse(quote(key), " must be a whole number from 0 up, not ", quote(value.text()));
    }
    return static_cast<std::uint32_t>(real);
  }

  std::map<std::string, gd::Variant> values_;
};

}  // namespace

void TileBaker::add_file(const gd::String& name, const gd::PackedByteArray& bytes) {
  importer_.add_file(name.text(), bytes.items());
}

void TileBaker::add_image(const gd::String& name, const gd::Image& image) {
  importer_.add_picture(name.text(), [image] { return picture_of(image); });
}

void TileBaker::add_strip(const gd::String& image, const gd::Dictionary& options) {
  const ScriptOptions given(options,
                            {"frame_ms", "frames", "columns", "rows", "frame_size", "interpolate"});
  const StripOptions strip{.columns = given.number("columns"),
                           .rows = given.number("rows"),
                           .frame_size = given.size("frame_size"),
                           .frames = given.number("frames"),
                           .frame_ms = given.numbers("frame_ms"),
                           .interpolate = given.flag("interpolate")};
  importer_.add_strip(image.text(), strip);
}

void TileBaker::configure_tile(const std::string& tile, const gd::Dictionary& settings) {
  const ScriptOptions given(settings, {"phase_ms", "classes", "single_image"});
  settings_.emplace_back(tile,
                         source::TileSettings{given.number("phase_ms"), given.numbers("classes"),
                                              given.flag("single_image")});
}

gd::Instance<TileSetResource> TileBaker::bake(const gd::Dictionary& options) {
  const ScriptOptions given(options, {"layers_per_array", "mix_alpha"});
  ImportedTiles imported = importer_.import({decode_with_engine, parse_xml_with_engine},
                                            {.mix_alpha = given.flag("mix_alpha", true)});
  for (const auto& [tile, settings] : settings_) {
    if (const Result<void> done = source::configure_tile(imported.tiles, tile, settings); !done) {
      imported.errors.push_back(done.error().message);
    }
  }
  errors_ = imported.errors;
  warnings_ = imported.warnings;
  for (const std::string& warning : warnings_) {
    gd::print_warning(words(class_name, ": ", warning));
  }
  for (const std::string& error : errors_) {
    gd::print_error(words(class_name, ": ", error));
  }
  TileBakeOptions bake_options{.tick_rate = tick_rate()};
  bake_options.layers_per_array =
      given.number("layers_per_array").value_or(bake_options.layers_per_array);
  const Pack pack = or_refuse(bake_tiles(imported.tiles, bake_options));
  auto set = gd::construct<gd::Instance<TileSetResource>>();
  set->set_bytes(gd::PackedByteArray(pack.to_bytes()));
  return set;
}

void TileBaker::bind() {
  using Self = TileBaker;
  auto binder = gd::ClassBinder::add<Self>(
      "Bakes tiles in memory.",
      "For textures that a server sends, or that a script draws. Add things in any order, and then "
      "call [method bake]. It touches no file, and can run on a thread.");
  binder.method<&Self::add_file>(
      "add_file", {"name", "bytes"},
      "Adds an image file, or a description whose tiles are all baked: a Luanti game's "
      "[code]nodes.json[/code], a [code].png.mcmeta[/code], a [code]flipbook_textures.json[/code], "
      "an Aseprite sheet, or a Tiled tileset or map. A file that another names is found by its "
      "path from there, or else by its file name.");
  binder.method<&Self::add_image>("add_image", {"name", "image"},
                                  "Adds an image, under a name such as [code]lava.png[/code].");
  binder.method<&Self::add_strip>(
      "add_strip", {"image", {"options", gd::Dictionary()}},
      "Makes an image a tile of the same name. It is still unless [param options] has "
      "[code]frame_ms[/code]: one number, or one for each frame. The other options are "
      "[code]columns[/code], [code]rows[/code], [code]frame_size[/code], [code]frames[/code] and "
      "[code]interpolate[/code].");
  binder.method<&Self::configure_tile>(
      "configure_tile", {"tile", "settings"},
      "Gives a tile a [code]phase_ms[/code], [code]classes[/code] for shaders to read, or "
      "[code]single_image[/code] to keep it off the array path.");
  binder.method<&Self::bake>(
      "bake", {{"options", gd::Dictionary()}},
      "Returns a set with every tile that could be read, and prints an error for each tile that "
      "could not. The options are [code]layers_per_array[/code], 256 by default, and "
      "[code]mix_alpha[/code].");
  binder.method<&Self::errors>("get_errors", {}, "Returns what the last bake left out, and why.");
  binder.method<&Self::warnings>("get_warnings", {},
                                 "Returns what the last bake ignored, changed or renamed.");
}

}  // namespace tactus::godot
