#include "net/server/connection.hpp"

namespace tactus::detail {
namespace {

/// While a client has this many to come, its predictions are not taken.
constexpr std::size_t max_waiting_notices = 1024;

/// What the header of a packet or of a segment usually takes, for the budget.
constexpr Fixed usual_header_bytes = 4;

}  // namespace

Connection::Connection(ClientId id, const ServerOptions& options, const Handshake& handshake,
                       Traffic& traffic)
    : id_(id),
      options_(options),
      handshake_(handshake),
      traffic_(traffic),
      outbox_(traffic),
      rate_(options.packet_bytes * std::min<std::size_t>(options.max_packets_per_tick, 1 << 16)) {}

void Connection::receive(const ClientPacket& packet, Tick now) {
  if (packet.hello && status_ == LinkStatus::connecting) {
    status_ = *packet.hello == handshake_ ? LinkStatus::connected : LinkStatus::refused;
  }
  is_refusal_pending_ = status_ == LinkStatus::refused;
  if (status_ != LinkStatus::connected) {
    return;
  }
  if (packet.acknowledgement && sender_.acknowledge(*packet.acknowledgement, now)) {
    heard_at_ = now;
  }
  if (packet.wants_restart && packet.acknowledgement) {
    // A request sent before the last restart arrived is about a fault that is already mended.
    wants_restart_ |= unwrap(packet.acknowledgement->segments, Acknowledgement::low_bits,
                             sender_.acknowledged_segments()) > restarted_in_;
  }
  ping_ = packet.ping ? packet.ping : ping_;
  resync_ |= packet.resync.value_or(0);
  is_client_full_ = packet.is_full;
  if (packet.predictions && outbox_.notice_count() < max_waiting_notices) {
    predictions_.receive(*packet.predictions);
  }
}

void Connection::grant_resync(Tick now) {
  const bool is_due = !resynced_at_ || now - *resynced_at_ >= options_.resync_cooldown;
  if (!is_due || (resync_ == 0 && !wants_restart_)) {
    return;
  }
  if (std::exchange(wants_restart_, false)) {
    restarted_in_ = sender_.segment_count();
    outbox_.restart(now);
    predictions_.restart();
    predictions_.answer(outbox_);
  }
  outbox_.resync(std::exchange(resync_, 0), now);
  resynced_at_ = now;
  ++traffic_.resyncs;
}

void Connection::refill_budget(Tick now) {
  // It saves nothing up, since a burst would only wait in the link's own queue.
  constexpr Tick longest_gap = 8;
  const Tick ticks = std::min(now - refilled_at_.value_or(now - 1), longest_gap);
  bytes_per_tick_ = rate_.bytes_per_tick(sender_.bytes_on_the_way());
  budget_ = std::min<Fixed>(budget_, 0) + bytes_per_tick_ * ticks;
  refilled_at_ = now;
}

bool Connection::can_add_segment(Tick now) const {
  // An owner's records go even if the last packet has overdrawn the budget.
  const Fixed least_budget = outbox_.has_work_for_owner() ? -bytes_per_tick_ : 0;
  return outbox_.has_work() && lost_.empty() && budget_ > least_budget && !is_client_full_ &&
         sender_.has_room_for_segment(now);
}

void Connection::send(Tick now, PacketBatch& out) {
  if (std::exchange(is_refusal_pending_, false)) {
    write_header(packet_, {.refusal = handshake_});
    transmit(out);
  }
  heard_at_ = heard_at_.value_or(now);
  if (!has_ended() && now - *heard_at_ > options_.timeout) {
    status_ = LinkStatus::timed_out;
  }
  if (status_ != LinkStatus::connected) {
    return;
  }
  grant_resync(now);
  refill_budget(now);
  lost_.clear();
  repeats_.clear();
  sender_.list_lost(now, lost_);
  sender_.list_repeats(now, repeats_);
  std::erase_if(repeats_, [&](const Segment* one) { return std::ranges::count(lost_, one) != 0; });

  const std::size_t max_packets = sender_.is_stalled(now) ? 1 : options_.max_packets_per_tick;
  for (std::size_t count = 0; count < max_packets; ++count) {
    payload_.segments.clear();
    payload_.room = options_.packet_bytes * 8 - max_header_bits;
    add_old_segments(lost_, payload_);
    add_new_segment(payload_, now);
    if (lost_.empty() && !outbox_.has_work()) {
      add_old_segments(repeats_, payload_);
    }
    if (payload_.segments.empty() && !ping_ && !outbox_.is_confirmation_due(now)) {
      break;
    }
    send_packet(payload_, now, out);
  }
  rate_.end_tick(budget_ <= 0 && (outbox_.has_work() || !lost_.empty() || !repeats_.empty()), now);
}

void Connection::add(const Segment& segment, Payload& payload) {
  payload.segments.push_back(&segment);
  traffic_.join_bytes_sent += segment.join_bits / 8;
  payload.room -= segment.bits.bit_count() + max_segment_header_bits;
  budget_ -= Fixed(segment.bits.bytes().size()) + usual_header_bytes;
}

void Connection::add_old_segments(std::vector<const Segment*>& list, Payload& payload) {
  auto next = list.begin();
  for (; next != list.end() && budget_ > 0 &&
         (*next)->bits.bit_count() + max_segment_header_bits <= payload.room;
       ++next) {
    add(**next, payload);
  }
  list.erase(list.begin(), next);
}

void Connection::add_new_segment(Payload& payload, Tick now) {
  if (!can_add_segment(now) || payload.room < Outbox::least_room_bits + max_segment_header_bits) {
    return;
  }
  Segment& segment = sender_.add_segment(now);
  const auto budget_bits = static_cast<std::size_t>(std::max<std::int64_t>(ceil(budget_) * 8, 1));
  segment.join_bits =
      outbox_.write_segment(segment.bits, payload.room - max_segment_header_bits, budget_bits, now);
  segment.completes_tick = outbox_.confirmation(now) == now;
  add(segment, payload);
}

void Connection::send_packet(const Payload& payload, Tick now, PacketBatch& out) {
  // At more packets a tick than this, a late one could pass for another with the same low bits.
  constexpr std::size_t max_packets_for_short_headers = 8;
  ServerHeader header = sender_.next_header(now);
  header.is_whole |= options_.max_packets_per_tick > max_packets_for_short_headers &&
                     bytes_per_tick_ > max_packets_for_short_headers * options_.packet_bytes;
  header.unconfirmed_ticks = now - outbox_.take_confirmation(now);
  header.pong = std::exchange(ping_, std::nullopt);
  write_header(packet_, header);
  write_segments(packet_, header, payload.segments);
  sender_.note_packet(payload.segments, packet_.bytes().size(), now);
  budget_ -= usual_header_bytes;
  transmit(out);
}

void Connection::transmit(PacketBatch& out) {
  ++traffic_.packets_sent;
  traffic_.bytes_sent += packet_.bytes().size();
  out.add(id_, packet_.bytes());
  packet_.clear();
}

}  // namespace tactus::detail
