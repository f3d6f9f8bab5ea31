// Each part is a named file, and stays in memory. Besides those, a description can use the
// pictures a.png, a_n.png, a_s.png and b.png.

#include <algorithm>

#include <stb_image_write.h>

#include "fuzz/exercise.hpp"
#include "fuzz/input.hpp"
#include "fuzz/target.hpp"
#include "support/must.hpp"
#include "tactus/bake/tiles.hpp"
#include "tactus/flipbook/tile_set.hpp"
#include "tactus/import/tile_importer.hpp"

namespace tactus::fuzz {
namespace {

Picture gradient(PictureSize size) {
  Picture picture = Picture::filled(size, {});
  std::uint8_t shade = 0;
  for (Rgba& pixel : picture.pixels) {
    pixel = {shade, 90, 200, static_cast<std::uint8_t>(255 - shade)};
    shade += 7;
  }
  return picture;
}

ImportedTiles import_tile_files(const std::vector<NamedFile>& files) {
  TileImporter importer;
  importer.add_picture("a.png", [] { return gradient({2, 6}); });
  importer.add_picture("a_n.png", [] { return gradient({4, 12}); });
  importer.add_picture("a_s.png", [] { return gradient({1, 1}); });
  importer.add_picture("b.png", [] { return gradient({6, 4}); });
  const StripOptions strip{.frame_ms = {100}, .interpolate = true};
  for (const NamedFile& file : files) {
    importer.add_file(file.name, bytes_of(file.contents));
    if (file.name.starts_with("strip")) {
      importer.add_strip(file.name, strip);
    }
  }
  return importer.import(default_tile_decoders(), {.strip = strip});
}

void append_to_text(void* text, void* bytes, int size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
}

}  // namespace

Result<Pack> bake_tile_input(std::string_view input) {
  const ImportedTiles imported = import_tile_files(split_files(input));
  std::ranges::for_each(imported.errors, check_message);
  std::ranges::for_each(imported.warnings, check_message);
  if (imported.tiles.tiles.empty()) {
    return fail("there are no tiles");
  }
  for (const source::Tile& tile : imported.tiles.tiles) {
    test::must(source::validate(tile));
  }
  return bake_tiles(imported.tiles, {.layers_per_array = 4});
}

bool run_tiles(std::string_view input) {
  const Result<Pack> pack = bake_tile_input(input);
  if (!is_accepted(pack)) {
    return false;
  }
  test::must(TileSet::from_pack(*pack));
  exercise_pack(*pack);
  return true;
}

Inputs make_tile_seeds() {
  const Picture strip = gradient({2, 4});
  Inputs seeds{"strip.png\n", "strip.bmp\n", "strip.tga\n"};
  stbi_write_png_to_func(append_to_text, &seeds.at(0), 2, 4, 4, strip.pixels.data(), 0);
  stbi_write_bmp_to_func(append_to_text, &seeds.at(1), 2, 4, 4, strip.pixels.data());
  stbi_write_tga_to_func(append_to_text, &seeds.at(2), 2, 4, 4, strip.pixels.data());
  return seeds;
}

}  // namespace tactus::fuzz
