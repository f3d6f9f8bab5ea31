#include "playback/blend/resolve.hpp"

#include "playback/graph/graph_data.hpp"
#include "playback/nodes/nesting.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/state/controller_clock.hpp"
#include "tactus/math/compiler.hpp"

namespace tactus::detail {
namespace {

/// Calls visit(clip, position, lap) for all that a clip nests at a position, each before its own.
template <typename Visit>
TACTUS_NOINLINE void for_each_nested(const LibraryData& library, const LibraryClip& parent,
                                     Fixed position, const Visit& visit) {
  for (const NestedKeys& keys : parent.nested) {
    const auto after = std::ranges::upper_bound(keys, position, {}, &NestedKey::time);
    if (after == keys.begin() || after[-1].clip == none) {
      continue;
    }
    const NestedKey& key = after[-1];
    const std::uint32_t child = parent.first_of_pack + key.clip;
    const LibraryClip& clip = library.clips[child];
    Playhead playhead{.loop = key.loop, .span = clip.length};
    playhead.move((position - key.time).raw());
    if (key.loop != LoopMode::once || playhead.phase < playhead.span) {
      visit(child, playhead.position(), key.loop == LoopMode::loop ? clip.length : 0);
      for_each_nested(library, clip, playhead.position(), visit);
    }
  }
}

TACTUS_NOINLINE bool nests_joints(const LibraryData& library, const Playhead& playhead) {
  bool found = false;
  for_each_nested(library, library.clips[playhead.clip], playhead.position(),
                  [&](std::uint32_t clip, Fixed /*position*/, Fixed /*lap*/) {
                    found |= library.joint_assets.clips[clip] != nullptr;
                  });
  return found;
}

}  // namespace

const NodeDriver* Resolver::nodes() const {
  return target_ == PlanTarget::joints ? library_.nodes.get() : nullptr;
}

void Resolver::add_entity() {
  if (nodes() != nullptr) {
    nodes()->begin_plan(*this);
  } else if (is_sampled() && !library_.reset_clips.empty()) {
    add_reset_clips();
  }
  if (target_ == PlanTarget::properties) {
    for (const HeldProperties& held : state_.held_properties) {
      add_held(held);
    }
  }
  for (const Controller& controller : state_.controllers) {
    // A node adds the controllers that it nests, each in its place.
    const bool is_left_out = nodes() != nullptr
                                 ? is_nested(library_, controller)
                                 : is_dormant(library_, state_, controller, floor(time_));
    if (!is_left_out && (target_ != PlanTarget::motion || has_motion(library_, controller))) {
      add_controller(controller);
    }
  }
}

bool Resolver::affects_target(const Controller& controller, std::size_t entry) const {
  const std::uint32_t clip = controller.entries[entry].playhead.clip;
  if (target_ == PlanTarget::clips || clip == none || controller.settings.weight == 0) {
    return target_ == PlanTarget::clips;
  }
  if (target_ == PlanTarget::properties) {
    return library_.clips[clip].has_properties;
  }
  if (target_ == PlanTarget::motion) {
    return library_.clips[clip].has_motion;
  }
  return assets_.clips[clip] != nullptr || nodes() != nullptr || library_.clips[clip].graph ||
         nests_joints(library_, place_at(controller, entry, time_).playhead);
}

// Flattened, since most of its time would go on calls that only pass the same few values on.
TACTUS_FLATTEN void Resolver::add_controller(const Controller& controller) {
  // Within a tick, a covered entry stays until the properties that it holds are in the state.
  const std::size_t first = count_covered(controller, floor(time_));
  const std::size_t end = controller.started_entries(time_);
  bool is_needed = false;
  for (std::size_t entry = first; entry < end && !is_needed; ++entry) {
    is_needed = affects_target(controller, entry);
  }
  if (!is_needed) {
    return;
  }
  const Weight weight = weight_of(controller);
  const bool adds = controller.settings.mixing != Mixing::replace;
  const bool replaces = !adds && weight.is_whole() && !is_nested(library_, controller);

  // The commonest case needs no value of its own. Sums of weights do need each layer to be closed.
  if (replaces && is_sampled() && first + 1 == end && progress_at(controller, first, time_) == 1) {
    add_entry(controller, first, weight);
    return;
  }
  plan_.ops.add(Push{adds ? Push::Start::reference : Push::Start::top});
  add_entries(controller, first, end, weight);
  if (replaces) {
    plan_.ops.add(Replace());
  } else if (adds) {
    plan_.ops.add(Add{weight});
  } else {
    plan_.ops.add(Mix{weight});
  }
}

void Resolver::add_entries(const Controller& controller, std::size_t first, std::size_t end,
                           const Weight& layer) {
  for (std::size_t entry = first; entry < end; ++entry) {
    const Fixed progress = progress_at(controller, entry, time_);
    if (entry == first && progress == 1) {
      add_entry(controller, entry, layer);
      continue;
    }
    const Fade& fade = controller.entries[entry].fade;
    CrossFade cross_fade{progress, progress};
    if (fade.release != fade.length) {
      cross_fade.release = progress_of(fade, faded_at(controller, entry, time_), fade.release);
    }
    if (nodes() != nullptr && entry != first) {
      nodes()->shape_fade(controller.entries[entry - 1].playhead.clip, cross_fade);
    }
    plan_.ops.add(Push{Push::Start::sibling});
    add_entry(controller, entry, layer);
    plan_.ops.add(cross_fade);
  }
}

void Resolver::add_entry(const Controller& controller, std::size_t entry, const Weight& layer) {
  if (library_.has_graphs && graph_of(library_, controller, entry) != nullptr) {
    add_graph(controller, entry, layer);
    return;
  }
  const auto [playhead, seams] = place_at(controller, entry, time_);
  if (nodes() != nullptr) {
    nodes()->resolve(*this, controller, entry, playhead);
    return;
  }
  SampleClip& sample = plan_.add_sample({.playhead = playhead,
                                         .mixing = controller.settings.mixing,
                                         .layer = layer,
                                         .source = {controller, entry, seams}});

  // Root motion is a clip's own, and never a nested clip's.
  if (playhead.clip != none && target_ != PlanTarget::motion) {
    sample.part_count =
        add_parts(playhead.clip, playhead.position(), playhead.loop == LoopMode::loop);
  }
}

void Resolver::add_reset_clips() {
  plan_.add_sample({.part_count = static_cast<std::uint32_t>(library_.reset_clips.size())});
  for (const std::uint32_t clip : library_.reset_clips) {
    plan_.parts.add(ClipPart{.clip = clip, .joints = assets_.clips[clip]});
  }
}

void Resolver::add_held(const HeldProperties& held) {
  if (held.weight != 1) {
    plan_.ops.add(Push());
  }
  if (held.captured_property != none) {
    plan_.ops.add(SetCaptured{&held});
  } else {
    SampleClip& sample = plan_.add_sample({.source = ClipSource(held)});
    sample.part_count = add_parts(held.clip, held.position, held.loops);
  }
  if (held.weight != 1) {
    plan_.ops.add(CrossFade{.progress = held.weight});
  }
}

std::uint32_t Resolver::add_parts(std::uint32_t clip, Fixed position, bool loops) {
  std::uint32_t count = 0;
  const auto add = [&](std::uint32_t part, Fixed at, Fixed lap) {
    plan_.parts.add(ClipPart{part, at, lap, assets_.clips[part]});
    ++count;
  };
  const LibraryClip& own = library_.clips[clip];
  add(clip, position, loops ? own.length : 0);
  if (!own.nested.empty()) {
    for_each_nested(library_, own, position, add);
  }
  return count;
}

FadeTrend find_fade_trend(const EntityState& state, Tick tick) {
  FadeTrend trend{tick};
  int under_way = 0;
  bool is_curved = false;
  for (const Controller& controller : state.controllers) {
    if (controller.is_waiting(tick)) {
      trend.life = std::min(trend.life, controller.play.start - tick);
      is_curved = true;
    }
    const Fixed pace = pace_of(controller);
    const std::size_t end = pace != 0 ? controller.started_entries(tick) : 0;
    for (std::size_t entry = count_covered(controller, tick); entry < end; ++entry) {
      const Fade& fade = controller.entries[entry].fade;
      const Fixed faded = faded_at(controller, entry, tick);
      if (faded < fade.longest()) {
        trend.life = std::min(trend.life, ticks_to_cover(fade.longest() - faded, pace));
      }
      if (faded < fade.length) {
        trend.end = tick + (fade.length - faded) / pace;
        is_curved |= fade.curve != Easing::linear;
        ++under_way;
      }
    }
  }
  // Then the shares are no straight line, and are followed a tick at a time.
  if (under_way > 1 || (under_way == 1 && is_curved)) {
    return {tick + 1 - Fixed::from_raw(1), 1};
  }
  return trend;
}

}  // namespace tactus::detail
