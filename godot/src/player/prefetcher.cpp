#include "player/prefetcher.hpp"

#include <vector>

namespace tactus::godot {
namespace {

struct Turns {
  static constexpr std::uint64_t remembered = 4096;

  std::uint64_t last = 1;
  std::vector<PrefetchList> footprints{remembered};
};

}  // namespace

PrefetchList* Prefetcher::take_turn() {
  thread_local Turns turns;
  if (turn_ == turns.last) {
    return nullptr;
  }
  if (turns.last - turn_ < Turns::remembered) {
    turns.footprints[(turn_ + 1) % Turns::remembered].prefetch();
  }
  turn_ = ++turns.last;
  PrefetchList& own = turns.footprints[turn_ % Turns::remembered];
  own.clear();
  return &own;
}

}  // namespace tactus::godot
