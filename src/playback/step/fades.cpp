#include "playback/step/fades.hpp"

#include "playback/graph/graph_data.hpp"
#include "playback/state/controller_clock.hpp"
#include "playback/step/held_properties.hpp"

namespace tactus::detail {
namespace {

/// Whether one clip animates all that another does.
bool takes_over(const LibraryData& library, std::uint32_t clip, std::uint32_t other) {
  if (clip == other || other == none) {
    return true;
  }
  if (clip == none || library.clips[other].graph || !library.clips[other].tracks->nested.empty()) {
    return false;
  }
  const JointTracks* joints = library.joint_assets.clips[clip];
  const JointTracks* other_joints = library.joint_assets.clips[other];
  const auto includes = [](int row, int other_row) { return (other_row & ~row) == 0; };
  return std::ranges::includes(library.clips[clip].sorted_properties,
                               library.clips[other].sorted_properties) &&
         (other_joints == nullptr ||
          (joints != nullptr &&
           std::ranges::equal(joints->animated, other_joints->animated, includes)));
}

/// The most that an entry still gives to any channel, which a bone reset can make more than its
/// share.
Fixed weight_of(const LibraryData& library, const Controller& controller, std::size_t index) {
  const BlendEntry& entry = controller.entries[index];
  Fixed weight = 1;
  for (std::size_t above = controller.entries.size() - 1; above > index; --above) {
    const BlendEntry& cover = controller.entries[above];
    const bool covers_all = takes_over(library, cover.playhead.clip, entry.playhead.clip);
    weight -= weight * progress_of(cover.fade, cover.fade.elapsed,
                                   covers_all ? cover.fade.length : cover.fade.longest());
  }
  return weight * progress_of(entry.fade, entry.fade.elapsed, entry.fade.length);
}

/// Up to this many, no entry is dropped while it has any weight.
constexpr std::size_t usual_entries = 4;

/// What one play may drop beyond those. It moves a hand by a millimetre or two.
constexpr Fixed unseen_weight = Fixed::ratio(1, 1024);

/// An entry with this many above it ends its fade within that many ticks.
constexpr std::size_t hurried_depth = max_entries / 2 - 1;

void evict(Step& step, Controller& controller, std::size_t index) {
  // Those below an entry take over its share. With none, the next must hide the controllers below.
  const Fade& lowest = controller.entries[0].fade;
  Fade& next = controller.entries[1].fade;
  if (index == 0 && progress_of(lowest, lowest.elapsed, lowest.length) >
                        progress_of(next, next.elapsed, next.length)) {
    next = lowest;
  }
  retire_entry(step, controller, index);
}

void evict_lightest(Step& step, Controller& controller) {
  for (Fixed dropped; controller.entries.size() >= usual_entries;) {
    std::array<Fixed, max_entries> room{};
    const std::span weights = std::span(room).first(controller.entries.size());
    for (std::size_t index = 0; index < weights.size(); ++index) {
      weights[index] = weight_of(step.library, controller, index);
    }
    const auto lightest = std::ranges::min_element(weights);
    dropped += *lightest;
    if (dropped > unseen_weight && weights.size() < max_entries) {
      return;
    }
    evict(step, controller, static_cast<std::size_t>(lightest - weights.begin()));
  }
}

/// Shortens what is left of a fade, from where it has got to.
void hurry(Fade& fade, Fixed most_left) {
  const Fixed left = fade.longest() - fade.elapsed;
  if (left > most_left) {
    const auto shorten = [&](Fixed& time) { time = time * most_left / left; };
    shorten(fade.elapsed);
    shorten(fade.length);
    shorten(fade.release);
  }
}

}  // namespace

Fade fade_of(const Settings& settings, Fixed length, Fixed release) {
  if (length == 0 && release == 0) {
    return {};
  }
  return {0, length, release, settings.curve, settings.curve_end};
}

Fade fade_into(const Controller& controller, const StoredCue& cue) {
  const Settings& settings = controller.settings;
  if (controller.entries.empty()) {
    return fade_of(settings, cue.fade_in, 0);
  }
  const Fixed length = cue.blend != unset ? cue.blend : std::max(settings.transition, cue.fade_in);
  return fade_of(settings, length, settings.bone_reset != unset ? settings.bone_reset : length);
}

void push_entry(Step& step, Controller& controller, const BlendEntry& entry) {
  evict_lightest(step, controller);
  std::vector<BlendEntry>& entries = controller.entries;
  entries.push_back(entry);

  // At most one entry gains weight in a tick, so this one will cover all below it in time.
  if (const Fixed pace = pace_of(controller); entries.size() > hurried_depth + 1 && pace != 0) {
    hurry(entries[entries.size() - hurried_depth - 1].fade, pace * hurried_depth);
  }
}

void erase_entry(Controller& controller, std::size_t index) {
  controller.entries.erase(controller.entries.begin() + static_cast<std::ptrdiff_t>(index));
  const auto close_gap = [&](auto& list) {
    std::erase_if(list, [&](const auto& item) { return item.entry == index; });
    for (auto& item : list) {
      item.entry -= item.entry > index ? 1 : 0;
    }
  };
  close_gap(controller.captures);
  close_gap(controller.children);
  if (GraphRun* run = find_run(controller, index)) {
    controller.graphs.erase(run);
  }
  for (GraphRun& run : controller.graphs) {
    run.entry -= run.entry > index ? 1 : 0;
  }
}

void retire_entry(Step& step, Controller& controller, std::size_t index) {
  const BlendEntry& entry = controller.entries[index];
  if (holds_properties(step.library, controller, entry)) {
    hold_properties(step, controller, index);
  }
  erase_entry(controller, index);
}

void drop_covered(Step& step, Controller& controller) {
  for (std::size_t left = count_covered(controller, step.tick); left > 0; --left) {
    retire_entry(step, controller, 0);
  }
}

bool will_hold_properties(const LibraryData& library, const Controller& controller) {
  const std::vector<BlendEntry>& entries = controller.entries;
  return entries.size() > 1 &&
         std::any_of(entries.begin(), entries.end() - 1, [&](const BlendEntry& entry) {
           return holds_properties(library, controller, entry);
         });
}

Tick next_covering(const Controller& controller, Tick now) {
  const Fixed pace = pace_of(controller);
  const std::size_t started = controller.started_entries(now);
  Tick due = never;
  for (std::size_t index = 1; index < started && pace != 0; ++index) {
    const Fixed left = controller.entries[index].fade.longest() - faded_at(controller, index, now);
    due = std::min(due, now + ticks_to_cover(left, pace));
  }
  return due;
}

}  // namespace tactus::detail
