#include "net/server/segment_sender.hpp"

namespace tactus::detail {
namespace {

constexpr std::size_t max_packets_on_the_way = 4096;

/// A packet is lost once one has come that was sent this much later.
constexpr Tick reordering_ticks = 6;

/// A segment that loses every copy holds up the rest for a round trip. Where that would be seen, a
/// small one is worth a third copy: it costs little more than the headers of the packet it joins.
int copies_of(const Segment& segment, const LinkMeter& meter) {
  constexpr std::size_t small_bytes = 128;
  constexpr Tick visible_stall = 6;
  const bool is_worth_more =
      segment.bits.bytes().size() <= small_bytes && meter.base_round_trip() >= visible_stall;
  if (meter.loss() > Fixed::ratio(1, is_worth_more ? 20 : 4)) {
    return 3;
  }
  return meter.loss() > Fixed::ratio(1, 64) ? 2 : 1;
}

}  // namespace

SegmentSender::SentSegment* SegmentSender::find(std::int64_t number) {
  return number >= first_segment_ ? &segments_[static_cast<std::size_t>(number - first_segment_)]
                                  : nullptr;
}

bool SegmentSender::acknowledge(const Acknowledgement& acknowledgement, Tick now) {
  constexpr int low_bits = Acknowledgement::low_bits;
  const std::int64_t end = first_packet_ + std::ssize(packets_);
  const std::int64_t newest = unwrap(acknowledgement.newest_packet, low_bits, end);
  const std::int64_t in_order = unwrap(acknowledgement.segments, low_bits, first_segment_);
  if (newest >= end || in_order > segment_count()) {
    return false;
  }
  bool has_new = false;
  for (std::int64_t sequence = std::max(first_packet_, newest - Acknowledgement::earlier_count);
       sequence <= newest; ++sequence) {
    SentPacket& packet = packets_[static_cast<std::size_t>(sequence - first_packet_)];
    const bool has_come =
        sequence == newest || (acknowledgement.missing >> (newest - sequence - 1) & 1) == 0;
    if (has_come && !packet.is_delivered) {
      has_new = true;
      note_delivery(packet, now);
    }
  }
  for (; first_segment_ < in_order; ++first_segment_) {
    segments_.pop_front();
  }
  if (newest >= newest_delivered_ && !segments_.empty()) {
    // It says that it lacks this one, whatever became of its packet.
    segments_.front().is_delivered = false;
  }
  newest_delivered_ = std::max(newest_delivered_, newest);
  while (!packets_.empty() && newest_delivered_tick_ &&
         (packets_.front().is_delivered ||
          packets_.front().tick + reordering_ticks < *newest_delivered_tick_)) {
    forget_oldest_packet();
  }
  return has_new;
}

void SegmentSender::note_delivery(SentPacket& packet, Tick now) {
  packet.is_delivered = true;
  acknowledged_at_ = now;
  bytes_answered_ = std::max(bytes_answered_, packet.bytes_sent);
  newest_delivered_tick_ = std::max(newest_delivered_tick_.value_or(packet.tick), packet.tick);

  // A client is in no hurry to acknowledge a packet with no segments.
  if (!packet.segments.empty()) {
    rate_.note_delivery(packet.tick, packet.bytes, now);
  }
  for (const std::int64_t number : packet.segments) {
    if (SentSegment* sent = find(number)) {
      sent->is_delivered = true;
    }
  }
}

void SegmentSender::forget_oldest_packet() {
  if (const SentPacket& packet = packets_.front(); !packet.segments.empty()) {
    rate_.note_fate(packet.tick, !packet.is_delivered);
  }
  packets_.pop_front();
  ++first_packet_;
}

bool SegmentSender::is_stalled(Tick now) const {
  constexpr Tick least_wait = 30;
  return !segments_.empty() && now - std::max(acknowledged_at_, segments_.front().segment.tick) >
                                   std::max(2 * rate_.meter().timeout(), least_wait);
}

bool SegmentSender::has_room_for_segment(Tick now) const {
  return std::ssize(segments_) < segment_window && !is_stalled(now);
}

Segment& SegmentSender::add_segment(Tick now) {
  return segments_.emplace_back(SentSegment{{segment_count(), now}, now}).segment;
}

void SegmentSender::list_lost(Tick now, std::vector<const Segment*>& out) const {
  const Tick timeout = rate_.meter().timeout();
  for (const SentSegment& sent : segments_) {
    if (!sent.is_delivered && now - sent.sent_at > timeout) {
      out.push_back(&sent.segment);
    }
  }
}

void SegmentSender::list_repeats(Tick now, std::vector<const Segment*>& out) const {
  for (const SentSegment& sent : segments_) {
    const int copies = copies_of(sent.segment, rate_.meter());
    if (!sent.is_delivered && sent.times_sent % copies != 0 && sent.sent_at < now &&
        now - sent.sent_at <= copies) {
      out.push_back(&sent.segment);
    }
  }
}

ServerHeader SegmentSender::next_header(Tick now) const {
  // Low bits are enough if the client has had a packet that is well within their reach.
  const std::int64_t sequence = first_packet_ + std::ssize(packets_);
  const bool is_near = newest_delivered_tick_ &&
                       now - *newest_delivered_tick_ < (1 << (short_tick_bits - 3)) &&
                       sequence - newest_delivered_ < (1 << (short_count_bits - 2));
  return {
      .is_whole = !is_near, .sequence = sequence, .tick = now, .segment_count = segment_count()};
}

void SegmentSender::note_packet(std::span<const Segment* const> segments, std::size_t bytes,
                                Tick now) {
  bytes_sent_ += bytes;
  SentPacket& packet = packets_.emplace_back(SentPacket{now, bytes, bytes_sent_});
  for (const Segment* segment : segments) {
    packet.segments.push_back(segment->number);
    SentSegment& sent = *find(segment->number);
    sent.sent_at = now;
    ++sent.times_sent;
  }
  if (packets_.size() > max_packets_on_the_way) {
    forget_oldest_packet();
  }
}

}  // namespace tactus::detail
