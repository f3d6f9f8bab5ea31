#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tactus/import/import.hpp"
#include "tactus/pack/pack.hpp"

namespace tactus::fuzz {

using Inputs = std::vector<std::string>;

struct Target {
  std::string_view name;

  /// Returns whether the input was accepted, and throws if a promise was broken.
  bool (*run)(std::string_view input) = nullptr;

  /// For seeds that the library can write itself.
  Inputs (*make_seeds)() = nullptr;

  /// Those that it makes, and those in its folder of seeds/. All are valid.
  [[nodiscard]] Inputs seeds() const;
};

/// Throws if there is none.
const Target& find_target(std::string_view name);

/// The contents of a folder's files, by name. None if there is no such folder under tests/fuzz.
Inputs inputs_in(const std::string& folder);

bool run_bedrock(std::string_view input);
bool run_gltf(std::string_view input);
bool run_molang(std::string_view input);
bool run_pack(std::string_view input);
bool run_packets(std::string_view input);
bool run_script(std::string_view input);
bool run_state(std::string_view input);
bool run_tiles(std::string_view input);

Inputs make_bedrock_seeds();
Inputs make_pack_seeds();
Inputs make_packet_seeds();
Inputs make_state_seeds();
Inputs make_tile_seeds();

// The first halves of two targets, whose seeds are then packs too.

Result<Imported> import_gltf_input(std::string_view input);
Result<Pack> bake_tile_input(std::string_view input);

}  // namespace tactus::fuzz
