#pragma once

#include <filesystem>

#include "common/values.hpp"
#include "tactus/c/bake.h"
#include "tactus/import/character.hpp"

struct tactus_model {
  tactus::Imported imported;
  std::vector<std::string> files;

  /// From a character file, whose times have become ticks at this rate.
  std::optional<tactus::CharacterDefinition> character;
  int character_tick_rate = 0;

  // From the last bake.
  double rig_size = 0;
  std::vector<double> errors_mm;
};

namespace tactus::capi {

inline source::Model& source_of(tactus_model* handle) {
  return require(handle, "the model").imported.model;
}

// A pack's handle is the other library's, so packs pass between the two as bytes.
Pack pack_from_c(const tactus_pack* handle);
tactus_pack* pack_to_c(const Pack& pack);

/// The handle is null after a failure.
template <typename Make>
tactus_status create_pack(tactus_pack** handle, Make make) noexcept {
  return guard([&] {
    tactus_pack*& made = require(handle, "the place for the handle");
    made = nullptr;
    made = pack_to_c(make());
  });
}

std::vector<std::filesystem::path> paths_from_c(const char* const* paths, std::size_t count);
std::vector<std::string> texts_of(std::span<const std::filesystem::path> paths);

source::Transform from_c(const tactus_transform& transform);

/// Groups a caller's numbers, such as floats into positions. Null gives none.
template <std::size_t Width, typename Number, typename Given>
std::vector<std::array<Number, Width>> groups_from_c(const Given* numbers, std::size_t count) {
  std::vector<std::array<Number, Width>> groups(numbers != nullptr ? count : 0);
  for (std::size_t index = 0; index < groups.size(); ++index) {
    std::copy_n(numbers + index * Width, Width, groups[index].begin());
  }
  return groups;
}

/// Runs of positions, one after another, such as frames or morph targets. Null gives none.
std::vector<std::vector<source::Vector>> runs_from_c(const float* positions, std::size_t run_count,
                                                     std::size_t vertex_count);

/// From an index, or -1.
std::optional<std::size_t> index_from_c(std::int64_t index, const char* name);

}  // namespace tactus::capi
