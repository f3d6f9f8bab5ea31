#include "playback/events/dispatcher.hpp"

namespace tactus::detail {

Dispatcher::Dispatcher(const Registry& registry, const WorldOptions& options)
    : registry_(registry),
      outstanding_(registry),
      cosmetics_(options.cosmetic_window),
      latest_(options.start),
      forgotten_through_(options.start) {}

void Dispatcher::flush() {
  // At once, since a handler may untrack an entity whose events it has yet to be given.
  for (; change_log_ != nullptr && logged_ < events_.size(); ++logged_) {
    if (!registry_.is_cosmetic(events_[logged_])) {
      change_log_->note_event(events_[logged_]);
    }
  }
  if (caller_ != Caller::game) {
    return;
  }
  // By index and by copy, since a handler that destroys an entity adds to them.
  for (std::size_t index = 0; index < events_.size() && handler_; ++index) {
    const EventRecord record = events_[index];
    const EventKey* key = registry_.key_of(record);
    if (key != nullptr && key->kind != EventKey::Kind::game) {
      save_points_.note_event(record.tick);
      if (cosmetics_.record(record)) {
        deliver(record, key, Occasion::first);
      }
      continue;
    }
    if (key != nullptr && !key->undo.empty()) {
      save_points_.note_event(record.tick);
      undoable_.push(record);
    }
    outstanding_.note_done(record);
    deliver(record, key, record.tick <= replay_through_ ? Occasion::replay : Occasion::first);
  }
  events_.clear();
  logged_ = 0;
}

void Dispatcher::note_saved(Tick tick, std::uint64_t state) {
  // Straight after a load it is the same state, and the logs have yet to be cut back to it.
  if (!loaded_) {
    save_points_.add({tick, state, undoable_.count_at(tick), cosmetics_.count_at(tick)});
  }
}

void Dispatcher::note_loaded(Tick tick, std::uint64_t state) {
  loaded_ = save_points_.find(tick, state).value_or(SavePoint{tick, state, whole_tick, whole_tick});
}

void Dispatcher::expect_calls(const LoadedSlots& slots, std::span<const EventRecord> calls) {
  expected_ = slots;
  expected_calls_.assign(calls.begin(), calls.end());
  if (!handler_) {
    expected_.reset();
    find_corrections(slots);
    for (const EventRecord& correction : corrections_) {
      outstanding_.note_done(correction);
    }
  }
}

void Dispatcher::take_over_from(Dispatcher& other) {
  const auto translate = [&](EventRecord& record) {
    return translate_record(record, other.registry_, registry_);
  };
  undoable_ = other.undoable_;
  undoable_.keep_if(translate);
  cosmetics_.copy_from(other.cosmetics_, other.registry_, registry_);
  save_points_ = other.save_points_;
  latest_ = other.latest_;
  replay_through_ = other.replay_through_;
  forgotten_through_ = other.forgotten_through_;

  std::vector<EventRecord> lost;
  for (std::uint32_t slot = 0; slot < other.outstanding_.slot_count(); ++slot) {
    for (const EventRecord& call : other.outstanding_.of(slot)) {
      if (EventRecord translated = call; translate(translated)) {
        outstanding_.note_done(translated);
      } else {
        lost.push_back(call);
      }
    }
  }
  for (; !lost.empty(); lost.pop_back()) {
    other.undo(lost.back());
  }
}

void Dispatcher::start_afresh(Tick tick) {
  forget_through(std::numeric_limits<Tick>::max());
  cosmetics_.expire(std::numeric_limits<Tick>::max(), cancelled_);
  cancelled_.clear();
  forgotten_through_ = tick;
  replay_through_ = long_ago;
  latest_ = tick;
}

void Dispatcher::jump_to(Tick tick) {
  const std::optional<SavePoint> loaded = std::exchange(loaded_, std::nullopt);
  const bool is_loaded = loaded && loaded->tick == tick;
  const SavePoint place = is_loaded ? *loaded : SavePoint{tick, 0, whole_tick, whole_tick};
  if (tick < forgotten_through_) {
    // Too far back to be a rollback: another game has been loaded.
    start_afresh(tick);
  } else if (tick < latest_ || place.undoable != whole_tick) {
    replay_through_ = std::max(replay_through_, latest_);
    undoable_.take_after(tick, place.undoable, [&](const EventRecord& record) { undo(record); });
    cosmetics_.roll_back(tick, place.cosmetic);
  }
  latest_ = tick;
  const std::optional<LoadedSlots> expected = std::exchange(expected_, std::nullopt);
  if (expected && expected->tick == tick && handler_) {
    correct_calls(*expected);
  }
  if (is_loaded) {
    note_saved(tick, place.state);
  }
}

void Dispatcher::find_corrections(const LoadedSlots& slots) {
  std::span<const EventRecord> wanted = expected_calls_;
  const std::uint32_t used = wanted.empty() ? 0 : wanted.back().entity.index + 1;
  const std::uint32_t end = std::min(slots.end, std::max(used, outstanding_.slot_count()));
  corrections_.clear();
  for (std::uint32_t slot = slots.first; slot < end; ++slot) {
    const auto later = std::ranges::find_if(
        wanted, [&](const EventRecord& call) { return call.entity.index != slot; });
    outstanding_.find_corrections(slot, {wanted.begin(), later}, corrections_);
    wanted = {later, wanted.end()};
  }
}

void Dispatcher::correct_calls(const LoadedSlots& slots) {
  find_corrections(slots);
  for (EventRecord& correction : corrections_) {
    // It is logged, so that going back to before the load takes it back too.
    correction.tick = slots.tick;
    save_points_.note_event(slots.tick);
    undoable_.push(correction);
    undo(reversed(correction));
  }
}

void Dispatcher::undo(const EventRecord& record) {
  outstanding_.note_undone(record);
  deliver(record, registry_.key_of(record), Occasion::undo);
}

void Dispatcher::begin_tick(Tick tick) {
  latest_ = tick;
  if (tick < next_due()) {
    return;
  }
  cosmetics_.expire(tick, cancelled_);
  for (const EventRecord& record : cancelled_) {
    deliver(record, registry_.key_of(record), Occasion::cancel);
  }
  cancelled_.clear();
}

void Dispatcher::forget_through(Tick tick) {
  forgotten_through_ = std::max(forgotten_through_, tick);
  undoable_.forget_through(tick);
  cosmetics_.forget_through(tick);
  save_points_.forget_through(tick);
  if (change_log_ != nullptr) {
    change_log_->forget_through(tick);
  }
}

void Dispatcher::deliver(const EventRecord& record, const EventKey* key, Occasion occasion) {
  if (!handler_ || is_stopped_) {
    return;
  }
  const Event event = event_of(record, key, registry_, occasion);
  const bool is_replayed_alike = !event.cosmetic && occasion != Occasion::undo;
  caller_ = is_replayed_alike ? Caller::game_handler : Caller::other_handler;
  handler_(event);
  caller_ = Caller::game;
}

}  // namespace tactus::detail
