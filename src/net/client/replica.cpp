#include "net/client/replica.hpp"

#include "playback/saving/state_writer.hpp"

namespace tactus::detail {

Replica::Replica(const NameRegistry& names, const ClientOptions& options, WireUpdate& join,
                 Notifications& notifications)
    : names_(names),
      options_(options),
      notifications_(notifications),
      key_(join.key),
      handle_(join.snapshot->handle),
      on_server_(join.snapshot->head.join->on_server),
      confirmed_(join.tick),
      forwarder_(join.key, names.registry, notifications),
      bits_received_(join.bits) {
  take_snapshot(*join.snapshot, join.tick);
  settled_due_ = simulator().next_due(settled_);
}

std::uint64_t Replica::hash() const {
  if (!hash_) {
    hash_ = hash_of(exact().state);
  }
  return *hash_;
}

std::uint64_t Replica::hash_of(const EntityState& state) const {
  return detail::hash_of(state, simulator().library(), names_.registry.controllers);
}

bool Replica::settle(Tick tick) {
  settled_.tick = confirmed_;
  if (tick <= confirmed_) {
    return true;
  }
  confirmed_ = tick;
  if (tick < settled_due_) {
    settled_.tick = tick;
    return true;
  }
  const bool fits = simulator().advance(settled_, tick, {events_, -limits::tick});
  settled_.tick = tick;
  pass_settled_events();
  return fits;
}

bool Replica::take(WireUpdate& update) {
  bits_received_ += update.bits;
  bool fits = settle(update.since);
  if (update.snapshot) {
    take_snapshot(*update.snapshot, update.tick);
  } else if (!update.changes.empty()) {
    const ShadowSimulator::Listener listener{events_, -limits::tick};
    fits &= simulator().apply_changes(settled_, update.changes, listener) &&
            simulator().advance(settled_, update.tick, listener);
    if (overlay_) {
      overlay_->predictor().note_changes(update.changes);
    }
  } else {
    return fits;
  }
  confirmed_ = settled_.tick = std::max(settled_.tick, update.tick);
  has_update_ = true;
  pass_settled_events();
  return fits;
}

void Replica::report_states(Tick through) {
  // After a jump of the clock, only the latest are worth their cost.
  constexpr Tick most_at_once = 256;
  const Tick first = std::max({last_reported_ + 1, confirmed_, through - most_at_once});
  if (first > through) {
    return;
  }
  last_reported_ = through;
  Timeline copy = settled_;
  copy.tick = confirmed_;
  std::vector<EventRecord> ignored;
  BitWriter scratch;
  for (Tick tick = first; tick <= through && simulator().advance(copy, tick, {ignored}); ++tick) {
    notifications_.states.push_back({key_, tick});
    write_saved_entity(copy.state, names_.registry, tick, scratch,
                       notifications_.states.back().bytes);
  }
}

void Replica::take_snapshot(Snapshot& snapshot, Tick tick) {
  if (snapshot.head.events_lost != 0) {
    notifications_.losses.push_back({key_, snapshot.head.events_lost});
  }
  if (snapshot.head.form == SnapshotHead::Form::gone && !snapshot.head.join) {
    // There is no state to work back from, but every earlier event has arrived.
    for (const EventRecord& event : snapshot.events) {
      forwarder_.pass_last(event);
    }
  } else {
    forwarder_.pass_snapshot(snapshot.events, snapshot.state, tick);
  }
  settled_ = {std::move(snapshot.state), tick, snapshot.head.is_frozen};
  if (overlay_) {
    overlay_->predictor().note_snapshot();
  }
}

void Replica::pass_settled_events() {
  for (const EventRecord& record : events_) {
    if (!names_.registry.is_cosmetic(record)) {
      forwarder_.pass_confirmed(record);
    } else if (overlay_) {
      // The overlay has yet to say whether it is predicting that controller.
      cosmetic_events_.push_back(record);
    } else {
      forwarder_.pass_cosmetic(record, confirmed_);
    }
  }
  events_.clear();
  settled_due_ = simulator().next_due(settled_);
  has_changed_ = true;
}

void Replica::run_ahead(Tick now) {
  if (!ahead_) {
    ahead_ = std::make_unique<Timeline>();
  }
  if (!std::exchange(is_ahead_, true) || has_update_ || ahead_->tick < confirmed_) {
    *ahead_ = settled_;
    ahead_due_ = settled_due_;
    unconfirmed_events_.clear();
  }
  if (now >= ahead_due_) {
    // A state that cannot be run on is left as it is, for the next digest to find.
    simulator().advance(*ahead_, now, {events_, now - EventDeduplicator::reach});
    for (const EventRecord& record : events_) {
      if (names_.registry.is_cosmetic(record)) {
        cosmetic_events_.push_back(record);
      } else if (unconfirmed_events_.size() < EventDeduplicator::reach) {
        unconfirmed_events_.push_back(record.tick);
      }
    }
    events_.clear();
    ahead_->tick = now;
    ahead_due_ = simulator().next_due(*ahead_);
    has_changed_ = true;
  }
  std::erase_if(unconfirmed_events_, [&](Tick tick) { return tick <= confirmed_; });
}

bool Replica::advance(Tick now) {
  if (now >= settled_due_) {
    run_ahead(now);
  } else {
    is_ahead_ = false;
  }
  timeline_of_now().tick = now;
  has_update_ = false;
  if (!std::exchange(has_changed_, false) && (!overlay_ || now < overlay_->due())) {
    return false;
  }
  hash_.reset();
  if (overlay_ || !options_.presentation.empty()) {
    overlay().advance(exact(), confirmed_, notifications_.corrections);
  }
  for (const EventRecord& record : cosmetic_events_) {
    forwarder_.pass_cosmetic(record, now,
                             !overlay_ || !overlay_->replaces_events_of(record.controller));
  }
  cosmetic_events_.clear();
  if (overlay_) {
    overlay_->show(exact(), forwarder_, true);
  }
  return true;
}

Tick Replica::due() const {
  return std::min(settled_due_, overlay_ ? overlay_->due() : never);
}

Tick Replica::first_unconfirmed_event() const {
  return is_ahead_ && !unconfirmed_events_.empty() ? unconfirmed_events_.front() : never;
}

Overlay& Replica::overlay() {
  if (!overlay_) {
    overlay_ = std::make_unique<Overlay>(address_of(key_), names_, options_, exact());
  }
  return *overlay_;
}

Result<void> Replica::apply(std::span<const ResolvedCommand> commands, std::uint32_t controller) {
  Result<void> outcome;
  for (const ResolvedCommand& command : commands) {
    outcome = outcome ? overlay().apply({exact().tick, controller, command}, exact()) : outcome;
  }
  overlay().show(exact(), forwarder_, false);
  return outcome;
}

Result<bool> Replica::predict(std::span<const ResolvedCommand> commands, std::uint32_t controller,
                              std::uint64_t ticket) {
  Predictor& predictor = overlay().predictor();
  const auto timed = [&](const ResolvedCommand& command) {
    return TimedCommand{exact().tick, controller, command};
  };
  const bool is_needed = !std::ranges::all_of(commands, [&](const ResolvedCommand& command) {
    return predictor.is_redundant(timed(command), exact());
  });
  Result<void> outcome;
  for (const ResolvedCommand& command : commands) {
    outcome = outcome && is_needed ? predictor.predict(timed(command), ticket, exact()) : outcome;
  }
  overlay().show(exact(), forwarder_, false);
  return outcome.map([&] { return is_needed; });
}

void Replica::take_answer(const Answer& answer, std::uint32_t controller) {
  if (overlay_ && answer.entity == handle_) {
    overlay_->predictor().take_answer(answer, controller);
  }
}

}  // namespace tactus::detail
