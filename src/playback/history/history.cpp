#include "playback/history/history.hpp"

#include <algorithm>
#include <cstring>

namespace tactus::detail {
namespace {

ByteRing::Position start_of(ByteRing::Position link) {
  return link - link % 2;
}

}  // namespace

const StateRecord* History::find(std::size_t slot, HistoryTime when) const {
  if (slot >= present_.size()) {
    return nullptr;
  }
  const StateRecord* record = present_[slot];
  prefetch_block(record);
  for (const VersionLink* link = record; link->since > when;) {
    if (link->older == VersionLink::no_older) {
      return nullptr;
    }
    for (const std::uint32_t position : link->further) {
      prefetch_block(replaced_.at(position), 0, 2 * line_bytes);
    }
    const bool is_whole = !link->is_patched();
    link = &past(link->older);
    record = is_whole ? static_cast<const StateRecord*>(link) : record;
  }
  return record;
}

const StateRecord& History::as_of(const StateRecord* found, HistoryTime when,
                                  Scratch& scratch) const {
  if (found->since <= when) {
    return *found;
  }
  scratch.resize(found->size());
  std::memcpy(scratch.data(), found, found->size());
  StateRecord& record = *std::launder(reinterpret_cast<StateRecord*>(scratch.data()));
  while (record.since > when) {
    unpatch(record.older, record);
  }
  return record;
}

HistoryTime History::note_write_time(Tick tick) {
  if (tick != sent_) {
    return HistoryTime::when_sent(tick);
  }
  last_late_write_ = std::max(last_late_write_, tick);
  return tick;
}

void History::save(std::uint32_t slot, Tick tick) {
  const HistoryTime when = note_write_time(tick);
  // Nothing can go back to between two writes of the same time.
  if (StateRecord& present = *present_[slot]; present.since != when || present.is_patched()) {
    present.succeed(when, replaced_.push(&present, present.size()));
    journal_.push({tick, present.older, static_cast<std::uint32_t>(present.size()), slot});
  }
}

bool History::end_patch(std::uint32_t slot, Tick tick) {
  StateRecord& present = *present_[slot];
  const HistoryTime when = note_write_time(tick);
  if (patch_.is_empty() || (present.since == when && !present.is_patched())) {
    return !patch_.is_empty();
  }
  // The journal's form is the old link, and then the old words.
  static_assert(sizeof(VersionLink) == Patch::spare_words * sizeof(PatchWord));
  const std::span<PatchWord> words = patch_.finish();
  const VersionLink link = present;
  std::memcpy(static_cast<void*>(words.data()), &link, sizeof(link));

  present.succeed(when, replaced_.push(words.data(), words.size_bytes()) + 1);
  journal_.push({tick, present.older, static_cast<std::uint32_t>(words.size_bytes()), slot});
  return true;
}

void History::unpatch(ByteRing::Position position, StateRecord& record) const {
  const std::byte* next = replaced_.at(start_of(position));
  static_cast<VersionLink&>(record) = read_packed<VersionLink>(next);
  Patch::undo(next, &record);
}

void History::write(Entity entity, Tick tick, const EntityState* state, Tick steady_until) {
  VersionLink link{note_write_time(tick)};
  if (entity.index < present_.size()) {
    save(entity.index, tick);
    link = *present_[entity.index];
  } else {
    present_.push_back(nullptr);
    journal_.push({.tick = tick, .slot = entity.index});
  }
  const EntityHead head = state != nullptr ? head_of(*state) : EntityHead();
  const std::size_t state_bytes = state != nullptr ? packed_size(head, *state) : 0;

  // A slot's block never shrinks, so it soon stops moving, and any older record fits it.
  StateRecord*& present = present_[entity.index];
  auto* block = reinterpret_cast<std::byte*>(present);
  std::size_t capacity = present != nullptr ? present->capacity : 0;
  if (sizeof(StateRecord) + state_bytes > capacity) {
    release(present);
    capacity = BlockPool::rounded_size(sizeof(StateRecord) + state_bytes);
    block = pool_.take(capacity);
  }
  present =
      new (block) StateRecord{link, steady_until, entity, static_cast<std::uint32_t>(state_bytes),
                              static_cast<std::uint32_t>(capacity)};
  if (state != nullptr) {
    pack_state(head, *state, block + sizeof(StateRecord));
  }
}

void History::forget_through(Tick tick) {
  journal_.take_through(tick, [&](const Change& change) {
    if (change.replaced != VersionLink::no_older) {
      replaced_.drop_before(start_of(change.replaced) + change.size);
    }
  });
}

void History::clear() {
  sent_ = last_late_write_ = -never;
  forget_through(std::numeric_limits<Tick>::max());
  for (; !present_.empty(); present_.pop_back()) {
    release(present_.back());
  }
}

const VersionLink& History::past(ByteRing::Position position) const {
  return *std::launder(reinterpret_cast<const VersionLink*>(replaced_.at(start_of(position))));
}

void History::undo(const Change& change) {
  StateRecord* present = present_[change.slot];

  // Slots are added one at a time at the end, and so are taken away from there.
  if (change.replaced == VersionLink::no_older) {
    release(present);
    present_.pop_back();
    return;
  }
  if (present->is_patched()) {
    unpatch(change.replaced, *present);
  } else {
    const std::uint32_t capacity = present->capacity;
    std::memcpy(static_cast<void*>(present), replaced_.at(change.replaced), change.size);
    present->capacity = capacity;
  }
  replaced_.drop_from(start_of(change.replaced));
}

void History::release(StateRecord* record) {
  if (record != nullptr) {
    pool_.give_back(reinterpret_cast<std::byte*>(record), record->capacity);
  }
}

}  // namespace tactus::detail
