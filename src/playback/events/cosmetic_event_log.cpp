#include "playback/events/cosmetic_event_log.hpp"

#include <algorithm>
#include <cstdlib>

#include "pack/tracks.hpp"

namespace tactus::detail {
namespace {

/// A changed input moves the tick of the play and the pass, so those are left out.
bool is_same_key(const EventRecord& a, const EventRecord& b) {
  return a.entity == b.entity && a.library == b.library && a.controller == b.controller &&
         a.subject == b.subject && a.key == b.key;
}

}  // namespace

void CosmeticEventLog::roll_back(Tick tick, std::size_t kept) {
  const std::size_t old_count = unconfirmed_.size();
  played_.take_after(tick, kept, [&](const Played& played) { unconfirmed_.push_back({played}); });
  std::reverse(unconfirmed_.begin() + static_cast<std::ptrdiff_t>(old_count), unconfirmed_.end());
  relink();
}

bool CosmeticEventLog::record(const EventRecord& record) {
  const std::uint32_t entity = record.entity.index;

  // One in the same tick, or else the oldest, so that a run of them can all move together.
  UnconfirmedEvent* match = nullptr;
  for (std::uint32_t index = entity < first_unconfirmed_.size() ? first_unconfirmed_[entity] : none;
       index != none; index = unconfirmed_[index].next) {
    UnconfirmedEvent& event = unconfirmed_[index];
    const Tick gap = std::abs(event.played.tick - record.tick);
    if (!event.is_settled && gap <= (match == nullptr ? window_ : 0) &&
        is_same_key(event.played.record, record)) {
      match = &event;
    }
  }
  if (match != nullptr) {
    match->is_settled = true;
  }
  played_.push({record.tick, match != nullptr ? match->played.record : record});
  return match == nullptr;
}

void CosmeticEventLog::expire(Tick tick, std::vector<EventRecord>& cancelled) {
  for (UnconfirmedEvent& event : unconfirmed_) {
    if (!event.is_settled && event.played.tick + window_ < tick) {
      event.is_settled = true;
      cancelled.push_back(event.played.record);
    }
  }
  relink();
}

void CosmeticEventLog::copy_from(const CosmeticEventLog& other, const Registry& from,
                                 const Registry& to) {
  played_ = other.played_;
  played_.keep_if([&](Played& played) { return translate_record(played.record, from, to); });
  unconfirmed_ = other.unconfirmed_;
  for (UnconfirmedEvent& event : unconfirmed_) {
    event.is_settled |= !translate_record(event.played.record, from, to);
  }
  relink();
}

void CosmeticEventLog::relink() {
  for (const UnconfirmedEvent& event : unconfirmed_) {
    const std::size_t entity = event.played.record.entity.index;
    first_unconfirmed_.resize(std::max(first_unconfirmed_.size(), entity + 1), none);
    first_unconfirmed_[entity] = none;
  }
  std::erase_if(unconfirmed_, [](const UnconfirmedEvent& event) { return event.is_settled; });
  next_expiry_ = std::numeric_limits<Tick>::max();
  for (auto index = static_cast<std::uint32_t>(unconfirmed_.size()); index-- > 0;) {
    UnconfirmedEvent& event = unconfirmed_[index];
    event.next = std::exchange(first_unconfirmed_[event.played.record.entity.index], index);
    next_expiry_ = std::min(next_expiry_, event.played.tick + window_ + 1);
  }
}

}  // namespace tactus::detail
