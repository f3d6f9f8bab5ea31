#pragma once

#include <deque>
#include <vector>

#include "net/wire/packets.hpp"
#include "playback/events/event_record.hpp"
#include "playback/state/state.hpp"

namespace tactus::detail {

/// What an owner has done to one entity before the server has said so.
///
/// A predicted play is known by its request's number, in place of the tick that it was played at.
/// The server's play gets the same once the answer has come, so their events are seen to be the
/// same.
class Predictions {
 public:
  struct Pending {
    std::uint64_t request = 0;
    TimedCommand command;
    std::optional<Answer> answer;
  };

  [[nodiscard]] const std::deque<Pending>& pending() const { return pending_; }
  [[nodiscard]] bool covers(std::uint32_t controller) const;

  void add(std::uint64_t request, const TimedCommand& command) {
    pending_.push_back({request, command});
  }
  void answer(std::uint64_t request, const Answer& answer);

  /// Drops those whose outcome is in the server's updates through a tick. Returns their
  /// controllers.
  std::vector<std::uint32_t> retire(Tick through);

  /// What stands for `played_at` in a request's play. No real tick is so low.
  static Tick mark_of(std::uint64_t request);

  /// Gives an event or a play of the server's its request's identity, if it came of one.
  void translate(EventRecord& record) const;
  void translate(Controller& controller) const;

 private:
  struct Granted {
    std::uint64_t request = 0;
    std::uint32_t controller = 0;
    Answer::Granted play;
  };

  template <typename Identity>
  void translate(std::uint32_t controller, Identity& identity) const;

  std::deque<Pending> pending_;
  std::deque<Granted> granted_;
};

}  // namespace tactus::detail
