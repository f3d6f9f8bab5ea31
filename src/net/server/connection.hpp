#pragma once

#include "net/server/packet_batch.hpp"
#include "net/server/prediction_inbox.hpp"
#include "net/server/segment_sender.hpp"

namespace tactus::detail {

/// The server's end of the link with one client.
class Connection {
 public:
  Connection(ClientId id, const ServerOptions& options, const Handshake& handshake,
             Traffic& traffic);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  [[nodiscard]] ClientId id() const { return id_; }
  [[nodiscard]] LinkStatus status() const { return status_; }
  [[nodiscard]] bool has_ended() const { return status_ > LinkStatus::connected; }
  [[nodiscard]] Outbox& outbox() { return outbox_; }
  [[nodiscard]] PredictionInbox& predictions() { return predictions_; }

  /// `now` is the tick of the update that will reply.
  void receive(const ClientPacket& packet, Tick now);

  /// Adds what is due to the batch.
  void send(Tick now, PacketBatch& out);

 private:
  /// The segments of one packet.
  struct Payload {
    std::vector<const Segment*> segments;
    std::size_t room = 0;
  };

  void grant_resync(Tick now);
  void refill_budget(Tick now);
  [[nodiscard]] bool can_add_segment(Tick now) const;

  /// Moves from the front of a list what fits the payload and the budget.
  void add_old_segments(std::vector<const Segment*>& list, Payload& payload);
  void add_new_segment(Payload& payload, Tick now);
  void add(const Segment& segment, Payload& payload);
  void send_packet(const Payload& payload, Tick now, PacketBatch& out);
  void transmit(PacketBatch& out);

  ClientId id_;
  const ServerOptions& options_;
  const Handshake& handshake_;
  Traffic& traffic_;
  LinkStatus status_ = LinkStatus::connecting;
  Outbox outbox_;
  SendRate rate_;
  SegmentSender sender_{rate_};
  PredictionInbox predictions_;

  /// The bytes that it may send. A packet may take it below zero.
  Fixed budget_;
  Fixed bytes_per_tick_;
  std::optional<Tick> refilled_at_;

  /// When it was first sent to, or last acknowledged something.
  std::optional<Tick> heard_at_;
  std::optional<Tick> resynced_at_;

  /// The segment that began the last restart.
  std::int64_t restarted_in_ = -1;

  // What the next update must act on.
  bool is_refusal_pending_ = false;
  bool wants_restart_ = false;
  bool is_client_full_ = false;
  std::optional<std::uint8_t> ping_;
  Buckets resync_ = 0;

  // Scratch.
  Payload payload_;
  std::vector<const Segment*> lost_;
  std::vector<const Segment*> repeats_;
  BitWriter packet_;
};

}  // namespace tactus::detail
