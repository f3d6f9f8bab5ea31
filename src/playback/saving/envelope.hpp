#pragma once

#include <cstdint>

#include "pack/bytes.hpp"
#include "tactus/math/fixed.hpp"

// The header and the checksum around a saved state's body. See docs/state-format.md.
namespace tactus::detail {

inline constexpr std::int64_t state_format_version = 3;

enum class SavedKind : std::uint8_t { world, entity };

struct Envelope {
  SavedKind kind = SavedKind::world;
  int tick_rate = 0;
  Tick tick = 0;
  ByteSpan host_data;
  ByteSpan body;

  // These two are set by reading. Only part of the checksum may be stored.
  std::int64_t version = 0;
  std::uint64_t checksum = 0;
};

/// Replaces the contents of `out`, and returns the checksum.
std::uint64_t write_envelope(const Envelope& envelope, Bytes& out);

/// What differs between the envelopes of the format's versions.
struct EnvelopeLayout {
  std::size_t checksum_bytes = sizeof(std::uint32_t);
  bool has_host_data = true;
};

/// Of any version up to the present one, whose spans are part of `bytes`. It must be of this kind
/// and tick rate.
Result<Envelope> read_envelope(ByteSpan bytes, SavedKind kind, int tick_rate);

/// Says in an error that it is about a saved state.
tl::unexpected<Error> unusable_state(const Error& cause);

}  // namespace tactus::detail
