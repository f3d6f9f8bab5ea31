#include "cli/tiles/tile_commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/warnings.hpp"
#include "common/format.hpp"
#include "import/tiles/file_kinds.hpp"
#include "io/path_text.hpp"
#include "source/input_error.hpp"
#include "tactus/io/file.hpp"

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
    const bool is_similar =
        detail::lower_case(tile.name).find(detail::lower_case(name)) != std::string::npos;
    if (is_similar && count++ < max_offered) {
      offered += (offered.empty() ? "; try " : ", ") + detail::quote(tile.name);
    }
  }
  detail::refuse("there is no tile named ", detail::quote(name),
                 offered.empty() ? "; \"tactus info\" lists a pack's tiles" : offered);
}

/// Guards against swapped arguments and stray wildcards, which would cost the user a picture.
void check_tile_output(const fs::path& output, std::span<const fs::path> inputs) {
  std::error_code ignored;
  const auto is_output = [&](const fs::path& input) {
    return fs::equivalent(input, output, ignored);
  };
  const std::string extension = detail::lower_case(output.extension().string());
  if (std::ranges::any_of(inputs, is_output) || extension == ".json" || extension == ".mcmeta" ||
      detail::tiles::kind_of_file(output) != detail::tiles::FileKind::other) {
    detail::refuse(detail::path_text(output),
                   ": the output would take the place of a source file; name a .tactus file");
  }
}

void bake_tile_files(const BakeArguments& arguments, const TileArguments& tiles) {
  const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
  ImportedTiles imported = detail::or_refuse(import_tiles(inputs, tiles.import_options));
  check_tile_output(arguments.output, imported.files);
  for (const std::string& error : imported.errors) {
    std::cerr << "tactus: error: " << error << '\n';
  }
  detail::or_refuse(report_warnings(imported.warnings, arguments.is_strict));
  const std::string errors = counted(imported.errors.size(), "error");
  if (arguments.is_strict && !imported.errors.empty()) {
    detail::refuse("nothing is written, because of ", errors);
  }
  const Pack pack = detail::within(detail::path_text(inputs.front()), [&] {
    for (const auto& [name, settings] : tiles.settings) {
      detail::or_refuse(source::configure_tile(imported.tiles, name, settings));
    }
    return detail::or_refuse(
        bake_tiles(imported.tiles, {arguments.options.tick_rate, tiles.layers_per_array}));
  });
  const std::vector<std::byte> bytes = pack.to_bytes();
  // The report is held until success. Writing comes last, so that nothing can fail after it.
  print_tiles(detail::or_refuse(TileSet::from_pack(pack)));
  std::cout << "Wrote " << detail::path_text(arguments.output) << ": "
            << counted(bytes.size(), "byte")
            << (imported.errors.empty() ? "" : ", despite " + errors) << ".\n";
  detail::or_refuse(write_file(arguments.output, bytes));
}

bool is_switched_off() {
  const char* value = std::getenv("TACTUS_NO_TILE_ANIMATION");
  return value != nullptr && *value != '\0' && std::string_view(value) != "0";
}

void print_frames(const FrameArguments& arguments) {
  const Pack pack = detail::or_refuse(load_pack(arguments.pack));
  const Flipbook flipbook = detail::within(detail::path_text(arguments.pack), [&] {
    const TileSet set = detail::or_refuse(TileSet::from_pack(pack));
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

}  // namespace

bool bakes_tiles(const BakeArguments& arguments, const TileArguments& tiles) {
  const std::vector<fs::path> inputs(arguments.inputs.begin(), arguments.inputs.end());
  return tiles.is_chosen || detail::tiles::are_tile_inputs(inputs);
}

Result<void> run_bake_tiles(const BakeArguments& arguments, const TileArguments& tiles) {
  return detail::catch_input_error([&] { bake_tile_files(arguments, tiles); });
}

Result<void> run_frame(const FrameArguments& arguments) {
  return detail::catch_input_error([&] { print_frames(arguments); });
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
                   detail::words(size.width, 'x', size.height),
                   std::to_string(flipbook.frame_count()),
                   flipbook.is_even() ? std::to_string(flipbook.frame_ms(0)) : "uneven",
                   std::to_string(flipbook.loop_ms()), std::to_string(tile.array),
                   std::to_string(tile.base_layer)});
  }
  std::cout << table << '\n' << set.summary() << ".\n";
}

}  // namespace tactus::apps
