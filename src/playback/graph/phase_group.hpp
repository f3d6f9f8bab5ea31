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
    return clip.span != 0 && clip.playhead.loop != LoopMode::pingpong;
  }

  /// `shown` is its place in the run's list, or `none`. Returns its time in the tick before.
  NodeTime add(std::uint32_t node, const Visit& visit, std::uint32_t shown);

  /// Given the visit of the node that has the group. Returns the time of the heaviest, if any.
  std::optional<NodeTime> move_all(const Visit& visit);

 private:
  struct Member {
    std::uint32_t node = 0;
    std::uint32_t shown = none;
    Visit visit;
    NodeTime time;
  };

  [[nodiscard]] const ClipNode& clip_of(std::uint32_t node) const {
    return stepper_.graph().nodes[node].clip;
  }

  [[nodiscard]] ClipState& state_of(std::uint32_t node) const {
    return stepper_.clip(stepper_.graph().nodes[node]);
  }

  /// If any member loops, those that do not play on their own.
  void release_odd_ones();
  [[nodiscard]] Member& best_leader() const;
  Member& choose_leader(const Visit& visit);
  [[nodiscard]] Fixed leaders_distance() const;
  void move(Member& member, Fixed distance);
  void follow(Member& member, Fixed from, Fixed distance);
  [[nodiscard]] bool can_hand_over_to(std::uint32_t node) const;

  GraphStepper& stepper_;
  std::uint32_t& leader_;
  SmallVector<Member, 16> members_;
};

}  // namespace tactus::detail
