#include "playback/history/history.hpp"

#include <cstring>

namespace tactus::detail {

const StateRecord* History::at(std::size_t slot, Tick tick) const {
  if (slot >= present_.size()) {
    return nullptr;
  }
  const StateRecord* record = present_[slot];
  prefetch_block(record);
  while (record->since > tick) {
    if (record->older == StateRecord::no_older) {
      return nullptr;
    }
    record = &past(record->older);
  }
  return record;
}

void History::save(std::uint32_t slot, Tick tick) {
  // Nothing can go back to the middle of a tick.
  if (StateRecord& present = *present_[slot]; present.since != tick) {
    present.older = replaced_.push(&present, present.size());
    present.since = tick;
    journal_.push({tick, present.older, static_cast<std::uint32_t>(present.size()), slot});
  }
}

void History::write(Entity entity, Tick tick, const EntityState* state, Tick steady_until) {
  ByteRing::Position older = StateRecord::no_older;
  if (entity.index < present_.size()) {
    save(entity.index, tick);
    older = present_[entity.index]->older;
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
  present = new (block) StateRecord{tick,
                                    older,
                                    steady_until,
                                    entity,
                                    static_cast<std::uint32_t>(state_bytes),
                                    static_cast<std::uint32_t>(capacity)};
  if (state != nullptr) {
    pack_state(head, *state, block + sizeof(StateRecord));
  }
}

void History::forget_through(Tick tick) {
  journal_.take_through(tick, [&](const Change& change) {
    if (change.replaced != StateRecord::no_older) {
      replaced_.drop_before(change.replaced + change.size);
    }
  });
}

void History::clear() {
  forget_through(std::numeric_limits<Tick>::max());
  for (; !present_.empty(); present_.pop_back()) {
    release(present_.back());
  }
}

const StateRecord& History::past(ByteRing::Position position) const {
  return *std::launder(reinterpret_cast<const StateRecord*>(replaced_.at(position)));
}

void History::undo(const Change& change) {
  StateRecord* present = present_[change.slot];

  // Slots are added one at a time at the end, and so are taken away from there.
  if (change.replaced == StateRecord::no_older) {
    release(present);
    present_.pop_back();
    return;
  }
  const std::uint32_t capacity = present->capacity;
  std::memcpy(static_cast<void*>(present), replaced_.at(change.replaced), change.size);
  present->capacity = capacity;
  replaced_.drop_from(change.replaced);
}

void History::release(StateRecord* record) {
  if (record != nullptr) {
    pool_.give_back(reinterpret_cast<std::byte*>(record), record->capacity);
  }
}

}  // namespace tactus::detail
