#pragma once

#include <optional>

#include "playback/graph/graph_stepper.hpp"

namespace tactus::detail {

/// The clips under a synchronised node, in one tick. They are collected as they are visited, and
/// then moved together.
///
/// One of them, the leader, holds the phase and fires the events. It moves at the pace of the whole
/// blend, and the others are put at its phase. The heaviest takes over the lead once that can
/// neither repeat a key nor skip one.
class PhaseGroup {
 public:
  /// `leader` is kept from tick to tick. It may be `none`.
  PhaseGroup(GraphStepper& stepper, std::uint32_t& leader) : stepper_(stepper), leader_(leader) {}

  static bool can_hold(const ClipNode& clip) {
    return clip.span != 0 && clip.playhead.loop != LoopMode::pingpong && !clip.is_scripted;
  }

  /// `shown` is its place in the run's list, or `none`. Returns its time in the tick before.
  NodeTime add(std::uint32_t node, const Visit& visit, std::uint32_t shown);

  /// Given the visit of the node that has the group. Returns the time of the heaviest, if any.
  std::optional<NodeTime> move_all(const Visit& visit);

 private:
  struct Member {
    std::uint32_t node = 0;
    std::uint32_t shown = none;
    const ClipNode* clip = nullptr;
    ClipState* state = nullptr;

    /// Its visit's, without the sign.
    Fixed weight;
    Visit visit;
  };

  Member& add_member(std::uint32_t node, const Visit& visit, std::uint32_t shown);

  /// If any member loops, those that do not play on their own.
  void release_odd_ones();
  [[nodiscard]] std::size_t best_leader() const;
  Member& choose_leader(const Visit& visit, std::size_t best);
  [[nodiscard]] Fixed distance_of(const Member& leader) const;
  NodeTime move(Member& member, Fixed distance);
  NodeTime follow(Member& member, const Member& leader, Fixed from);
  [[nodiscard]] bool can_hand_over(const Member& leader, const Member& other) const;

  GraphStepper& stepper_;
  std::uint32_t& leader_;
  SmallVector<Member, 16> members_;
};

}  // namespace tactus::detail
