#include "net/wire/server_packet.hpp"

namespace tactus::detail {
namespace {

template <typename Bits, typename Field>
void transfer_header(Bits& bits, Field& header) {
  bits.optional(header.refusal, [&](auto& handshake) { transfer_handshake(bits, handshake); });
  if (header.refusal) {
    return;
  }
  bits.flag(header.is_whole);
  if (header.is_whole) {
    bits.number(header.sequence, highest_count);
    transfer_tick(bits, header.tick);
    bits.number(header.segment_count, highest_count);
  } else {
    bits.bits(header.sequence, short_count_bits);
    bits.bits(header.tick, short_tick_bits);
    bits.bits(header.segment_count, short_count_bits);
  }
  bits.number(header.unconfirmed_ticks, 2 * limits::tick);
  bits.optional(header.pong, [&](auto& pong) { bits.bits(pong, 8); });
}

}  // namespace

void write_header(BitWriter& out, const ServerHeader& header) {
  transfer_header(out, header);
}

ServerHeader read_header(BitReader& in) {
  ServerHeader header;
  transfer_header(in, header);
  return header;
}

void write_segments(BitWriter& out, const ServerHeader& header,
                    std::span<const Segment* const> segments) {
  for (const Segment* segment : segments) {
    out.flag(true);
    out.number(header.segment_count - 1 - segment->number);
    transfer_age(out, segment->tick, header.tick);
    out.flag(segment->completes_tick);
    out.number(segment->bits.bit_count());
    out.append(segment->bits);
  }
  out.flag(false);
}

std::vector<Segment> read_segments(BitReader& in, const ServerHeader& header) {
  std::vector<Segment> segments;
  while (in.take(1) != 0) {
    Segment& segment = segments.emplace_back();
    const auto later_segments = static_cast<std::int64_t>(in.take_number(segment_window));
    segment.number = header.segment_count - 1 - later_segments;
    transfer_age(in, segment.tick, header.tick);
    segment.completes_tick = in.take(1) != 0;
    in.copy_to(segment.bits, static_cast<std::size_t>(in.take_number(max_packet_bytes * 8)));
    in.require(segment.bits.bit_count() != 0);
  }
  return segments;
}

}  // namespace tactus::detail
