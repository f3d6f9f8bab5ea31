#pragma once

#include <span>
#include <vector>

#include "pack/bits.hpp"
#include "playback/library/registry.hpp"
#include "playback/step/change_log.hpp"

// The two things that are sent of an entity: its whole state, and the changes to it.
namespace tactus::detail {

/// A longer run of them is sent as a snapshot.
inline constexpr std::size_t max_changes = 64;

/// On the wire, a controller is its place in the state before the changes, unless it is new.
struct WireChange {
  ChangeRecord change;
  std::uint32_t place = none;
};

void write_snapshot(BitWriter& out, const EntityState& state, const LibraryData& library,
                    const ControllerNames& names, Tick now);

/// It checks all that loading a saved state does. `state.library` is left alone.
void read_snapshot(BitReader& in, EntityState& state, const LibraryData& library,
                   ControllerNames& names, Tick now);

/// The same on every peer that has the same state.
std::uint64_t hash_of(const EntityState& state, const LibraryData& library,
                      const ControllerNames& names);

/// There must be at least one, and none after `now`.
void write_changes(BitWriter& out, std::span<const WireChange> changes, const LibraryData& library,
                   const ControllerNames& names, Tick now);
std::vector<WireChange> read_changes(BitReader& in, const LibraryData& library,
                                     ControllerNames& names, Tick now);

WireChange to_wire(const ChangeRecord& change, const EntityState& before);

/// Nothing if the state has no controller in that place.
std::optional<ChangeRecord> from_wire(const WireChange& change, const EntityState& before);

}  // namespace tactus::detail
