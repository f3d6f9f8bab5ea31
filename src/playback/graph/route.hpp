#pragma once

#include "playback/blend/small_vector.hpp"
#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// The states that a machine travels through from one to another.
///
/// The search prefers states that are cheap to reach and near the goal. As in Godot, it stops on
/// first touching the goal, so a direct transition always wins.
class Route {
 public:
  /// Empty if there is no way, or if either end is `none`.
  Route(const LibraryMachine& machine, std::uint32_t from, std::uint32_t to);

  /// A machine's present travel.
  Route(const LibraryMachine& machine, const SelectorState& state)
      : Route(machine, state.route_from, state.route_to) {}

  [[nodiscard]] std::size_t size() const { return backwards_.size(); }

  /// The state after some transitions and one more, or `none` past the goal.
  [[nodiscard]] std::uint32_t next_after(std::size_t hops) const {
    return hops < size() ? backwards_[size() - 1 - hops] : none;
  }

 private:
  SmallVector<std::uint32_t, 64> backwards_;
};

inline void end_travel(SelectorState& state) {
  state.route_from = state.route_to = none;
  state.hops = 0;
}

/// Returns whether there is a way. If there is none, nothing changes.
bool begin_travel(const LibraryMachine& machine, std::uint32_t to, SelectorState& state);

/// Counts a transition of its travel, if it is travelling.
void note_hop(const LibraryMachine& machine, SelectorState& state);

}  // namespace tactus::detail
