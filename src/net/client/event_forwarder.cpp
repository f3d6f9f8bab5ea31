#include "net/client/event_forwarder.hpp"

#include "playback/step/pending_undos.hpp"

namespace tactus::detail {

void EventForwarder::add(const EventRecord& record, Occasion occasion) {
  order_ = std::max(order_, record.tick);
  notifications_.events.push_back({key_, record, occasion, order_});
}

void EventForwarder::pass_confirmed(const EventRecord& record) {
  servers_.note_done(record);
  add(record, Occasion::first);
}

void EventForwarder::pass_own(const EventRecord& record) {
  clients_.note_done(record);
  add(record, Occasion::first);
}

void EventForwarder::pass_cosmetic(const EventRecord& record, Tick now, bool is_shown) {
  if (cosmetics_.record(record, now) && is_shown) {
    notifications_.events.push_back({key_, record, Occasion::first, std::max(order_, record.tick)});
  }
}

void EventForwarder::pass_snapshot(std::span<const EventRecord> events, const EntityState& state,
                                   Tick tick) {
  std::vector<EventRecord> after;
  list_outstanding_calls({registry_.library(state.library), state.library, {}, tick, after}, state);

  // What was outstanding before the events, if they are all that happened.
  OutstandingCalls before(registry_);
  for (const EventRecord& call : after) {
    before.note_done(call);
  }
  for (std::size_t index = events.size(); index-- > 0;) {
    before.note_undone(events[index]);
  }
  balance(servers_, before.of(0), events.empty() ? tick : events.front().tick);
  for (const EventRecord& event : events) {
    pass_confirmed(event);
  }
  balance(servers_, after, tick);
}

void EventForwarder::pass_last(const EventRecord& record) {
  const std::size_t calls_before = servers_.of(0).size();
  servers_.note_done(record);
  if (record.paired_key != none && servers_.of(0).size() == calls_before) {
    add(record, Occasion::undo);
  }
  add(record, Occasion::first);
}

void EventForwarder::close(Tick tick) {
  balance(servers_, {}, tick);
  balance(clients_, {}, tick);
}

void EventForwarder::balance(OutstandingCalls& calls, std::span<const EventRecord> wanted,
                             Tick tick) {
  std::vector<EventRecord> corrections;
  calls.find_corrections(0, wanted, corrections);
  for (EventRecord& correction : corrections) {
    correction.tick = tick;
    calls.note_done(correction);
    add(reversed(correction), Occasion::undo);
  }
}

}  // namespace tactus::detail
