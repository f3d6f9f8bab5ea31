#include "playback/dispatcher.hpp"

namespace tactus::detail {

Dispatcher::Dispatcher(const Registry& registry, const WorldOptions& options)
    : registry_(registry),
      outstanding_(registry),
      cosmetics_(options.cosmetic_window),
      latest_(options.start),
      forgotten_through_(options.start) {}

void Dispatcher::flush() {
  if (caller_ != Caller::game) {
    return;
  }
  // By index and by copy, since a handler that destroys an entity adds to them.
  for (std::size_t index = 0; index < firings_.size() && handler_; ++index) {
    const Firing firing = firings_[index];
    const EventKey* key = registry_.key_of(firing);
    if (key != nullptr && key->kind != EventKey::Kind::game) {
      bookmarks_.note_event(firing.tick);
      if (cosmetics_.record(firing)) {
        deliver(firing, key, Occasion::first);
      }
      continue;
    }
    if (key != nullptr && !key->undo.empty()) {
      bookmarks_.note_event(firing.tick);
      undoable_.push(firing);
    }
    outstanding_.note_done(firing);
    deliver(firing, key, firing.tick <= replay_through_ ? Occasion::replay : Occasion::first);
  }
  firings_.clear();
}

void Dispatcher::note_saved(Tick tick, std::uint64_t state) {
  // Straight after a load it is the same state, and the logs have yet to be cut back to it.
  if (!loaded_) {
    bookmarks_.add({tick, state, undoable_.count_at(tick), cosmetics_.count_at(tick)});
  }
}

void Dispatcher::note_loaded(Tick tick, std::uint64_t state) {
  loaded_ = bookmarks_.find(tick, state).value_or(Bookmark{tick, state, whole_tick, whole_tick});
}

void Dispatcher::expect_calls(const LoadedSlots& slots, std::span<const Firing> calls) {
  expected_ = slots;
  expected_calls_.assign(calls.begin(), calls.end());
  if (!handler_) {
    expected_.reset();
    find_corrections(slots);
    for (const Firing& correction : corrections_) {
      outstanding_.note_done(correction);
    }
  }
}

void Dispatcher::take_over_from(Dispatcher& other) {
  const auto translate = [&](Firing& firing) {
    return translate_firing(firing, other.registry_, registry_);
  };
  undoable_ = other.undoable_;
  undoable_.keep_if(translate);
  cosmetics_.copy_from(other.cosmetics_, other.registry_, registry_);
  bookmarks_ = other.bookmarks_;
  latest_ = other.latest_;
  replay_through_ = other.replay_through_;
  forgotten_through_ = other.forgotten_through_;

  std::vector<Firing> lost;
  for (std::uint32_t slot = 0; slot < other.outstanding_.slot_count(); ++slot) {
    for (const Firing& call : other.outstanding_.of(slot)) {
      if (Firing translated = call; translate(translated)) {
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
  const std::optional<Bookmark> loaded = std::exchange(loaded_, std::nullopt);
  const bool is_loaded = loaded && loaded->tick == tick;
  const Bookmark place = is_loaded ? *loaded : Bookmark{tick, 0, whole_tick, whole_tick};
  if (tick < forgotten_through_) {
    // Too far back to be a rollback: another game has been loaded.
    start_afresh(tick);
  } else if (tick < latest_ || place.undoable != whole_tick) {
    replay_through_ = std::max(replay_through_, latest_);
    undoable_.take_after(tick, place.undoable, [&](const Firing& firing) { undo(firing); });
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
  std::span<const Firing> wanted = expected_calls_;
  const std::uint32_t used = wanted.empty() ? 0 : wanted.back().entity.index + 1;
  const std::uint32_t end = std::min(slots.end, std::max(used, outstanding_.slot_count()));
  corrections_.clear();
  for (std::uint32_t slot = slots.first; slot < end; ++slot) {
    const auto later =
        std::ranges::find_if(wanted, [&](const Firing& call) { return call.entity.index != slot; });
    outstanding_.find_corrections(slot, {wanted.begin(), later}, corrections_);
    wanted = {later, wanted.end()};
  }
}

void Dispatcher::correct_calls(const LoadedSlots& slots) {
  find_corrections(slots);
  for (Firing& correction : corrections_) {
    // It is logged, so that going back to before the load takes it back too.
    correction.tick = slots.tick;
    bookmarks_.note_event(slots.tick);
    undoable_.push(correction);
    undo(reversed(correction));
  }
}

void Dispatcher::undo(const Firing& firing) {
  outstanding_.note_undone(firing);
  deliver(firing, registry_.key_of(firing), Occasion::undo);
}

void Dispatcher::begin_tick(Tick tick) {
  latest_ = tick;
  if (tick < next_due()) {
    return;
  }
  cosmetics_.expire(tick, cancelled_);
  for (const Firing& firing : cancelled_) {
    deliver(firing, registry_.key_of(firing), Occasion::cancel);
  }
  cancelled_.clear();
}

void Dispatcher::forget_through(Tick tick) {
  forgotten_through_ = std::max(forgotten_through_, tick);
  undoable_.forget_through(tick);
  cosmetics_.forget_through(tick);
  bookmarks_.forget_through(tick);
}

void Dispatcher::deliver(const Firing& firing, const EventKey* key, Occasion occasion) {
  if (!handler_ || is_stopped_) {
    return;
  }
  const Event event = event_of(firing, key, registry_, occasion);
  const bool is_replayed_alike = !event.cosmetic && occasion != Occasion::undo;
  caller_ = is_replayed_alike ? Caller::game_handler : Caller::other_handler;
  handler_(event);
  caller_ = Caller::game;
}

}  // namespace tactus::detail
