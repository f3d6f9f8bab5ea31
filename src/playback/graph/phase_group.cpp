#include "playback/graph/phase_group.hpp"

#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

bool loops(const ClipNode& clip) {
  return clip.playhead.loop == LoopMode::loop;
}

/// value * numerator / denominator, rounded down, so that no follower passes a marker early.
Fixed in_proportion(Fixed value, Fixed numerator, Fixed denominator) {
  const Wide product = wide_multiply(value.raw(), numerator.raw());
  const auto narrow = static_cast<std::int64_t>(product);
  return Fixed::from_raw(narrow == product ? narrow / denominator.raw()
                                           : saturate(product / denominator.raw()));
}

Fixed wrapped(Fixed phase, Fixed span) {
  if (phase >= 0 && phase < span) {
    return phase;
  }
  const Fixed within = phase % span;
  return within < 0 ? within + span : within;
}

/// From one marker of a loop to the next.
struct Segment {
  std::size_t marker = 0;
  Fixed start;
  Fixed length;
};

Segment segment_of(const ClipNode& clip, std::size_t marker) {
  const Fixed start = clip.markers[marker].phase;
  const bool is_last = marker + 1 == clip.markers.size();
  return {marker, start,
          (is_last ? clip.markers[0].phase + clip.span : clip.markers[marker + 1].phase) - start};
}

/// The clip must have markers.
Segment segment_at(const ClipNode& clip, Fixed phase) {
  const auto next = std::ranges::upper_bound(clip.markers, phase, {}, &SyncMarker::phase);
  const auto passed = static_cast<std::size_t>(next - clip.markers.begin());
  return segment_of(clip, (passed != 0 ? passed : clip.markers.size()) - 1);
}

/// A leader's phase, and the same phase of a follower, each within a segment.
struct Match {
  Segment leaders;
  Segment followers;

  /// Whether it is by markers, or neither has any. Otherwise the two only keep the same pace.
  bool is_exact = false;

  [[nodiscard]] Fixed place(const ClipNode& leader, Fixed phase, const ClipNode& follower) const {
    if (!loops(leader) || !loops(follower)) {
      return in_proportion(phase, follower.span, leader.span);
    }
    const Fixed elapsed = wrapped(phase - leaders.start, leader.span);
    return wrapped(followers.start + in_proportion(elapsed, followers.length, leaders.length),
                   follower.span);
  }
};

/// A clip may have several markers of one name. This takes the place nearest to `near`.
TACTUS_NOINLINE Match match_markers(const ClipNode& leader, Fixed phase, const ClipNode& follower,
                                    Fixed near) {
  Match best{{.length = leader.span}, {.length = follower.span}};
  const Segment leaders = segment_at(leader, phase);
  Fixed least = Fixed::max();
  for (std::size_t marker = 0; marker < follower.markers.size(); ++marker) {
    if (follower.markers[marker].name != leader.markers[leaders.marker].name) {
      continue;
    }
    const Match match{leaders, segment_of(follower, marker), true};
    const Fixed ahead = wrapped(match.place(leader, phase, follower) - near, follower.span);
    if (const Fixed gap = std::min(ahead, follower.span - ahead); gap < least) {
      least = gap;
      best = match;
    }
  }
  return best;
}

Match match_of(const ClipNode& leader, Fixed phase, const ClipNode& follower, Fixed near) {
  return leader.markers.empty()
             ? Match{{.length = leader.span}, {.length = follower.span}, follower.markers.empty()}
             : match_markers(leader, phase, follower, near);
}

/// The distance from one phase to another that is nearest to `about`.
Fixed distance_between(Fixed from, Fixed to, Fixed about, const ClipNode& clip) {
  const Fixed half_lap = clip.span / 2;
  return loops(clip) ? about + wrapped(to - from - about + half_lap, clip.span) - half_lap
                     : to - from;
}

/// How far a clip has come from its last key to its next. Nothing if it has no keys.
std::optional<Fixed> share_between_keys(const LibraryClip& clip, Fixed position) {
  const std::span<const EventKey> keys = clip.events;
  if (keys.empty()) {
    return std::nullopt;
  }
  const std::uint32_t passed = clip.key_times.count_through(position.raw());
  const Fixed last = passed != 0 ? keys[passed - 1].time : keys.back().time - clip.length;
  const Fixed next = passed != keys.size() ? keys[passed].time : keys.front().time + clip.length;
  return (position - last) / (next - last);
}

}  // namespace

NodeTime PhaseGroup::add(std::uint32_t node, const Visit& visit, std::uint32_t shown) {
  const Member& member = add_member(node, visit, shown);
  return {
      .length = member.clip->span, .position = member.state->phase, .loops = loops(*member.clip)};
}

PhaseGroup::Member& PhaseGroup::add_member(std::uint32_t node, const Visit& visit,
                                           std::uint32_t shown) {
  const GraphNode& own = stepper_.graph().nodes[node];
  return members_.emplace(node, shown, &own.clip, &stepper_.clip(own), abs(visit.weight), visit);
}

// Flattened, since most of its time would go on copying visits and times.
TACTUS_FLATTEN std::optional<NodeTime> PhaseGroup::move_all(const Visit& visit) {
  release_odd_ones();
  if (members_.size() == 0) {
    leader_ = none;
    return std::nullopt;
  }
  const std::size_t best = best_leader();
  Member& leader = choose_leader(visit, best);
  leader.visit.seeks &= visit.seeks;
  leader.visit.regions =
      stepper_.graph().follows_godot() ? visit.regions : leader.visit.regions | visit.regions;
  const Member* heaviest = std::ranges::max_element(members_, {}, &Member::weight);
  const Fixed before = leader.state->phase;
  NodeTime time = move(leader, distance_of(leader));
  for (Member& member : members_) {
    if (&member != &leader) {
      const NodeTime own =
          follow(member, leader, leader.visit.seeks ? leader.state->phase : before);
      time = &member == heaviest ? own : time;
      stepper_.note_change();
    }
  }
  if (members_[best].weight > leader.weight && can_hand_over(leader, members_[best])) {
    leader_ = members_[best].node;
  }
  return time;
}

void PhaseGroup::release_odd_ones() {
  const auto is_loop = [](const Member& member) { return loops(*member.clip); };
  if (std::ranges::all_of(members_, is_loop) || std::ranges::none_of(members_, is_loop)) {
    return;
  }
  for (Member& member : members_) {
    if (!is_loop(member)) {
      move(member, member.visit.delta * member.clip->playhead.rate);
    }
  }
  members_.shrink_to(std::remove_if(members_.begin(), members_.end(), std::not_fn(is_loop)));
}

std::size_t PhaseGroup::best_leader() const {
  // One with markers comes before any without, whatever their weights.
  const Member* best = std::ranges::max_element(members_, {}, [](const Member& member) {
    const bool has_markers = member.weight != 0 && !member.clip->markers.empty();
    return member.weight.raw() + (has_markers ? Fixed::max().raw() / 2 : 0);
  });
  return static_cast<std::size_t>(best - members_.begin());
}

PhaseGroup::Member& PhaseGroup::choose_leader(const Visit& visit, std::size_t best) {
  const auto is_fit = [&](const ClipNode& old) {
    const ClipNode& rival = *members_[best].clip;
    return can_hold(old) && loops(old) == loops(rival) &&
           (!old.markers.empty() || rival.markers.empty());
  };
  if (visit.seeks || leader_ == none || !is_fit(stepper_.graph().nodes[leader_].clip)) {
    leader_ = members_[best].node;
  }
  Member* found = std::ranges::find(members_, leader_, &Member::node);
  return found != members_.end() ? *found : add_member(leader_, {.weight = 0}, none);
}

/// The blend takes the weighted means of its clips' segment lengths and of their speeds.
Fixed PhaseGroup::distance_of(const Member& leader) const {
  const Fixed span = leader.clip->span;
  const bool has_weight = std::ranges::any_of(members_, [](auto& one) { return one.weight != 0; });
  Fixed speeds;
  Fixed lengths;
  for (const Member& member : members_) {
    Fixed length = member.clip->span;
    if (!leader.clip->markers.empty() && &member != &leader) {
      const Match match =
          match_markers(*leader.clip, leader.state->phase, *member.clip, member.state->phase);
      length = in_proportion(span, match.followers.length, match.leaders.length);
    }
    // The weights are raw, so that one clip alone keeps exactly its own speed.
    const std::int64_t weight = has_weight ? member.weight.raw() : Fixed::raw_one;
    speeds += member.visit.delta * member.clip->playhead.rate * weight;
    lengths += length * weight;
  }
  return lengths != 0 ? in_proportion(speeds, span, lengths) : 0;
}

NodeTime PhaseGroup::move(Member& member, Fixed distance) {
  const ClipMove moved = stepper_.move_clip(member.node, member.visit, distance);
  if (member.shown != none) {
    stepper_.run().shown[member.shown].phase = moved.phase;
    stepper_.run().shown[member.shown].step = moved.step;
  }
  return moved.time;
}

NodeTime PhaseGroup::follow(Member& member, const Member& leader, Fixed from) {
  const ClipNode& clip = *member.clip;
  ClipState& state = *member.state;
  const Match before = match_of(*leader.clip, from, clip, state.phase);
  const Fixed start = before.place(*leader.clip, from, clip);
  const Fixed about =
      in_proportion(leader.state->step, before.followers.length, before.leaders.length);

  // One that was not moving can be put in its place. Any other would jump, so it catches up.
  if (std::exchange(member.visit.seeks, false) || state.step == 0) {
    state.phase = start;
  }
  Fixed own = about;
  const Fixed to = leader.state->phase;
  if (const Match after = match_of(*leader.clip, to, clip, start + about);
      before.is_exact && after.is_exact) {
    own = distance_between(start, after.place(*leader.clip, to, clip), about, clip);
    if (state.phase != start) {
      const Fixed most = abs(about) / 4;
      own += std::clamp(distance_between(state.phase, start, 0, clip), -most, most);
    }
  }
  member.visit.regions = 0;
  return move(member, own);
}

bool PhaseGroup::can_hand_over(const Member& leader, const Member& other) const {
  const auto share_of = [&](const Member& member) {
    const Playhead& playhead = member.clip->playhead;
    return share_between_keys(stepper_.library().clips[playhead.clip],
                              playhead.begin + member.state->phase);
  };
  const std::optional<Fixed> leaders = share_of(leader);
  const std::optional<Fixed> others = share_of(other);

  // It is unsafe only while one has just passed a key that the other is about to.
  return !leaders || !others || abs(*leaders - *others) <= Fixed::ratio(1, 2);
}

}  // namespace tactus::detail
