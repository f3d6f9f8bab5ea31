#pragma once

#include <optional>
#include <vector>

#include "net/wire/handshake.hpp"
#include "net/wire/numbering.hpp"
#include "pack/bits.hpp"

// A server's packet: a header and some segments. See docs/wire-format.md.
namespace tactus::detail {

// A header that is not whole has only so many low bits of its numbers.
inline constexpr int short_count_bits = 10;
inline constexpr int short_tick_bits = 12;

/// A server has no more than this many segments past the last that its client has in order.
inline constexpr std::int64_t segment_window = 1024;

struct ServerHeader {
  /// If there is one, the packet has nothing else.
  std::optional<Handshake> refusal;

  bool is_whole = false;
  std::int64_t sequence = 0;
  Tick tick = 0;

  /// How many segments the server has made.
  std::int64_t segment_count = 0;

  /// Those segments have all that has happened up to this many ticks before `tick`.
  Tick unconfirmed_ticks = 0;
  std::optional<std::uint8_t> pong;
};

/// A run of records. Segments are numbered, sent again if lost, and read in order.
struct Segment {
  std::int64_t number = 0;

  /// When it was made. Its records count their ticks from this.
  Tick tick = 0;

  /// It confirms its tick, as its first packet does. That packet may be lost.
  bool completes_tick = false;
  BitWriter bits;

  /// On the server, how many of those are for entities that are joining.
  std::size_t join_bits = 0;
};

/// No header is longer, and nor is what goes before a segment's own bits.
inline constexpr std::size_t max_header_bits = 280;
inline constexpr std::size_t max_segment_header_bits = 105;

void write_header(BitWriter& out, const ServerHeader& header);
ServerHeader read_header(BitReader& in);

/// They follow the header, whose numbers must be whole.
void write_segments(BitWriter& out, const ServerHeader& header,
                    std::span<const Segment* const> segments);
std::vector<Segment> read_segments(BitReader& in, const ServerHeader& header);

}  // namespace tactus::detail
