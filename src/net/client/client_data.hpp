#pragma once

#include "net/callback.hpp"
#include "net/client/auto_delay.hpp"
#include "net/client/replica_set.hpp"
#include "net/client/segment_receiver.hpp"
#include "net/client/uplink.hpp"
#include "playback/world/lifetime.hpp"
#include "tactus/playback/entity_source.hpp"

namespace tactus::detail {

struct ClientData;

class ClientSource final : public EntitySource {
 public:
  explicit ClientSource(ClientData& of) : client(&of) {}

  [[nodiscard]] ClientView present() const override;
  [[nodiscard]] Tick oldest() const override { return floor(present().time); }
  void list(const ClientView& view, std::vector<Entity>& out) override;
  bool sample(Entity entity, const ClientView& view, Sample& out) override;

  /// Null once it has gone.
  ClientData* client;
};

struct ClientData {
  ClientData(ClientOptions given, const Handshake& agreed)
      : options(std::move(given)),
        handshake(agreed),
        predicted_controllers(predicted_controllers_of(options.policy)),
        names{{.tick_rate = options.tick_rate}},
        inbox(names, options.max_entities),
        replicas(names, options, notifications),
        uplink(handshake),
        delay(options.delay.value_or(0)) {}

  ClientData(const ClientData&) = delete;
  ClientData& operator=(const ClientData&) = delete;
  ~ClientData() { stop_callbacks(); }

  void stop_callbacks() {
    event_handler.set({});
    correction_handler.set({});
    loss_handler.set({});
    state_handler.set({});
    cosmetic_handler.set({});
    if (source) {
      source->client = nullptr;
    }
  }

  [[nodiscard]] Result<Replica*> find(Address address);

  /// Gives the notifications to the handlers, unless one of them is running.
  void deliver();

  Lifetime lifetime;
  ClientOptions options;
  Handshake handshake;
  std::vector<std::string> predicted_controllers;
  NameRegistry names;
  Notifications notifications;
  SegmentReceiver receiver;
  Inbox inbox;
  ReplicaSet replicas;
  Uplink uplink;
  ClockSync clock;
  AutoDelay auto_delay;
  Traffic traffic;

  LinkStatus status = LinkStatus::connecting;

  /// Once the link has ended.
  std::string why_ended;
  Fixed time;
  Fixed delay;

  /// By the local clock. A segment that cannot be read yet does not count.
  std::optional<Fixed> heard_at;
  bool is_blocked = false;
  std::vector<Bytes> packets;

  /// Counts predictions.
  std::uint64_t last_ticket = 0;

  /// Events that have been lost with no handler to tell.
  std::uint64_t untold_losses = 0;

  Callback<Client::EventHandler> event_handler;
  Callback<Client::CorrectionHandler> correction_handler;
  Callback<Client::LossHandler> loss_handler;
  Callback<Client::StateHandler> state_handler;
  Callback<Client::Director> cosmetic_handler;
  Sample sample;

  /// Null until it is asked for.
  std::shared_ptr<ClientSource> source;

  bool is_updating = false;
  bool is_delivering = false;
};

void fill(Sample& out, const EntityState& state, const ClientData& client, Fixed ahead);

/// The work of Client::apply().
Result<void> give_command(ClientData& client, Address address, std::string_view controller,
                          const Command& command);

}  // namespace tactus::detail
