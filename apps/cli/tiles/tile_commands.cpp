#include "cli/tiles/tile_commands.hpp"

#include <cstdlib>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/warnings.hpp"
#include "common/format.hpp"
#include "tactus/import/import.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/text.hpp"

namespace tactus::apps {
namespace {

namespace fs = std::filesystem;

const Tile& tile_named(const TileSet& set, const std::string& name) {
  if (const Tile* found = set.find_tile(name)) {
    return *found;
  }
  constexpr int max_offered = 8;
  std::string offered;
  int count = 0;
  for (const Tile& tile : set.tiles()) {
    const bool is_similar = lower_case(tile.name).find(lower_case(name)) != std::string::npos;
    if (is_similar && count++ < max_offered) {
      offered += (offered.empty() ? "; try " : ", ") + quote(tile.name);
    }
  }
  refuse("there is no tile named ", quote(name),
         offered.empty() ? "; \"tactus info\" lists a pack's tiles" : offered);
}

bool is_switched_off() {
  const char* value = std::getenv("TACTUS_NO_TILE_ANIMATION");
  return value != nullptr && *value != '\0' && std::string_view(value) != "0";
}

}  // namespace

bool bakes_tiles(const BakeArguments& arguments, const TileArguments& tiles) {
  const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
  return tiles.is_chosen || are_tile_inputs(inputs);
}

void run_bake_tiles(const BakeArguments& arguments, const TileArguments& tiles) {
  const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
  ImportedTiles imported = or_refuse(import_tiles(inputs, tiles.import_options));
  const fs::path output = arguments.output;
  if (is_among(output, imported.files) || has_model_extension(output) ||
      are_tile_inputs({&output, 1})) {
    refuse(path_text(output),
           ": the output would take the place of a source file; name a .tactus file");
  }
  for (const std::string& error : imported.errors) {
    std::cerr << "tactus: error: " << error << '\n';
  }
  report_warnings(imported.warnings, arguments.is_strict);
  const std::string errors = counted(imported.errors.size(), "error");
  if (arguments.is_strict && !imported.errors.empty()) {
    refuse("nothing is written, because of ", errors);
  }
  const Pack pack = within(path_text(inputs.front()), [&] {
    for (const auto& [name, settings] : tiles.settings) {
      or_refuse(source::configure_tile(imported.tiles, name, settings));
    }
    return or_refuse(
        bake_tiles(imported.tiles, {arguments.options.tick_rate, tiles.layers_per_array}));
  });
  const std::vector<std::byte> bytes = pack.to_bytes();
  // The report is held until success. Writing comes last, so that nothing can fail after it.
  print_tiles(or_refuse(TileSet::from_pack(pack)));
  std::cout << "Wrote " << path_text(arguments.output) << ": " << counted(bytes.size(), "byte")
            << (imported.errors.empty() ? "" : ", despite " + errors) << ".\n";
  or_refuse(write_file(arguments.output, bytes));
}

void run_frame(const FrameArguments& arguments) {
  const Pack pack = or_refuse(load_pack(arguments.pack));
  const Flipbook flipbook = within(path_text(arguments.pack), [&] {
    const TileSet set = or_refuse(TileSet::from_pack(pack));
    return tile_named(set, arguments.tile).flipbook;
  });
  TileClock clock(arguments.clock);
  if (is_switched_off()) {
    std::cerr << "tactus: warning: TACTUS_NO_TILE_ANIMATION keeps every tile on its first frame\n";
    clock.set_enabled(false);
  }
  std::string frames;
  for (const double ms : arguments.times_ms) {
    clock.pin(ms);
    frames += frames.empty() ? "" : (arguments.json ? "," : "\n");
    frames += std::to_string(flipbook.at(clock.now()).frame);
  }
  std::cout << (arguments.json ? "{\"frames\":[" + frames + "]}" : frames) << '\n';
}

void print_tiles(const TileSet& set) {
  if (set.tiles().empty()) {
    return;
  }
  Table table(2);
  table.add_row({"tile", "path", "size", "frames", "frame (ms)", "loop (ms)", "array", "layer"});
  for (const Tile& tile : set.tiles()) {
    const Flipbook& flipbook = tile.flipbook;
    const PictureSize size = set.arrays()[tile.array].size_of(TileMap::color);
    table.add_row({tile.name, std::string(to_string(tile.look.path())),
                   words(size.width, 'x', size.height), std::to_string(flipbook.frame_count()),
                   flipbook.is_even() ? std::to_string(flipbook.frame_ms(0)) : "uneven",
                   std::to_string(flipbook.loop_ms()), std::to_string(tile.array),
                   std::to_string(tile.base_layer)});
  }
  std::cout << table << '\n' << set.summary() << ".\n";
}

}  // namespace tactus::apps
