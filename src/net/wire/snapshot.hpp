#pragma once

#include <optional>
#include <span>
#include <vector>

#include "net/wire/numbering.hpp"
#include "pack/bits.hpp"
#include "playback/library/registry.hpp"

// A snapshot stands in for the updates that a client has not had. It is a head, the state, the
// UpdateCoder's context, and the game events that the client would have worked out from them.
namespace tactus::detail {

inline constexpr std::size_t max_events_in_snapshot = 65'536;

/// What an entity is on the server, and so what an attachment's parent stands for.
struct ServerHandle {
  std::uint32_t world = 0;
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend auto operator<=>(const ServerHandle&, const ServerHandle&) = default;
};

struct SnapshotHead {
  /// `gone` is an entity that has left the client's range.
  enum class Form : std::uint8_t { whole, delta, gone };

  /// For an entity that the client does not have yet.
  struct Join {
    Key key = 0;
    std::uint32_t generation = 0;

    /// The low bits of its library's simulation hash.
    std::uint32_t library = 0;
    ServerHandle on_server;
  };

  std::optional<Join> join;
  Form form = Form::whole;

  /// The client works out the events through this tick, and the snapshot has the rest.
  Tick since = 0;
  std::uint64_t events_lost = 0;
  bool is_frozen = false;

  /// Without it, only another snapshot can follow.
  bool has_context = false;
};

void write_head(BitWriter& out, const SnapshotHead& head, Tick now);
SnapshotHead read_head(BitReader& in, Tick now);

void write_state(BitWriter& out, const EntityState& state, const LibraryData& library,
                 const ControllerNames& names, Tick now);

/// It checks all that loading a saved state does. `state.library` is left alone.
void read_state(BitReader& in, EntityState& state, const LibraryData& library,
                ControllerNames& names, Tick now);

/// The same on every peer that has the same state.
std::uint64_t hash_of(const EntityState& state, const LibraryData& library,
                      const ControllerNames& names);

// `state` is that of the snapshot, or an empty one.
void write_events(BitWriter& out, std::span<const EventRecord> events, const EntityState& state,
                  const LibraryData& library, const ControllerNames& names, Tick now);
std::vector<EventRecord> read_events(BitReader& in, const EntityState& state,
                                     const LibraryData& library, ControllerNames& names, Tick now);

}  // namespace tactus::detail
