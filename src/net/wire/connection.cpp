#include "net/wire/connection.hpp"

namespace tactus::detail {

void Connection::receive(const ClientPacket& packet, Tick now) {
  if (packet.hello && status_ == LinkStatus::connecting) {
    status_ = *packet.hello == handshake_ ? LinkStatus::connected : LinkStatus::refused;
  }
  is_refusal_pending_ = status_ == LinkStatus::refused;
  if (status_ != LinkStatus::connected) {
    return;
  }
  if (packet.acknowledgement && outbox_.acknowledge(*packet.acknowledgement, now)) {
    heard_at_ = now;
  }
  ping_ = packet.ping ? packet.ping : ping_;
  resync_ |= packet.resync.value_or(0);
  receive_requests(packet);
}

void Connection::receive_requests(const ClientPacket& packet) {
  for (; first_answer_ < packet.answered && !answers_.empty(); ++first_answer_) {
    answers_.pop_front();
  }
  for (std::size_t index = 0; index < packet.requests.size(); ++index) {
    if (packet.answered + index == requests_taken_ &&
        requests_taken_ - first_answer_ < max_requests) {
      requests_.push_back(packet.requests[index]);
      ++requests_taken_;
    }
  }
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
  if (resync_ != 0 && (!resynced_at_ || now - *resynced_at_ >= options_.resync_cooldown)) {
    outbox_.resync(std::exchange(resync_, 0));
    resynced_at_ = now;
    ++traffic_.resyncs;
  }
  outbox_.resend_lost(now);

  // Answers go in every packet, so that no update can arrive before the answer that explains it.
  ServerHeader header = make_header(now);
  bool has_news = header.pong || header.digest || !header.answers.empty();
  const std::size_t allowed = outbox_.is_congested() ? 1 : options_.max_packets_per_tick;
  for (std::size_t count = 0; count < allowed; ++count) {
    if (!std::exchange(has_news, false) && !outbox_.has_updates()) {
      break;
    }
    traffic_.join_bytes_sent += outbox_.write_packet(header, now, packet_) / 8;
    transmit(out);
    header.pong.reset();
    header.digest.reset();
  }
}

ServerHeader Connection::make_header(Tick now) {
  ServerHeader header{.pong = std::exchange(ping_, std::nullopt),
                      .first_answer = first_answer_,
                      .answers = {answers_.begin(), answers_.end()}};
  digested_at_ = digested_at_.value_or(now);
  if (options_.resync_interval != 0 && now - *digested_at_ >= options_.resync_interval) {
    header.digest = outbox_.digest();
    digested_at_ =
        header.digest ? now : *digested_at_ + std::min<Tick>(options_.resync_interval, 10);
  }
  return header;
}

void Connection::transmit(PacketBatch& out) {
  ++traffic_.packets_sent;
  traffic_.bytes_sent += packet_.bytes().size();
  out.add(id_, packet_.bytes());
  packet_.clear();
}

}  // namespace tactus::detail
