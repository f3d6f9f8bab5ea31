#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace tactus::detail {

struct View;

/// The order in which views get a link that cannot take them all at once. It is fair queueing on
/// two levels, so nothing starves: the lanes share the bits by their weights, and a lane's views
/// share its turns by their priorities.
class SendQueue {
 public:
  enum class Lane : std::uint8_t { owned, changed, joining };

  struct Turn {
    std::uint64_t due = 0;

    /// Those that are due together keep their order.
    std::uint64_t arrival = 0;
    std::uint64_t weight = 1;
    View* view = nullptr;
    Lane lane = Lane::owned;
  };

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool has(Lane lane) const { return !state_of(lane).turns.empty(); }

  /// Returns the turn's arrival, which is never zero.
  std::uint64_t push(View& view, Lane lane, int priority);

  /// Gives back a turn that was not enough.
  void put_back(const Turn& turn);

  /// It must not be empty. Call charge() for what is then sent.
  Turn pop();
  void charge(Lane lane, std::size_t bits);

 private:
  struct LaneState {
    /// A heap.
    std::vector<Turn> turns;

    /// The sum of theirs.
    std::uint64_t weight = 0;

    /// It goes on by one stride while each view has as many turns as its weight.
    std::uint64_t clock = 0;

    /// The cost of the bits that it has sent.
    std::uint64_t used = 0;
  };

  [[nodiscard]] LaneState& state_of(Lane lane) { return lanes_[static_cast<std::size_t>(lane)]; }
  [[nodiscard]] const LaneState& state_of(Lane lane) const {
    return lanes_[static_cast<std::size_t>(lane)];
  }

  std::array<LaneState, 3> lanes_;

  /// The `used` of the lane that had the last turn.
  std::uint64_t used_ = 0;
  std::uint64_t arrivals_ = 0;
  std::size_t size_ = 0;
};

}  // namespace tactus::detail
