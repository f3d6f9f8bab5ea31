#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tactus/math/result.hpp"
#include "tactus/source/tiles.hpp"

namespace tactus {

struct ImportedTiles {
  source::Tiles tiles;

  /// One for each tile or file that had to be left out. It names them, and the cause.
  std::vector<std::string> errors;

  /// What was ignored, changed or renamed.
  std::vector<std::string> warnings;

  /// Every file that was read.
  std::vector<std::filesystem::path> files;
};

/// A plain strip or sheet, whose cells play row by row. Give a grid or a frame size: with neither,
/// the cells are squares of the picture's shorter side.
struct StripOptions {
  std::optional<std::uint32_t> columns;
  std::optional<std::uint32_t> rows;
  std::optional<PictureSize> frame_size;

  /// Fewer than the cells, for a sheet that is not full. With no grid or size, it divides the
  /// picture's longer side.
  std::optional<std::uint32_t> frames;

  /// One for all frames, or one for each. With none, the whole picture is a still tile.
  std::vector<std::uint32_t> frame_ms;
  bool interpolate = false;
};

struct TileImportOptions {
  /// Whether interpolation mixes alpha too. Minecraft up to 1.18 did not.
  bool mix_alpha = true;

  /// For pictures that no file describes.
  StripOptions strip;
};

/// Gives the picture that a description names, or an empty one if there is no such picture.
/// Luanti can put a whole file in a name, as "[png:" and then base64.
using FindPicture = std::function<Result<Picture>(const std::string& name)>;

/// Reads descriptions and pictures, and the descriptions in folders. It fails only if one of the
/// inputs gives no tile at all.
Result<ImportedTiles> import_tiles(std::span<const std::filesystem::path> inputs,
                                   const TileImportOptions& options = {});

/// Whether inputs are meant for import_tiles, and not for import_models. A folder that holds both
/// counts as models, unless it is a Luanti game.
bool are_tile_inputs(std::span<const std::filesystem::path> inputs);

/// Adds the tiles of a description that is in memory: a nodes.json, a .mcmeta, a
/// flipbook_textures.json, an Aseprite sheet or a Tiled tileset in JSON. It can name pictures, and
/// no other files.
void add_described_tiles(ImportedTiles& into, const std::string& file_name,
                         std::span<const std::byte> file, const FindPicture& find,
                         const TileImportOptions& options = {});

/// Adds the picture of that name as one tile, cut by options.strip.
void add_strip(ImportedTiles& into, const std::string& picture, const FindPicture& find,
               const TileImportOptions& options);

/// PNG, JPEG, TGA or BMP. Color profiles are ignored, since companions are data.
Result<Picture> decode_picture(std::span<const std::byte> file);

}  // namespace tactus
