#include "instance/prefetcher.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace tactus::godot {
namespace {

/// Numbers, since a pointer to freed memory cannot be added to.
struct AddressRange {
  static AddressRange of(std::span<const std::byte> memory) {
    constexpr std::size_t max_bytes = 2048;
    const auto start = reinterpret_cast<std::uintptr_t>(memory.data());
    return {start, start + std::min(memory.size(), max_bytes)};
  }

  void prefetch() const {
    constexpr std::size_t line = 64;
    for (std::uintptr_t address = start - start % line; address < end; address += line) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      __builtin_prefetch(reinterpret_cast<const void*>(address));

      // Or else GCC sees a loop with no effect, and removes it.
      __asm__ volatile("");
    }
  }

  std::uintptr_t start = 0;
  std::uintptr_t end = 0;
};

struct PrefetchList {
  std::size_t count = 0;
  std::array<AddressRange, Prefetcher::max_notes> notes;
};

struct PrefetchRing {
  static constexpr std::uint64_t remembered = 4096;

  static PrefetchRing& of_thread() {
    thread_local PrefetchRing turns;
    return turns;
  }

  PrefetchList& operator[](std::uint64_t number) { return ring[number % remembered]; }

  std::uint64_t last = 1;
  std::vector<PrefetchList> ring{remembered};

  /// What is left of the next player's notes.
  std::span<const AddressRange> unfetched;
};

}  // namespace

bool Prefetcher::take_turn() {
  PrefetchRing& turns = PrefetchRing::of_thread();
  if (number_ == turns.last) {
    return false;
  }
  const PrefetchList& next = turns[number_ + 1];
  turns.unfetched = {next.notes.data(),
                     turns.last - number_ < PrefetchRing::remembered ? next.count : 0};

  // The notes that the next player will read and write.
  for (const std::uint64_t number : {number_ + 2, turns.last + 2}) {
    AddressRange::of(std::as_bytes(std::span(&turns[number], 1))).prefetch();
  }
  number_ = ++turns.last;
  turns[number_].count = 0;
  return true;
}

void Prefetcher::note(std::span<const std::span<const std::byte>> memory) {
  PrefetchRing& turns = PrefetchRing::of_thread();
  PrefetchList& turn = turns[turns.last];
  for (const std::span<const std::byte> bytes : memory) {
    if (turn.count < max_notes && !bytes.empty()) {
      turn.notes[turn.count++] = AddressRange::of(bytes);
    }
  }
}

void Prefetcher::fetch(std::size_t count) {
  std::span<const AddressRange>& unfetched = PrefetchRing::of_thread().unfetched;
  for (; count != 0 && !unfetched.empty(); --count, unfetched = unfetched.subspan(1)) {
    unfetched.front().prefetch();
  }
}

}  // namespace tactus::godot
