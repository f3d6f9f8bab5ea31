#pragma once

#include <span>

#include "playback/library/registry.hpp"
#include "playback/step/step.hpp"

// The clocks that Molang steps: those of a paced clip, and of a clip group's members.
namespace tactus::detail {

/// The entry's own child playhead and then one for each member, or none if it has yet to start.
template <typename AnyController>
auto children_of(AnyController& controller, std::size_t entry, const LibraryClip& clip) {
  const std::span all(controller.children);
  const auto first = std::ranges::find(all, entry, &ChildPlayhead::entry);
  const std::size_t count = 1 + clip.bedrock->members.size();
  const auto rest = all.subspan(static_cast<std::size_t>(first - all.begin()));
  return rest.first(rest.size() >= count && rest[count - 1].entry == entry ? count : 0);
}

/// Where a member is, given its child playhead's phase.
inline Playhead member_playhead(const LibraryData& library, std::uint32_t clip, Fixed phase) {
  const LibraryClip& member = library.clips[clip];
  Playhead playhead{.clip = clip, .loop = member.tracks->loop, .span = member.length};
  playhead.move(phase.raw());
  return playhead;
}

/// Whether its machine is a member of a clip group, which then steps it and shows it.
inline bool is_nested(const LibraryData& library, const Controller& controller) {
  return controller.run.machine != none && library.machines[controller.run.machine].owner != none;
}

/// A nested controller passes over any clip but those of its states, which might lead back to it.
inline bool can_play(const LibraryData& library, const Controller& controller, std::uint32_t clip) {
  return clip != none &&
         (!is_nested(library, controller) || library.clips[clip].machine == controller.run.machine);
}

/// Whether it is nested in a clip group that is not showing.
bool is_dormant(const LibraryData& library, const EntityState& state, const Controller& controller,
                Fixed time);

/// Whether any of its entries has child playheads that the next tick would move.
bool is_stepped(const LibraryData& library, const Controller& controller);

/// Starts the present clip's child playheads, and fires the keys that they start on.
void start_children(Step& step, Controller& controller);

/// Moves every entry's child playheads on by one tick, and with them the machines that they nest.
void step_children(Step& step, Controller& controller);

/// Readies a new entity's variables and nested controllers, and runs its scripts.
Result<void> start_molang(Step& step, std::uint64_t seed, ControllerNames& names);

/// Gives the scope the clocks that a machine's transitions and scripts read.
void provide_state_clocks(Step& step, const Controller& controller);

}  // namespace tactus::detail
