#include "debug/state_log.hpp"

#include <algorithm>
#include <utility>

#include "tactus/math/hash.hpp"

namespace tactus::godot {
namespace {

/// Time for a peer that is behind to reach the same tick, and for the editor to ask.
constexpr Tick final_ticks_kept = 600;

// A game may load from before a short history, and a long one would hold up the report.
constexpr Tick shortest_wait = 120;
constexpr Tick longest_wait = 600;

}  // namespace

void StateLog::add_final(Tick tick, Bytes state) {
  if (tick < last_final_) {
    restart();
  }
  put(tick, state);
  position_ = tick;
  confirm(tick);
}

bool StateLog::note_save(Tick tick, Bytes state, Tick history) {
  if (position_ && tick < *position_) {
    restart();
  }
  // The very first that it sees may not have been its tick's first.
  const Tick before = position_.value_or(tick);
  position_ = tick;
  const auto old = states_.find(tick);
  if (tick == before) {
    if (old != states_.end()) {
      old->second.last_hash = hash_bytes(state);
    }
    return false;
  }

  if (!std::exchange(has_saved_, true) && !states_.empty() && states_.rbegin()->first >= tick) {
    last_replay_length_ = states_.rbegin()->first - before;
  }
  const bool differs = old != states_.end() && old->second.hash != hash_bytes(state);
  // A replay has run these again without saving them.
  erase_between(before, tick);
  put(tick, state);
  confirm(tick - std::clamp(history, shortest_wait, longest_wait));
  return differs && !std::exchange(has_differed_, true);
}

void StateLog::note_load(Tick tick, Bytes state) {
  if (tick < last_final_) {
    restart();
  }
  const std::uint64_t hash = hash_bytes(state);
  const auto own = states_.find(tick);
  if (own == states_.end() || (own->second.hash != hash && own->second.last_hash != hash)) {
    // It is a server's correction, so the ticks that led up to it were only predictions.
    erase_between(last_final_, tick + 1);
  }
  position_ = tick;
  has_saved_ = false;
  has_differed_ = false;
}

void StateLog::confirm(Tick tick) {
  last_final_ = std::max(last_final_, std::min(tick, position_.value_or(last_final_)));
  states_.erase(states_.begin(), states_.upper_bound(last_final_ - final_ticks_kept));
}

StateLog::Hashes StateLog::take_hashes() {
  Hashes taken;
  const auto end = states_.upper_bound(last_final_);
  for (auto next = states_.upper_bound(last_taken_); next != end; ++next) {
    taken.ticks.push_back(next->first);
    taken.hashes.push_back(static_cast<std::int64_t>(next->second.hash));
  }
  last_taken_ = last_final_;
  return taken;
}

StateLog::Bytes StateLog::find(Tick tick) const {
  const auto found = states_.find(tick);
  return found != states_.end() ? found->second.bytes : Bytes();
}

void StateLog::restart() {
  const std::int64_t count = restarts_ + 1;
  *this = {};
  restarts_ = count;
}

void StateLog::put(Tick tick, Bytes state) {
  const std::uint64_t hash = hash_bytes(state);
  states_[tick] = {{state.begin(), state.end()}, hash, hash};
}

void StateLog::erase_between(Tick after, Tick before) {
  if (after < before) {
    states_.erase(states_.upper_bound(after), states_.lower_bound(before));
  }
}

}  // namespace tactus::godot
