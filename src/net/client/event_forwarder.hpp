#pragma once

#include "net/client/event_deduplicator.hpp"
#include "net/client/notifications.hpp"
#include "playback/events/outstanding_calls.hpp"
#include "playback/state/state.hpp"

namespace tactus::detail {

/// Passes one entity's events on to the game. It keeps the calls that have resets balanced, and
/// lets no cosmetic event through twice.
class EventForwarder {
 public:
  EventForwarder(Key key, const Registry& registry, Notifications& notifications)
      : key_(key),
        registry_(registry),
        notifications_(notifications),
        servers_(registry),
        clients_(registry) {}

  /// A game event that the server has fired.
  void pass_confirmed(const EventRecord& record);

  /// A game event of a controller that is the client's alone.
  void pass_own(const EventRecord& record);

  /// One that is not shown still counts as had.
  void pass_cosmetic(const EventRecord& record, Tick now, bool is_shown = true);

  /// Passes on the game events that led to a state. Before and after them, it makes or resets what
  /// calls it must, to leave just those that the state has outstanding.
  void pass_snapshot(std::span<const EventRecord> events, const EntityState& state, Tick tick);

  /// For the events of an entity that is leaving. A reset whose call it lacks is given that first.
  void pass_last(const EventRecord& record);

  /// Resets every call that is outstanding.
  void close(Tick tick);

 private:
  void add(const EventRecord& record, Occasion occasion);
  void balance(OutstandingCalls& calls, std::span<const EventRecord> wanted, Tick tick);

  Key key_;
  const Registry& registry_;
  Notifications& notifications_;
  OutstandingCalls servers_;
  OutstandingCalls clients_;
  EventDeduplicator cosmetics_;
  Tick order_ = -limits::tick;
};

}  // namespace tactus::detail
