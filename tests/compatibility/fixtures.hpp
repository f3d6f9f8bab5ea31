#pragma once

#include <map>
#include <string>

#include "support/random_game.hpp"
#include "tactus/math/hash.hpp"

// What users may have stored with a release: saved state, a handover and packs.
namespace tactus::test {

/// By name.
using Checksums = std::map<std::string, std::uint64_t>;

/// The libraries that the fixtures refer to.
struct FixtureLibraries {
  explicit FixtureLibraries(const std::string& folder);

  Library puppet;
  Library imp;
};

/// Plays some games, saves their states, and returns what the games themselves went on to do.
Checksums record_states(const std::string& folder);

/// The same checksums, from the files alone.
Checksums read_states(const std::string& folder);

/// The same two, for packs that have graphs and the states of those.
Checksums record_graphs(const std::string& folder);
Checksums read_graphs(const std::string& folder);

/// And for modifiers, placements and attachments.
Checksums record_modifiers(const std::string& folder);
Checksums read_modifiers(const std::string& folder);

void store(const std::string& file, std::span<const std::byte> bytes);

/// With its packs for drawing. It throws if an old client or the puppets' World goes wrong.
Checksums read_version_1(const std::string& folder);

void expect_the_recorded_future(const std::string& folder, const Library& library);

/// Of the states, events, poses and hits of the next two seconds, with no commands.
std::uint64_t checksum_of_future(World& world, const Library& library);

/// The same for one entity, whatever its handle.
std::uint64_t checksum_of_future(World& world, const Library& library, Entity entity);

std::uint64_t checksum_of_pose(const Library& library, const Sample& sample);

std::uint64_t checksum_of_crowd(const Pack& pack);

Checksums read_version_2_packs(const std::string& folder);

/// Adds those of the folder's packs for drawing, which `tactus bake` made.
void add_drawing_checksums(const std::string& folder, Checksums& checksums);

}  // namespace tactus::test
