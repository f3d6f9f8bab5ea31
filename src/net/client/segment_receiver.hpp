#pragma once

#include <map>
#include <optional>

#include "net/wire/client_packet.hpp"
#include "net/wire/server_packet.hpp"

namespace tactus::detail {

/// Takes a server's packets, however they come, and gives each segment once and in order.
class SegmentReceiver {
 public:
  /// `passed_over` is a packet that is valid but too old, or a copy.
  enum class Verdict : std::uint8_t { accepted, passed_over, malformed };

  /// Unless it is accepted, nothing changes. The header's numbers are made whole.
  Verdict receive(ByteSpan bytes, ServerHeader& header);

  /// Null until it has come. It lasts until pop().
  [[nodiscard]] const Segment* front() const;
  void pop();

  /// The tick through which the segments that have been popped have everything.
  [[nodiscard]] Tick confirmed() const { return confirmed_; }
  [[nodiscard]] Tick newest_tick() const { return newest_tick_; }

  /// Nothing until a packet has been accepted.
  [[nodiscard]] std::optional<Acknowledgement> acknowledgement() const;

  /// Whether a packet with segments has come since this was last called.
  bool take_has_segments() { return std::exchange(has_segments_, false); }

  /// Whether one of the last packets is missing, and is not merely a little late.
  [[nodiscard]] bool has_lost_packets() const;

 private:
  [[nodiscard]] Verdict check_header(ServerHeader& header) const;
  void note_packet(const ServerHeader& header);
  void take_confirmations();

  std::map<std::int64_t, Segment> segments_;
  std::int64_t next_segment_ = 0;

  /// How many it has had, up to the first gap.
  std::int64_t segments_in_order_ = 0;

  /// By the count of segments that must be read first.
  std::map<std::int64_t, Tick> confirmations_;
  Tick confirmed_ = -limits::tick;

  // Of the newest packet, whose sequence is zero for none.
  std::int64_t newest_packet_ = 0;
  Tick newest_tick_ = 0;
  std::int64_t segment_count_ = 0;

  /// Bit n is set if the packet n before that has not come.
  std::uint64_t missing_ = 0;
  bool has_segments_ = false;
};

}  // namespace tactus::detail
