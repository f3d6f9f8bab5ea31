#pragma once

#include <cstdint>
#include <deque>
#include <map>

#include "tactus/net/policy.hpp"

namespace tactus::apps {

/// Compares the game events that one client is given with those that the server fired for it.
class EventCheck {
 public:
  void expect(NetId id, const Event& event);
  void hear(NetId id, const Event& event);

  /// The client has been told that it will not get some of them.
  void skip(NetId id, std::uint64_t count);

  [[nodiscard]] std::size_t lost() const { return lost_; }

  /// With those through a tick that have yet to come.
  [[nodiscard]] std::size_t wrong_through(Tick tick) const;

 private:
  struct Expected {
    Tick tick = 0;
    std::uint64_t id = 0;

    friend bool operator==(const Expected&, const Expected&) = default;
  };

  struct Queue {
    std::deque<Expected> events;

    /// How many may be missing before the next that comes.
    std::uint64_t excused = 0;
  };

  static Expected identify(Event event);

  std::map<NetId, Queue> queues_;
  std::size_t lost_ = 0;
  std::size_t wrong_ = 0;
};

}  // namespace tactus::apps
