#include "playback/history.hpp"

#include <limits>

#include "playback/packed_state.hpp"

namespace tactus::detail {
namespace {

std::size_t block_size_of(const Version* version) {
  return version == nullptr ? 0 : BlockPool::rounded_size(sizeof(Version) + version->state_bytes);
}

}  // namespace

void Version::unpack(EntityState& state) const {
  unpack_state(reinterpret_cast<const std::byte*>(this + 1), state);
}

const Version* History::at(std::size_t slot, Tick tick) const {
  const Version* version = slot < present_.size() ? present_[slot] : nullptr;
  while (version != nullptr && version->since > tick) {
    version = version->older;
  }
  return version;
}

void History::write(std::uint32_t slot, Tick tick, std::uint32_t generation,
                    const EntityState* state) {
  if (slot == present_.size()) {
    present_.push_back(nullptr);
  }
  const std::size_t state_bytes = state != nullptr ? packed_size(*state) : 0;
  std::byte* block = pool_.take(sizeof(Version) + state_bytes);
  if (state != nullptr) {
    pack_state(*state, block + sizeof(Version));
  }
  Version* replaced = present_[slot];
  present_[slot] =
      new (block) Version{tick, replaced, generation, static_cast<std::uint32_t>(state_bytes)};

  // Nothing can go back to the middle of a tick.
  if (replaced != nullptr && replaced->since == tick) {
    present_[slot]->older = replaced->older;
    release(replaced);
    return;
  }
  journal_.push({tick, replaced, slot});
  past_bytes_ += block_size_of(replaced);
}

void History::forget_through(Tick tick) {
  journal_.take_through(tick, [&](const Change& change) {
    past_bytes_ -= block_size_of(change.replaced);
    release(change.replaced);
  });
}

void History::clear() {
  forget_through(std::numeric_limits<Tick>::max());
  for (Version* version : present_) {
    release(version);
  }
  present_.clear();
}

void History::undo(const Change& change) {
  release(std::exchange(present_[change.slot], change.replaced));
  past_bytes_ -= block_size_of(change.replaced);

  // Slots are added one at a time at the end, and so are taken away from there.
  if (change.replaced == nullptr) {
    present_.pop_back();
  }
}

void History::release(Version* version) {
  if (version != nullptr) {
    pool_.give_back(reinterpret_cast<std::byte*>(version), block_size_of(version));
  }
}

}  // namespace tactus::detail
