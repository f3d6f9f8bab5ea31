#pragma once

#include "import/tiles/aseprite/aseprite.hpp"

namespace tactus::detail::tiles::aseprite {

/// The entries whose names differ only in their numbers: one layer of a sprite, or of a tag.
struct Run {
  EntryName name;

  /// How many runs before it have the same name.
  std::size_t copy = 0;

  /// By number.
  std::map<std::uint32_t, std::size_t> entries;

  [[nodiscard]] std::uint32_t first() const { return entries.begin()->first; }
  [[nodiscard]] std::uint32_t last() const { return entries.rbegin()->first; }
};

/// In the order that they begin.
std::vector<Run> gather_runs(std::span<const EntryName> names, std::span<const Layer> layers);

/// For a sheet that is split by tags, and does not list them.
std::vector<Tag> tags_of_runs(std::span<const Run> runs);

/// The number that stands for a sprite's first frame. A format such as {frame1} adds to it.
std::uint32_t first_number(std::span<const Run> runs, std::span<const Tag> tags);

}  // namespace tactus::detail::tiles::aseprite
