#include "common/event_check.hpp"

#include <algorithm>

namespace tactus::apps {
namespace {

/// The calls that only keep resets balanced are a client's own.
bool is_from_the_server(const Event& event) {
  return !event.cosmetic && event.occasion != Occasion::undo;
}

}  // namespace

EventCheck::Expected EventCheck::identify(Event event) {
  event.entity = {};
  return {event.tick, event.id()};
}

void EventCheck::expect(NetId id, const Event& event) {
  if (is_from_the_server(event)) {
    queues_[id].events.push_back(identify(event));
  }
}

void EventCheck::hear(NetId id, const Event& event) {
  if (!is_from_the_server(event)) {
    return;
  }
  Queue& queue = queues_[id];
  const auto found = std::ranges::find(queue.events, identify(event));
  if (found == queue.events.end()) {
    ++wrong_;
    return;
  }
  const auto missing = static_cast<std::uint64_t>(found - queue.events.begin());
  const std::uint64_t excused = std::min(missing, queue.excused);
  queue.excused -= excused;
  wrong_ += static_cast<std::size_t>(missing - excused);
  queue.events.erase(queue.events.begin(), found + 1);
}

void EventCheck::skip(NetId id, std::uint64_t count) {
  queues_[id].excused += count;
  lost_ += static_cast<std::size_t>(count);
}

std::size_t EventCheck::wrong_through(Tick tick) const {
  std::size_t wrong = wrong_;
  for (const auto& [id, queue] : queues_) {
    const auto overdue = static_cast<std::uint64_t>(std::ranges::count_if(
        queue.events, [&](const Expected& event) { return event.tick <= tick; }));
    wrong += static_cast<std::size_t>(overdue - std::min(overdue, queue.excused));
  }
  return wrong;
}

}  // namespace tactus::apps
