#pragma once

#include <map>
#include <string>
#include <vector>

#include "tactus/bake/tiles.hpp"
#include "tactus/flipbook/tile_set.hpp"
#include "tactus/import/tiles.hpp"

namespace tactus::apps {

struct BakeArguments;

/// What "tactus bake" takes for tiles.
struct TileArguments {
  /// Whether an option has said that the inputs are tiles.
  bool is_chosen = false;
  TileImportOptions import_options;
  std::uint32_t layers_per_array = TileBakeOptions().layers_per_array;
  std::map<std::string, source::TileSettings> settings;
};

struct FrameArguments {
  std::string pack;
  std::string tile;
  std::vector<double> times_ms;
  TileClock::Kind clock = TileClock::Kind::shared;
  bool json = false;
};

bool bakes_tiles(const BakeArguments& arguments, const TileArguments& tiles);
void run_bake_tiles(const BakeArguments& arguments, const TileArguments& tiles);
void run_frame(const FrameArguments& arguments);

/// A table and the summary line. Nothing for a set with no tiles.
void print_tiles(const TileSet& set);

}  // namespace tactus::apps
