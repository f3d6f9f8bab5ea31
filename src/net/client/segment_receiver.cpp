#include "net/client/segment_receiver.hpp"

namespace tactus::detail {
namespace {

// A packet that is further behind the newest could be an older one with the same low bits.
constexpr std::int64_t oldest_packet = Acknowledgement::earlier_count;
constexpr Tick oldest_tick = 60;

}  // namespace

SegmentReceiver::Verdict SegmentReceiver::receive(ByteSpan bytes, ServerHeader& header) {
  BitReader in(bytes);
  header = read_header(in);
  if (!in.ok() || bytes.size() > max_packet_bytes) {
    return Verdict::malformed;
  }
  if (header.refusal) {
    const bool is_foreign = header.refusal->protocol != protocol_version;
    return is_foreign || in.is_finished() ? Verdict::accepted : Verdict::malformed;
  }
  if (const Verdict verdict = check_header(header); verdict != Verdict::accepted) {
    return verdict;
  }
  std::vector<Segment> segments = read_segments(in, header);
  if (!in.is_finished()) {
    return Verdict::malformed;
  }
  // A server gets no further ahead than that, unless this client has stopped reading.
  if (header.segment_count - next_segment_ > 2 * segment_window) {
    return Verdict::passed_over;
  }
  note_packet(header);
  has_segments_ |= !segments.empty();
  for (Segment& segment : segments) {
    if (const std::int64_t number = segment.number; number >= segments_in_order_) {
      segments_.try_emplace(number, std::move(segment));
    }
  }
  while (segments_.contains(segments_in_order_)) {
    ++segments_in_order_;
  }
  const Tick confirmed = header.tick - header.unconfirmed_ticks;
  Tick& known = confirmations_.try_emplace(header.segment_count, confirmed).first->second;
  known = std::max(known, confirmed);
  take_confirmations();
  return Verdict::accepted;
}

SegmentReceiver::Verdict SegmentReceiver::check_header(ServerHeader& header) const {
  if (!header.is_whole) {
    header.sequence = unwrap(header.sequence, short_count_bits, newest_packet_);
    header.tick = unwrap(header.tick, short_tick_bits, newest_tick_);
    header.segment_count = unwrap(header.segment_count, short_count_bits, segment_count_);
  }
  if (newest_packet_ == 0) {
    return header.is_whole && header.sequence > 0 ? Verdict::accepted : Verdict::malformed;
  }
  const std::int64_t before = newest_packet_ - header.sequence;
  const bool is_new = before < 0 ? header.tick >= newest_tick_
                                 : before <= oldest_packet && (missing_ >> before & 1) != 0 &&
                                       header.tick <= newest_tick_ &&
                                       header.tick >= newest_tick_ - oldest_tick;
  if (!is_new) {
    return Verdict::passed_over;
  }
  return std::abs(header.tick) <= limits::tick ? Verdict::accepted : Verdict::malformed;
}

void SegmentReceiver::note_packet(const ServerHeader& header) {
  if (header.sequence > newest_packet_) {
    const std::int64_t gap = header.sequence - newest_packet_;
    missing_ = gap > oldest_packet ? ~std::uint64_t{0} : ~(~missing_ << gap);
    newest_packet_ = header.sequence;
    newest_tick_ = header.tick;
    segment_count_ = header.segment_count;
  }
  missing_ &= ~(std::uint64_t{1} << (newest_packet_ - header.sequence));
}

const Segment* SegmentReceiver::front() const {
  return next_segment_ < segments_in_order_ ? &segments_.begin()->second : nullptr;
}

void SegmentReceiver::pop() {
  if (const Segment& segment = *front(); segment.completes_tick) {
    confirmed_ = std::max(confirmed_, segment.tick);
  }
  segments_.erase(next_segment_++);
  take_confirmations();
}

void SegmentReceiver::take_confirmations() {
  while (!confirmations_.empty() && confirmations_.begin()->first <= next_segment_) {
    confirmed_ = std::max(confirmed_, confirmations_.begin()->second);
    confirmations_.erase(confirmations_.begin());
  }
}

std::optional<Acknowledgement> SegmentReceiver::acknowledgement() const {
  if (newest_packet_ == 0) {
    return std::nullopt;
  }
  return Acknowledgement{static_cast<std::uint16_t>(newest_packet_), missing_ >> 1,
                         static_cast<std::uint16_t>(segments_in_order_)};
}

bool SegmentReceiver::has_lost_packets() const {
  constexpr int reordering_packets = 32;
  return missing_ >> reordering_packets != 0;
}

}  // namespace tactus::detail
