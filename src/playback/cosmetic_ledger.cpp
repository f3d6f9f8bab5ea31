#include "playback/cosmetic_ledger.hpp"

#include <algorithm>
#include <cstdlib>

#include "pack/tracks.hpp"

namespace tactus::detail {
namespace {

/// A changed input moves the tick of the play and the pass, so those are left out.
bool is_same_key(const Firing& a, const Firing& b) {
  return a.entity == b.entity && a.library == b.library && a.controller == b.controller &&
         a.subject == b.subject && a.key == b.key;
}

}  // namespace

void CosmeticLedger::roll_back(Tick tick, std::size_t kept) {
  const std::size_t old_count = doubts_.size();
  played_.take_after(tick, kept, [&](const Played& played) { doubts_.push_back({played}); });
  std::reverse(doubts_.begin() + static_cast<std::ptrdiff_t>(old_count), doubts_.end());
  relink();
}

bool CosmeticLedger::record(const Firing& firing) {
  const std::uint32_t entity = firing.entity.index;

  // One in the same tick, or else the oldest, so that a run of them can all move together.
  Doubt* match = nullptr;
  for (std::uint32_t index = entity < first_doubts_.size() ? first_doubts_[entity] : none;
       index != none; index = doubts_[index].next) {
    Doubt& doubt = doubts_[index];
    const Tick gap = std::abs(doubt.played.tick - firing.tick);
    if (!doubt.is_settled && gap <= (match == nullptr ? window_ : 0) &&
        is_same_key(doubt.played.firing, firing)) {
      match = &doubt;
    }
  }
  if (match != nullptr) {
    match->is_settled = true;
  }
  played_.push({firing.tick, match != nullptr ? match->played.firing : firing});
  return match == nullptr;
}

void CosmeticLedger::expire(Tick tick, std::vector<Firing>& cancelled) {
  for (Doubt& doubt : doubts_) {
    if (!doubt.is_settled && doubt.played.tick + window_ < tick) {
      doubt.is_settled = true;
      cancelled.push_back(doubt.played.firing);
    }
  }
  relink();
}

void CosmeticLedger::copy_from(const CosmeticLedger& other, const Registry& from,
                               const Registry& to) {
  played_ = other.played_;
  played_.keep_if([&](Played& played) { return translate_firing(played.firing, from, to); });
  doubts_ = other.doubts_;
  for (Doubt& doubt : doubts_) {
    doubt.is_settled |= !translate_firing(doubt.played.firing, from, to);
  }
  relink();
}

void CosmeticLedger::relink() {
  for (const Doubt& doubt : doubts_) {
    const std::size_t entity = doubt.played.firing.entity.index;
    first_doubts_.resize(std::max(first_doubts_.size(), entity + 1), none);
    first_doubts_[entity] = none;
  }
  std::erase_if(doubts_, [](const Doubt& doubt) { return doubt.is_settled; });
  next_expiry_ = std::numeric_limits<Tick>::max();
  for (auto index = static_cast<std::uint32_t>(doubts_.size()); index-- > 0;) {
    Doubt& doubt = doubts_[index];
    doubt.next = std::exchange(first_doubts_[doubt.played.firing.entity.index], index);
    next_expiry_ = std::min(next_expiry_, doubt.played.tick + window_ + 1);
  }
}

}  // namespace tactus::detail
