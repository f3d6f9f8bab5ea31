#pragma once

#include <deque>

#include "net/server/outbox.hpp"
#include "net/wire/packet_batch.hpp"
#include "tactus/net/server.hpp"

namespace tactus::detail {

/// The server's end of the link with one client.
class Connection {
 public:
  Connection(ClientId id, const ServerOptions& options, const Handshake& handshake,
             Traffic& traffic)
      : id_(id), options_(options), handshake_(handshake), traffic_(traffic) {}

  [[nodiscard]] ClientId id() const { return id_; }
  [[nodiscard]] LinkStatus status() const { return status_; }
  [[nodiscard]] bool has_ended() const { return status_ > LinkStatus::connected; }
  [[nodiscard]] Outbox& outbox() { return outbox_; }

  /// `now` is the tick of the update that will reply.
  void receive(const ClientPacket& packet, Tick now);

  /// Those that have come since it was last called. Each must then be given an answer, in turn.
  std::vector<WireRequest> take_requests() { return std::exchange(requests_, {}); }
  void answer(const Answer& answer) { answers_.push_back(answer); }

  /// Adds what is due to the batch.
  void send(Tick now, PacketBatch& out);

 private:
  void receive_requests(const ClientPacket& packet);
  [[nodiscard]] ServerHeader make_header(Tick now);
  void transmit(PacketBatch& out);

  ClientId id_;
  const ServerOptions& options_;
  const Handshake& handshake_;
  Traffic& traffic_;
  LinkStatus status_ = LinkStatus::connecting;
  Outbox outbox_;

  /// When it was first sent to, or last acknowledged something.
  std::optional<Tick> heard_at_;
  std::optional<Tick> digested_at_;
  std::optional<Tick> resynced_at_;

  // What the next update must send it.
  bool is_refusal_pending_ = false;
  std::optional<std::uint8_t> ping_;
  Buckets resync_ = 0;

  std::vector<WireRequest> requests_;
  std::uint64_t requests_taken_ = 0;

  /// Until it says that it has them.
  std::deque<Answer> answers_;
  std::uint64_t first_answer_ = 0;

  BitWriter packet_;
};

}  // namespace tactus::detail
