#pragma once

#include <deque>
#include <vector>

#include "net/server/send_rate.hpp"
#include "net/wire/client_packet.hpp"
#include "net/wire/server_packet.hpp"

namespace tactus::detail {

/// Keeps each segment until a client has it, and says which to send again.
class SegmentSender {
 public:
  explicit SegmentSender(SendRate& rate) : rate_(rate) {}

  [[nodiscard]] std::int64_t segment_count() const {
    return first_segment_ + std::ssize(segments_);
  }

  /// How many the client has in order.
  [[nodiscard]] std::int64_t acknowledged_segments() const { return first_segment_; }

  /// Those that were sent after the newest packet that has been acknowledged.
  [[nodiscard]] std::uint64_t bytes_on_the_way() const { return bytes_sent_ - bytes_answered_; }

  /// Returns whether it told of a packet for the first time.
  bool acknowledge(const Acknowledgement& acknowledgement, Tick now);

  /// Whether the client has long been due to answer, so that more would only pile up.
  [[nodiscard]] bool is_stalled(Tick now) const;
  [[nodiscard]] bool has_room_for_segment(Tick now) const;

  /// The result lasts until it is acknowledged.
  Segment& add_segment(Tick now);

  /// Those that seem to have been lost, oldest first.
  void list_lost(Tick now, std::vector<const Segment*>& out) const;

  /// On a link that loses packets, those that are worth sending again before they can be missed.
  void list_repeats(Tick now, std::vector<const Segment*>& out) const;

  /// With its numbers, for the next packet.
  [[nodiscard]] ServerHeader next_header(Tick now) const;
  void note_packet(std::span<const Segment* const> segments, std::size_t bytes, Tick now);

 private:
  struct SentSegment {
    Segment segment;
    Tick sent_at = 0;
    int times_sent = 0;
    bool is_delivered = false;
  };

  struct SentPacket {
    Tick tick = 0;
    std::size_t bytes = 0;

    /// The connection's total, with this one.
    std::uint64_t bytes_sent = 0;
    std::vector<std::int64_t> segments;
    bool is_delivered = false;
  };

  /// Null once it has been acknowledged.
  [[nodiscard]] SentSegment* find(std::int64_t number);
  void note_delivery(SentPacket& packet, Tick now);
  void forget_oldest_packet();

  SendRate& rate_;
  std::deque<SentSegment> segments_;
  std::int64_t first_segment_ = 0;

  /// From the oldest whose fate is unknown. Sequences start at 1.
  std::deque<SentPacket> packets_;
  std::int64_t first_packet_ = 1;

  std::uint64_t bytes_sent_ = 0;
  std::uint64_t bytes_answered_ = 0;

  // The newest packet that has been acknowledged, its tick, and when any last was.
  std::int64_t newest_delivered_ = 0;
  std::optional<Tick> newest_delivered_tick_;
  Tick acknowledged_at_ = -limits::tick;
};

}  // namespace tactus::detail
