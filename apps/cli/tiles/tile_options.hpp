#pragma once

#include <charconv>

#include "cli/options.hpp"
#include "cli/tiles/tile_commands.hpp"
#include "tactus/flipbook/limits.hpp"
#include "tactus/math/text.hpp"

namespace tactus::apps {

inline constexpr const char* frame_notes = R"(
A frame is counted from 0, in the order that the tile plays. The shared clock never
wraps. Luanti's is in 32-bit floats, wraps at 60 s and ignores phase offsets.

Examples:
  tactus frame game.tactus --tile default_lava_source_animated.png --ms 0,375,750
  tactus frame game.tactus --tile fire.png --ms 16300,60000 --clock luanti)";

/// Whole numbers between separators: "16x32" or "100,50,100".
inline std::vector<std::uint32_t> whole_numbers(const std::string& text, char separator,
                                                std::uint32_t most) {
  std::vector<std::uint32_t> numbers;
  for (const std::string& piece : CLI::detail::split(text, separator)) {
    const std::string_view digits = trimmed(piece);
    std::uint32_t& number = numbers.emplace_back();
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size() || number > most) {
      refuse(text, " needs whole numbers up to ", most);
    }
  }
  return numbers;
}

inline std::uint32_t one_number(const std::string& text, std::uint32_t most) {
  const std::vector<std::uint32_t> numbers = whole_numbers(text, ',', most);
  if (numbers.size() != 1) {
    refuse(text, " is not one number");
  }
  return numbers.front();
}

inline PictureSize size_option(const std::string& text) {
  const std::vector<std::uint32_t> sides = whole_numbers(text, 'x', limits::frames_per_tile);
  if (sides.size() != 2) {
    refuse(text, " is not of the form 16x32");
  }
  return {sides[0], sides[1]};
}

inline std::pair<std::string, std::string> tile_and_value(const std::string& text) {
  const std::size_t sign = text.rfind('=');
  if (sign == std::string::npos) {
    refuse(text, " is not of the form TILE=NUMBER");
  }
  return {text.substr(0, sign), text.substr(sign + 1)};
}

inline void add_tile_options(CLI::App& bake, TileArguments& tiles) {
  const std::string group = "Tiles";
  const auto add = [&](const char* name, const char* type, const char* help,
                       const std::function<void(const std::string&)>& read) {
    const auto choose_and_read = [&tiles, read](const std::string& text) {
      tiles.is_chosen = true;
      read(text);
    };
    return add_repeated(bake, name, type, help, choose_and_read)->group(group);
  };
  StripOptions& strip = tiles.import_options.strip;
  bake.add_flag("--tiles", tiles.is_chosen, "Take a folder's tiles, though it has models too")
      ->group(group);
  CLI::Option* times = add(
      "--frame-ms", "MS[,MS...]", "Play plain images as strips or sheets",
      [&](const auto& text) { strip.frame_ms = whole_numbers(text, ',', limits::tile_loop_ms); });
  const auto add_frames = [&](const char* name, const char* help,
                              std::optional<std::uint32_t>& count) {
    const auto read = [&count](const std::string& text) {
      count = one_number(text, limits::frames_per_tile);
    };
    return add(name, "N", help, read)->needs(times);
  };
  CLI::Option* columns = add_frames("--columns", "How many frames they have across", strip.columns);
  CLI::Option* rows = add_frames("--rows", "How many they have down", strip.rows);
  add("--frame-size", "WxH", "Or the size of a frame; a square by default",
      [&](const auto& text) { strip.frame_size = size_option(text); })
      ->needs(times)
      ->excludes(columns, rows);
  add_frames("--frames", "How many of those frames play", strip.frames);
  bake.add_flag("--interpolate", strip.interpolate, "Fade each frame into the next")
      ->needs(times)
      ->group(group);
  bake.add_flag_callback(
          "--no-mix-alpha", [&tiles] { tiles.import_options.mix_alpha = false; },
          "Interpolate color alone, as Minecraft 1.18 does")
      ->group(group);
  add("--phase-ms", "TILE=MS", "Run a tile ahead of the shared clock", [&](const auto& text) {
    const auto [tile, ms] = tile_and_value(text);
    tiles.settings[tile].phase_ms = one_number(ms, limits::tile_loop_ms);
  });
  add("--classes", "TILE=N[,N...]", "A number for shaders, by tile or by frame",
      [&](const auto& text) {
        const auto [tile, classes] = tile_and_value(text);
        tiles.settings[tile].classes = whole_numbers(classes, ',', UINT8_MAX);
      });
  add("--single-image", "TILE", "Keep a tile off the array path",
      [&](const auto& text) { tiles.settings[text].single_image = true; });
  add_count(bake, "--layers-per-array", tiles.layers_per_array, "The most layers to an array", 2,
            limits::layers_per_array)
      ->capture_default_str()
      ->group(group);
}

inline CLI::App* add_frame(CLI::App& app, FrameArguments& arguments) {
  CLI::App* command =
      add_pack_command(app, "frame", "Print which frame a tile shows at given times",
                       arguments.pack, arguments.json);
  add_value(*command, "--tile", "NAME", arguments.tile, "A tile, as \"tactus info\" names it")
      ->required();
  const auto read_time = [&arguments](const std::string& text) {
    double& ms = arguments.times_ms.emplace_back();
    if (!CLI::detail::lexical_cast(std::string(trimmed(text)), ms) || !(ms >= 0 && ms < 0x1p53)) {
      refuse(text, " is not a time from 0 up to 2^53 ms");
    }
  };
  add_repeated(*command, "--ms", "T[,T...]", "Milliseconds since the clock started", read_time)
      ->delimiter(',')
      ->required();
  const auto read_clock = [&arguments](const std::string& name) {
    arguments.clock = name == "luanti" ? TileClock::Kind::luanti : TileClock::Kind::shared;
  };
  command->add_option_function<std::string>("--clock", read_clock, "shared, by default, or luanti")
      ->type_name("CLOCK")
      ->check(CLI::IsMember({"shared", "luanti"}).description(""));
  return command->footer(frame_notes);
}

}  // namespace tactus::apps
