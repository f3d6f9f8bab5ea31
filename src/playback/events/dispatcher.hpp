#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "playback/events/cosmetic_event_log.hpp"
#include "playback/events/outstanding_calls.hpp"
#include "playback/events/save_points.hpp"
#include "playback/library/registry.hpp"
#include "playback/step/change_log.hpp"
#include "tactus/playback/world.hpp"

namespace tactus::detail {

/// Takes event records to the handler. It remembers what the handler has done, outside any saved
/// state, so that a rollback can undo that or avoid repeating it.
class Dispatcher {
 public:
  /// Who is calling the World.
  enum class Caller : std::uint8_t { game, game_handler, other_handler };

  struct LoadedSlots {
    Tick tick = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  Dispatcher(const Registry& registry, const WorldOptions& options);

  void set_handler(World::Handler handler) { handler_ = std::move(handler); }

  /// It is given each game event, whether or not there is a handler. Null for none.
  void set_change_log(ChangeLog* change_log) { change_log_ = change_log; }

  [[nodiscard]] bool is_listening() const { return handler_ || change_log_ != nullptr; }
  [[nodiscard]] Caller caller() const { return caller_; }

  /// Never calls the handler again. It is kept, since it may be running.
  void stop() { is_stopped_ = true; }

  /// Where a Step puts its event records.
  [[nodiscard]] std::vector<EventRecord>& events() { return events_; }

  /// Delivers the event records. From within a handler, it leaves them to the call that is under
  /// way.
  void flush();

  /// `state` is the checksum of a World's saved bytes.
  void note_saved(Tick tick, std::uint64_t state);
  void note_loaded(Tick tick, std::uint64_t state);

  /// Says that some slots have been given states at a tick, with these calls outstanding, in order
  /// of slot. The handler gets the difference when the game goes on. If there is none now, the game
  /// is taken to have made the calls.
  void expect_calls(const LoadedSlots& slots, std::span<const EventRecord> calls);

  [[nodiscard]] bool has_load_waiting() const { return loaded_ || expected_; }

  /// Says that the game is going on from a tick. If that is a step back, it runs the undos.
  void resume_from(Tick tick) {
    if (tick != latest_ || tick < forgotten_through_ || has_load_waiting()) {
      jump_to(tick);
    }
  }

  /// Forgets what the handler has done, as for another game, except for its outstanding calls.
  void start_afresh(Tick tick);

  /// Takes over what another's handler has done. That one is made to take back the outstanding
  /// calls that this one's libraries lack.
  void take_over_from(Dispatcher& other);

  /// The first tick in which begin_tick() may cancel something.
  [[nodiscard]] Tick next_due() const {
    return std::max(cosmetics_.next_expiry(), replay_through_ + 1);
  }

  /// Says that a tick is beginning, and cancels the cosmetic events that can no longer come.
  void begin_tick(Tick tick);

  /// Nothing at or before this tick will be rolled back.
  void forget_through(Tick tick);

  [[nodiscard]] std::size_t log_bytes() const {
    return undoable_.size() * sizeof(EventRecord) + cosmetics_.bytes();
  }

 private:
  static constexpr Tick long_ago = std::numeric_limits<Tick>::min();
  static constexpr std::size_t whole_tick = std::numeric_limits<std::size_t>::max();

  void jump_to(Tick tick);
  void find_corrections(const LoadedSlots& slots);
  void correct_calls(const LoadedSlots& slots);
  void undo(const EventRecord& record);
  void deliver(const EventRecord& record, const EventKey* key, Occasion occasion);

  const Registry& registry_;
  World::Handler handler_;
  ChangeLog* change_log_ = nullptr;
  Caller caller_ = Caller::game;
  bool is_stopped_ = false;
  std::vector<EventRecord> events_;

  /// How many of those the change log has had.
  std::size_t logged_ = 0;
  std::vector<EventRecord> cancelled_;
  TickLog<EventRecord> undoable_;
  OutstandingCalls outstanding_;
  CosmeticEventLog cosmetics_;
  SavePoints save_points_;

  /// The last load, until the game goes on from it.
  std::optional<SavePoint> loaded_;
  std::optional<LoadedSlots> expected_;
  std::vector<EventRecord> expected_calls_;
  std::vector<EventRecord> corrections_;

  /// The last tick of the present timeline, and of any that were rolled back.
  Tick latest_;
  Tick replay_through_ = long_ago;
  Tick forgotten_through_;
};

}  // namespace tactus::detail
