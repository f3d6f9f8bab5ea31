#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bake/source_reader.hpp"
#include "resources/library_set.hpp"

// Baking makes new resources and changes none, so undoing it only puts the old ones back.
namespace tactus::godot {

/// A library for each of the source's, or one for all of a tree's. They share a rig.
LibrarySet bake_all(const ReadSource& source, int tick_rate);

/// The library that holds one animation, with only that one baked again. Nothing if the result
/// would not fit the player's other clips, because the skeleton or the tick rate has changed.
/// Nothing for a tree, either.
std::optional<LibrarySet> bake_one(const ReadSource& source, const std::string& animation,
                                   const LibrarySet& old, int tick_rate);

/// Whether a skeleton's rests and motion scale must be those of the bake. Its bones' names and
/// parents always must. Where rests are ignored, so is a bake that gives no way to tell.
enum class Rests : std::uint8_t { count, ignored };

/// The animations that have been added, changed or removed since the libraries were baked, and
/// "[tree]" if a tree's nodes have.
std::vector<std::string> find_stale(const ReadSource& source, const LibrarySet& libraries,
                                    Rests rests);

/// The same for a crowd's library, which holds them all under their full names.
std::vector<std::string> find_stale_in_one(const ReadSource& source, const BakedLibrary& library);

/// Prints and returns the problems that run() returns, or the error that it throws.
gd::PackedStringArray report_bake(const std::string& node,
                                  const std::function<std::vector<std::string>()>& run);

/// The first few, for a message.
std::string list_some(std::span<const std::string> animations);

}  // namespace tactus::godot
