#include "playback/step/change_log.hpp"

namespace tactus::detail {

void ChangeLog::note_event(const EventRecord& record) {
  const std::uint64_t identity = identity_of(record);
  recent_events_.push({record.tick, identity, record.entity.index});
  Slot& slot = touch(record.entity.index);
  if (const auto same = std::ranges::find(slot.undone, identity); same != slot.undone.end()) {
    slot.undone.erase(same);
  } else {
    slot.events.push_back(record);
  }
}

void ChangeLog::note_rewind(Tick tick) {
  recent_events_.take_after(tick, [&](const RecentEvent& event) {
    Slot& slot = touch(event.slot);
    slot.undone.push_back(event.identity);

    // Even if its state is as it was, its changes no longer lead to the events that it has fired.
    slot.is_replaced = true;
  });
}

void ChangeLog::note_shift(Tick by) {
  shift_ = shift_.value_or(0) + by;
  forget_through(never);
}

void ChangeLog::clear() {
  // Or every slot would come to keep the room for its largest burst.
  constexpr std::size_t max_kept_events = 64;
  for (const std::uint32_t index : touched_) {
    Slot& slot = slots_[index];
    slot.changes.clear();
    slot.events.clear();
    slot.undone.clear();
    if (std::max(slot.events.capacity(), slot.undone.capacity()) > max_kept_events) {
      slot.events.shrink_to_fit();
      slot.undone.shrink_to_fit();
    }
    slot.is_listed = false;
    slot.is_written = false;
    slot.is_replaced = false;
  }
  touched_.clear();
  shift_.reset();
}

}  // namespace tactus::detail
