#include "playback/world/schedule.hpp"

#include <cstring>

namespace tactus::detail {

void Schedule::take_due(Tick tick, std::vector<std::uint32_t>& due) {
  due.clear();
  const std::uint8_t* first = low_bytes_.data();
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    const void* found =
        std::memchr(first + slot, static_cast<std::uint8_t>(tick), slots_.size() - slot);
    if (found == nullptr) {
      break;
    }
    slot = static_cast<std::size_t>(static_cast<const std::uint8_t*>(found) - first);
    if (slots_[slot].present.due == tick) {
      due.push_back(static_cast<std::uint32_t>(slot));
    }
  }
  // In a busy world the next tick is as good a bound as any. In a quiet or a tiny one, find the
  // true one. Those that are due will lower it as they are set again.
  constexpr std::size_t few_slots = 8;
  earliest_ = tick + 1;
  if (due.empty() || slots_.size() <= few_slots) {
    earliest_ = never;
    for (const WakeTimes& times : slots_) {
      earliest_ = times.present.due > tick ? std::min(earliest_, times.present.due) : earliest_;
    }
  }
}

void Schedule::rewind(Tick now, std::size_t slot_count) {
  resize(slot_count);
  // Listed with no branch, which would be mispredicted for half of them.
  moved_.resize(slot_count + 1);
  std::size_t count = 0;
  for (std::uint32_t slot = 0; slot < slot_count; ++slot) {
    moved_[count] = slot;
    count += slots_[slot].present.set_at > now ? 1U : 0U;
  }
  for (const std::uint32_t slot : std::span(moved_).first(count)) {
    const WakeTime previous = std::exchange(slots_[slot].previous, {});
    const bool holds = previous.set_at <= now;
    set_present(slot, {holds ? previous.set_at : now, holds ? previous.due : now + 1});
  }
}

void Schedule::wake_all(Tick now, std::size_t slot_count) {
  slots_.assign(slot_count, {{now, now + 1}});
  low_bytes_.assign(slot_count, static_cast<std::uint8_t>(now + 1));
  earliest_ = now + 1;
}

void Schedule::resize(std::size_t slot_count) {
  slots_.resize(slot_count);
  low_bytes_.resize(slot_count);
}

}  // namespace tactus::detail
