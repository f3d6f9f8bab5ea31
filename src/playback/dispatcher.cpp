#include "playback/dispatcher.hpp"

namespace tactus::detail {
namespace {

using namespace std::string_view_literals;

bool is_about_a_state(EventKind kind) {
  return kind == EventKind::enter || kind == EventKind::exit;
}

}  // namespace

Dispatcher::Dispatcher(const Registry& registry, const WorldOptions& options)
    : registry_(registry),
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
    const EventKey* key = key_of(firing);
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

void Dispatcher::jump_to(Tick tick) {
  const std::optional<Bookmark> loaded = std::exchange(loaded_, std::nullopt);
  const bool is_loaded = loaded && loaded->tick == tick;
  const Bookmark place = is_loaded ? *loaded : Bookmark{tick, 0, whole_tick, whole_tick};
  if (tick < forgotten_through_) {
    // Too far back to be a rollback: another game has been loaded.
    forget_through(std::numeric_limits<Tick>::max());
    cosmetics_.expire(std::numeric_limits<Tick>::max(), cancelled_);
    cancelled_.clear();
    forgotten_through_ = tick;
    replay_through_ = long_ago;
  } else if (tick < latest_ || place.undoable != whole_tick) {
    replay_through_ = std::max(replay_through_, latest_);
    undoable_.take_after(tick, place.undoable, [&](const Firing& firing) {
      deliver(firing, key_of(firing), Occasion::undo);
    });
    cosmetics_.roll_back(tick, place.cosmetic);
  }
  latest_ = tick;
  if (is_loaded) {
    note_saved(tick, place.state);
  }
}

void Dispatcher::begin_tick(Tick tick) {
  latest_ = tick;
  if (tick < next_due()) {
    return;
  }
  cosmetics_.expire(tick, cancelled_);
  for (const Firing& firing : cancelled_) {
    deliver(firing, key_of(firing), Occasion::cancel);
  }
  cancelled_.clear();
}

void Dispatcher::forget_through(Tick tick) {
  forgotten_through_ = std::max(forgotten_through_, tick);
  undoable_.forget_through(tick);
  cosmetics_.forget_through(tick);
  bookmarks_.forget_through(tick);
}

const EventKey* Dispatcher::key_of(const Firing& firing) const {
  if (firing.kind > EventKind::reset) {
    return nullptr;
  }
  return &registry_.library(firing.library).clips[firing.subject].events[firing.key];
}

void Dispatcher::deliver(const Firing& firing, const EventKey* key, Occasion occasion) {
  if (!handler_) {
    return;
  }
  const LibraryData& library = registry_.library(firing.library);
  const Named& subject = is_about_a_state(firing.kind)
                             ? static_cast<const Named&>(library.machines[firing.subject])
                             : library.clips[firing.subject];
  std::string_view name = firing.kind == EventKind::loop ? "loop"sv : "finish"sv;
  if (key != nullptr) {
    // Undoing a reset does the key again.
    const bool is_reversed = (firing.kind == EventKind::reset) != (occasion == Occasion::undo);
    name = is_reversed ? key->undo : key->name;
  } else if (is_about_a_state(firing.kind)) {
    name = library.machines[firing.subject].states[firing.key].name;
  }
  const Event event{.kind = firing.kind,
                    .occasion = occasion,
                    .cosmetic = key != nullptr && key->kind != EventKey::Kind::game,
                    .name = name,
                    .arguments = key != nullptr ? key->values : std::span<const Value>(),
                    .tick = firing.tick,
                    .entity = firing.entity,
                    .controller = registry_.controllers[firing.controller],
                    .clip = subject.name,
                    .path = key != nullptr ? key->path : std::string_view(),
                    .played_at = firing.played_at,
                    .ordinal = firing.ordinal,
                    .pass = firing.pass,
                    .key = firing.key};
  const bool is_replayed_alike = !event.cosmetic && occasion != Occasion::undo;
  caller_ = is_replayed_alike ? Caller::game_handler : Caller::other_handler;
  handler_(event);
  caller_ = Caller::game;
}

}  // namespace tactus::detail
