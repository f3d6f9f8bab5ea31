#include "playback/events/outstanding_calls.hpp"

#include <algorithm>

namespace tactus::detail {

void OutstandingCalls::note(const EventRecord& record, bool is_undo) {
  if (record.paired_key == none) {
    return;
  }
  EventRecord call = record;
  call.kind = EventKind::key;
  call.key = record.paired_key;
  call.makes_call = true;
  by_slot_.resize(std::max<std::size_t>(by_slot_.size(), call.entity.index + 1));
  std::vector<EventRecord>& calls = by_slot_[call.entity.index];

  if (record.makes_call != is_undo) {
    calls.push_back(call);
    return;
  }
  const auto newest = std::find_if(calls.rbegin(), calls.rend(), [&](const EventRecord& other) {
    return is_same_call(call, other);
  });
  if (newest != calls.rend()) {
    calls.erase(std::next(newest).base());
  }
}

void OutstandingCalls::find_corrections(std::uint32_t slot, std::span<const EventRecord> wanted,
                                        std::vector<EventRecord>& corrections) const {
  // The first calls of a kind match those on the other side, and any more are left over.
  const auto is_unmatched = [&](std::span<const EventRecord> calls, std::size_t index,
                                std::span<const EventRecord> others) {
    const auto is_alike = [&](const EventRecord& other) {
      return is_same_call(calls[index], other);
    };
    return std::ranges::count_if(calls.first(index), is_alike) >=
           std::ranges::count_if(others, is_alike);
  };
  const std::span<const EventRecord> made = of(slot);
  if (std::ranges::equal(made, wanted, [&](auto& a, auto& b) { return is_same_call(a, b); })) {
    return;
  }
  for (std::size_t index = made.size(); index-- > 0;) {
    if (is_unmatched(made, index, wanted)) {
      corrections.push_back(reversed(made[index]));
    }
  }
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    if (is_unmatched(wanted, index, made)) {
      corrections.push_back(wanted[index]);
    }
  }
}

bool OutstandingCalls::is_same_call(const EventRecord& a, const EventRecord& b) const {
  const EventKey& first = *registry_.key_of(a);
  const EventKey& second = *registry_.key_of(b);
  return a.entity == b.entity && first.signature == second.signature &&
         first.undo_signature == second.undo_signature;
}

}  // namespace tactus::detail
