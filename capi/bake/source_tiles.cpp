#include "bake/handles.hpp"
#include "tactus/bake/tiles.hpp"
#include "tactus/flipbook/limits.hpp"
#include "tactus/import/tile_importer.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_source_tiles {
  ImportedTiles imported;
  std::vector<std::string> files;
};

namespace {

template <typename Handle>
auto& tiles_of(Handle* handle) {
  return require(handle, "the set of tiles").imported.tiles;
}

tactus_source_tiles handle_for(ImportedTiles imported) {
  std::vector<std::string> files = texts_of(imported.files);
  return {std::move(imported), std::move(files)};
}

std::optional<std::uint32_t> unless_zero(std::uint32_t number) {
  return number != 0 ? std::optional(number) : std::nullopt;
}

TileImportOptions tile_options_from_c(const tactus_tile_import_options* options) {
  const tactus_tile_import_options given = read_if_given(options);
  const std::span frame_ms =
      require_list(given.frame_ms, given.frame_ms_count, "the list of times");
  const PictureSize frame_size{given.frame_size.width, given.frame_size.height};
  return {.mix_alpha = given.mixes_only_color == 0,
          .strip = {
              .columns = unless_zero(given.columns),
              .rows = unless_zero(given.rows),
              .frame_size = frame_size != PictureSize() ? std::optional(frame_size) : std::nullopt,
              .frames = unless_zero(require_choice(given.frames, UINT32_MAX, "a number of frames")),
              .frame_ms = {frame_ms.begin(), frame_ms.end()},
              .interpolate = given.interpolates != 0}};
}

Picture picture_from_c(const tactus_picture& picture) {
  const PictureSize size{picture.size.width, picture.size.height};
  if (size.area() > limits::pixels_per_picture) {
    throw Failure{TACTUS_REFUSED, "a picture can have at most " +
                                      std::to_string(limits::pixels_per_picture) + " pixels"};
  }
  const std::span pixels = require_list(same_layout<const Rgba>(picture.pixels),
                                        static_cast<std::size_t>(size.area()), "a list of pixels");
  return {size, {pixels.begin(), pixels.end()}};
}

source::TileFrame frame_from_c(const tactus_source_frame& frame) {
  return {.color = picture_from_c(frame.pictures[TACTUS_MAP_COLOR]),
          .normal = picture_from_c(frame.pictures[TACTUS_MAP_NORMAL]),
          .specular = picture_from_c(frame.pictures[TACTUS_MAP_SPECULAR]),
          .ms = frame.ms,
          .material_class =
              require_choice<std::uint8_t>(frame.material_class, UINT8_MAX, "a material class")};
}

}  // namespace

tactus_status tactus_source_tiles_create(tactus_source_tiles** tiles) {
  return create(tiles, [] { return tactus_source_tiles(); });
}

void tactus_source_tiles_free(tactus_source_tiles* tiles) {
  delete tiles;
}

tactus_status tactus_source_tiles_import(const char* const* paths, size_t path_count,
                                         const tactus_tile_import_options* options,
                                         tactus_source_tiles** tiles) {
  return create(tiles, [&] {
    return handle_for(
        take(import_tiles(paths_from_c(paths, path_count), tile_options_from_c(options))));
  });
}

tactus_status tactus_source_tiles_import_memory(const tactus_memory_file* files, size_t file_count,
                                                const tactus_tile_import_options* options,
                                                tactus_source_tiles** tiles) {
  return create(tiles, [&] {
    const TileImportOptions converted = tile_options_from_c(options);
    TileImporter importer;
    for (const tactus_memory_file& file : require_list(files, file_count, "the list of files")) {
      const std::string name(require_text(file.name, "a file's name"));
      importer.add_file(name, require_bytes(file.bytes, file.size));
      if (file.is_strip != 0) {
        importer.add_strip(name, converted.strip);
      }
    }
    return handle_for(importer.import(default_tile_decoders(), converted));
  });
}

tactus_status tactus_source_tiles_list(const tactus_source_tiles* tiles, int64_t list,
                                       tactus_text* texts, size_t* count) {
  return guard([&] {
    const source::Tiles& own = tiles_of(tiles);
    switch (list) {
      case TACTUS_LIST_NAMES:
        return write_list(texts, count, own.tiles,
                          [](const source::Tile& tile) { return text_to_c(tile.name); });
      case TACTUS_LIST_FILES:
        return write_list(texts, count, tiles->files, text_to_c);
      case TACTUS_LIST_WARNINGS:
        return write_list(texts, count, tiles->imported.warnings, text_to_c);
      case TACTUS_LIST_ERRORS:
        return write_list(texts, count, tiles->imported.errors, text_to_c);
      default:
        throw Failure{TACTUS_BAD_ARGUMENT, std::to_string(list) + " is not a list that tiles have"};
    }
  });
}

tactus_status tactus_source_tiles_add(tactus_source_tiles* tiles, const char* name,
                                      const tactus_source_frame* frames, size_t frame_count,
                                      const tactus_flipbook_options* playback,
                                      const tactus_tile_look* look) {
  return guard([&] {
    source::Tile tile{.name = std::string(require_text(name, "the name")),
                      .playback = flipbook_options_from_c(playback),
                      .look = look != nullptr ? from_c(*look) : TileLook()};
    std::ranges::transform(read_list(frames, frame_count, "the list of frames"),
                           std::back_inserter(tile.frames), frame_from_c);
    take(source::validate(tile));
    tiles_of(tiles).tiles.push_back(std::move(tile));
  });
}

tactus_status tactus_source_tiles_configure(tactus_source_tiles* tiles, const char* name,
                                            const tactus_tile_settings* settings) {
  return guard([&] {
    const tactus_tile_settings given = read(settings, "the pointer to the settings");
    const std::span classes = require_list(given.classes, given.class_count, "the list of classes");
    const std::uint32_t phase_ms = require_choice(given.phase_ms, UINT32_MAX, "a phase");
    take(source::configure_tile(
        tiles_of(tiles), std::string(require_text(name, "the name")),
        {.phase_ms = given.sets_phase != 0 ? std::optional(phase_ms) : std::nullopt,
         .classes = {classes.begin(), classes.end()},
         .single_image = given.single_image != 0}));
  });
}

tactus_status tactus_bake_tiles(const tactus_source_tiles* tiles, int32_t tick_rate,
                                uint32_t layers_per_array, tactus_pack** pack) {
  return create_pack(pack, [&] {
    return take(bake_tiles(tiles_of(tiles), {tick_rate, layers_per_array}));
  });
}
