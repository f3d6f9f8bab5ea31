#pragma once

#include <span>
#include <vector>

#include "net/bits.hpp"
#include "playback/deed.hpp"
#include "playback/registry.hpp"

// The two things that are sent of an entity: its whole state, and the deeds that changed it.
namespace tactus::detail {

/// A longer run of them is sent as a snapshot.
inline constexpr std::size_t max_deeds = 64;

/// On the wire, a controller is its place in the state before the deeds, unless it is new.
struct WireDeed {
  Deed deed;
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
void write_deeds(BitWriter& out, std::span<const WireDeed> deeds, const LibraryData& library,
                 const ControllerNames& names, Tick now);
std::vector<WireDeed> read_deeds(BitReader& in, const LibraryData& library, ControllerNames& names,
                                 Tick now);

WireDeed to_wire(const Deed& deed, const EntityState& before);

/// Nothing if the state has no controller in that place.
std::optional<Deed> from_wire(const WireDeed& deed, const EntityState& before);

}  // namespace tactus::detail
