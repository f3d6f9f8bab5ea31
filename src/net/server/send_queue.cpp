#include "net/server/send_queue.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace tactus::detail {
namespace {

/// What a bit costs each lane. When all are busy, they share the link as 16 to 2 to 1.
constexpr std::array<std::uint64_t, 3> lane_costs{1, 8, 16};

/// How far ahead a turn of priority 1 is due.
constexpr std::uint64_t longest_stride = std::uint64_t{1} << 28;

constexpr auto is_later = [](const SendQueue::Turn& a, const SendQueue::Turn& b) {
  return std::tie(a.due, a.arrival) > std::tie(b.due, b.arrival);
};

}  // namespace

std::uint64_t SendQueue::push(View& view, Lane lane, int priority) {
  const auto weight = static_cast<std::uint64_t>(priority);
  put_back({state_of(lane).clock + longest_stride / weight, ++arrivals_, weight, &view, lane});
  return arrivals_;
}

void SendQueue::put_back(const Turn& turn) {
  LaneState& lane = state_of(turn.lane);

  // A lane saves nothing up while it is idle.
  lane.used = std::max(lane.used, used_);
  lane.weight += turn.weight;
  lane.turns.push_back(turn);
  std::ranges::push_heap(lane.turns, is_later);
  ++size_;
}

SendQueue::Turn SendQueue::pop() {
  LaneState& lane = *std::ranges::min_element(
      lanes_, {}, [](const LaneState& one) { return std::pair(one.turns.empty(), one.used); });
  std::ranges::pop_heap(lane.turns, is_later);
  const Turn turn = lane.turns.back();
  lane.turns.pop_back();
  lane.clock += longest_stride / std::exchange(lane.weight, lane.weight - turn.weight);
  used_ = lane.used;
  --size_;
  return turn;
}

void SendQueue::charge(Lane lane, std::size_t bits) {
  state_of(lane).used += bits * lane_costs[static_cast<std::size_t>(lane)];
}

}  // namespace tactus::detail
