#include "prefetcher.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "tactus/math/compiler.hpp"

namespace tactus::godot {
namespace {

constexpr std::size_t line_bytes = 64;

/// From the start of a line.
AddressRange range_of(std::span<const std::byte> memory) {
  constexpr std::size_t max_bytes = 2048;
  const auto start = reinterpret_cast<std::uintptr_t>(memory.data());
  return {start - start % line_bytes, start + std::min(memory.size(), max_bytes)};
}

void prefetch_line(std::uintptr_t address) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  detail::prefetch(reinterpret_cast<const void*>(address));
  detail::prevent_loop_removal();
}

void prefetch(const AddressRange& range) {
  for (std::uintptr_t address = range.start; address < range.end; address += line_bytes) {
    prefetch_line(address);
  }
}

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
  std::span<AddressRange> unfetched;
};

}  // namespace

bool Prefetcher::take_turn() {
  PrefetchRing& turns = PrefetchRing::of_thread();
  if (number_ == turns.last) {
    return false;
  }
  PrefetchList& next = turns[number_ + 1];
  turns.unfetched = {next.notes.data(),
                     turns.last - number_ < PrefetchRing::remembered ? next.count : 0};

  // The notes that the next player will read and write.
  const std::size_t used = offsetof(PrefetchList, notes) + turns.unfetched.size_bytes();
  for (const std::uint64_t number : {number_ + 2, turns.last + 2}) {
    prefetch(range_of(std::as_bytes(std::span(&turns[number], 1)).first(used)));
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
      turn.notes[turn.count++] = range_of(bytes);
    }
  }
}

void Prefetcher::fetch(std::size_t count) {
  std::span<AddressRange>& unfetched = PrefetchRing::of_thread().unfetched;
  for (; count != 0 && !unfetched.empty(); --count, unfetched = unfetched.subspan(1)) {
    prefetch(unfetched.front());
  }
}

Prefetcher::Interleaved::Interleaved() : unfetched_(PrefetchRing::of_thread().unfetched) {}

void Prefetcher::Interleaved::fetch_some() const {
  for (int lines = 3; lines != 0 && !unfetched_.empty(); --lines) {
    AddressRange& range = unfetched_.front();
    prefetch_line(std::exchange(range.start, range.start + line_bytes));
    unfetched_ = unfetched_.subspan(range.start >= range.end ? 1 : 0);
  }
}

}  // namespace tactus::godot
