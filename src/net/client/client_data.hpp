#pragma once

#include "net/callback.hpp"
#include "net/client/auto_delay.hpp"
#include "net/client/replica_set.hpp"
#include "net/client/segment_receiver.hpp"
#include "net/client/uplink.hpp"
#include "playback/world/lifetime.hpp"

namespace tactus::detail {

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

  void stop_callbacks() {
    event_handler.set({});
    correction_handler.set({});
    loss_handler.set({});
    director.set({});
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
  Callback<Client::Director> director;
  Sample sample;
  bool is_updating = false;
  bool is_delivering = false;
};

/// The work of Client::apply().
Result<void> give_command(ClientData& client, Address address, std::string_view controller,
                          const Command& command);

}  // namespace tactus::detail
