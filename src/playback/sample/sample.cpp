#include "tactus/playback/sample.hpp"

#include "playback/blend/travel.hpp"
#include "playback/graph/graph_data.hpp"
#include "playback/nodes/node_driver.hpp"
#include "playback/sample/sample_data.hpp"
#include "playback/state/controller_clock.hpp"
#include "playback/step/machine.hpp"
#include "playback/step/root_motion.hpp"

namespace tactus {
namespace detail {
namespace {

ControllerStatus status_of(const SampleData& sample, const Controller& controller) {
  const LibraryData& library = sample.library->data();
  ControllerStatus status{.name = sample.name_of(controller),
                          .speed = controller.speed,
                          .weight = controller.settings.weight,
                          .paused = controller.paused,
                          .queued = controller.queue.size()};
  if (controller.is_playing()) {
    const Playhead playhead = present_at(controller, sample.time).playhead;
    status.playing = true;
    status.clip = library.clips[playhead.clip].name;
    status.position = playhead.position();
    status.rate = playhead.rate;
    status.loop = playhead.loop;
    status.begin = playhead.begin;
    status.end = playhead.begin + playhead.span;
    status.played_at = controller.play.played_at;
    status.ordinal = controller.play.ordinal;
    status.finished = controller.play.finished;
    status.halted = controller.play.halted;
    status.waiting = controller.is_waiting(sample.time);
  }
  if (const MachineRun& run = controller.run; run.machine != none) {
    status.state = library.machines[run.machine].states[run.state].name;
  }
  return status;
}

/// A clip whose sounds are heard.
struct HeardClip {
  Playhead playhead;

  /// Of the clip to the clock.
  Fixed velocity;
  bool descends = false;
  bool has_lapped = false;
  Fixed weight;
};

void add_sounds(SampleData& sample, const Controller& controller, const HeardClip& heard) {
  const Playhead& playhead = heard.playhead;
  const Fixed speed = heard.descends ? -abs(heard.velocity) : abs(heard.velocity);
  const auto add = [&](const EventKey& key, Fixed elapsed) {
    if (elapsed >= 0 && elapsed < key.length) {
      sample.sounds.push_back({sample.name_of(controller), key.name, key.values,
                               key.offset + elapsed, key.length - elapsed, speed,
                               heard.weight * controller.settings.weight, elapsed});
    }
  };
  const bool has_wrapped = playhead.loop == LoopMode::loop && heard.has_lapped && !heard.descends;
  for (const EventKey& key : sample.library->data().clips[playhead.clip].events) {
    if (has_wrapped && key.time >= playhead.begin && key.time <= playhead.begin + playhead.span) {
      // Its tail, from the lap before.
      add(key, playhead.position() + playhead.span - key.time);
    }
    add(key, playhead.position() - key.time);
  }
}

void add_graph_sounds(SampleData& sample, const Controller& controller, Fixed share) {
  const LibraryData& library = sample.library->data();
  Resolver(library, library.joint_assets, sample.state, floor(sample.time), PlanTarget::clips,
           sample.plan)
      .add_controller(controller);
  const BlendClips* present = nullptr;
  interpret(sample.plan, [&](const BlendClips& blend) { present = &blend; });
  for (const GraphClip& clip : sample.plan.clips_of(*present)) {
    const Playhead& playhead = clip.playhead;
    const bool has_ended = playhead.ends() && playhead.phase == playhead.span;
    if (clip.is_heard && !has_ended) {
      const Fixed velocity = playhead.rate != 0 || controller.paused ? playhead.rate : 1;
      // The leader of a synchronised blend speaks for all of it.
      const Fixed weight = clip.node->clip.is_in_step ? 1 : std::min<Fixed>(abs(clip.weight), 1);
      add_sounds(sample, controller,
                 {playhead, velocity, stretch_ahead(playhead, velocity < 0).descends,
                  clip.has_lapped, weight * share});
    }
  }
}

/// Those of a controller's present clip.
void add_sounds(SampleData& sample, const Controller& controller) {
  const std::size_t present = controller.entries.size() - 1;
  const auto [playhead, seams] = present_at(controller, sample.time);
  const ClipSource source(controller, present, seams);
  if (graph_of(sample.library->data(), controller, present) != nullptr) {
    add_graph_sounds(sample, controller, source.share_at(sample.time));
    return;
  }
  add_sounds(sample, controller,
             {playhead, velocity_of(controller, playhead.rate),
              stretch_ahead(playhead, controller.play.backwards).descends, source.has_lapped(),
              source.share_at(sample.time)});
}

bool is_still(const SampleData& sample, const Controller& controller) {
  const LibraryData& library = sample.library->data();
  if (sample.is_dormant(controller)) {
    return true;
  }
  if (controller.is_playing() && !controller.paused && !controller.play.finished) {
    return false;
  }
  const std::size_t first = count_covered(controller, floor(sample.time));
  const std::size_t shown = controller.entries.size() - first;

  // A node's scripts may read the entity's age.
  if (controller.is_waiting(sample.time) || (library.nodes && shown != 0)) {
    return false;
  }
  if (controller.paused) {
    return true;
  }
  const bool has_faded_in = shown == 1 && progress_at(controller, first, sample.time) == 1;
  return controller.run.machine == none &&
         (shown == 0 || (has_faded_in && controller.play.finished));
}

/// Empty for a sample that has not been filled.
const BlendPlan& plan_for(SampleData& sample, PlanTarget target) {
  if (sample.library) {
    resolve(sample.library->data(), sample.state, sample.time, target, sample.plan);
  }
  return sample.plan;
}

/// Null if there are none.
PropertyBlender* blended_properties(SampleData& sample) {
  if (!sample.library || sample.library->data().properties.size() == 0) {
    return nullptr;
  }
  if (!std::exchange(sample.has_properties, true)) {
    sample.properties.run(sample.library->data(), plan_for(sample, PlanTarget::properties));
  }
  return &sample.properties;
}

MotionTotals motion_of(const SampleData& sample) {
  return sample.library ? totals_at(sample.library->data(), sample.state, floor(sample.time))
                        : MotionTotals();
}

}  // namespace
}  // namespace detail

Sample::Sample() : data_(std::make_unique<detail::SampleData>()) {}
Sample::Sample(Sample&& other) noexcept = default;
Sample& Sample::operator=(Sample&& other) noexcept = default;
Sample::~Sample() = default;

std::span<const ControllerStatus> Sample::controllers() {
  data_->statuses.clear();
  for (const detail::Controller& controller : data_->state.controllers) {
    if (!data_->is_dormant(controller)) {
      data_->statuses.push_back(detail::status_of(*data_, controller));
    }
  }
  return data_->statuses;
}

std::optional<ControllerStatus> Sample::controller(std::string_view name) const {
  const detail::Controller* found = data_->find(name);
  return found != nullptr ? std::optional(detail::status_of(*data_, *found)) : std::nullopt;
}

std::vector<std::string_view> Sample::queue(std::string_view controller) const {
  std::vector<std::string_view> clips;
  if (const detail::Controller* found = data_->find(controller)) {
    for (const detail::StoredCue& cue : found->queue) {
      clips.emplace_back(data_->library->data().clips[cue.playhead.clip].name);
    }
  }
  return clips;
}

bool Sample::is_still() const {
  const auto is_still = [&](const detail::Controller& controller) {
    return detail::is_still(*data_, controller);
  };
  const auto is_fading = [&](const detail::WeightFade& fade) {
    const detail::LibraryData& library = data_->library->data();
    const Fixed to = read_parameter(library, data_->state, fade.parameter);
    return faded_weight(library, fade, to, data_->time) != to;
  };
  return data_->state.deferred.empty() && std::ranges::none_of(data_->state.fades, is_fading) &&
         std::ranges::all_of(data_->state.controllers, is_still);
}

std::span<const ShownClip> Sample::clips() {
  data_->shown_clips.clear();
  const detail::BlendPlan& plan = detail::plan_for(*data_, detail::PlanTarget::clips);
  const auto add = [&](const detail::ClipSource& source, const detail::Playhead& playhead,
                       Fixed weight, const detail::GraphNode* node) {
    if (playhead.clip == detail::none) {
      return;
    }
    const detail::LibraryData& library = data_->library->data();
    const std::uint32_t machine = node != nullptr ? node->clip.machine : detail::none;
    data_->shown_clips.push_back({data_->name_of(source.controller()),
                                  machine != detail::none ? library.machines[machine].name
                                                          : library.clips[playhead.clip].name,
                                  playhead.position(), weight * source.share_at(data_->time),
                                  node != nullptr ? std::string_view(node->name) : ""});
  };
  interpret(plan, detail::Overloaded{
                      [&](const detail::SampleClip& sample) {
                        add(sample.source, sample.playhead, 1, nullptr);
                      },
                      [&](const detail::BlendClips& blend) {
                        for (const detail::GraphClip& clip : plan.clips_of(blend)) {
                          add(blend.source, clip.playhead, clip.weight, clip.node);
                        }
                      },
                  });
  return data_->shown_clips;
}

std::span<const Clip* const> Sample::parts() {
  data_->part_clips.clear();
  for (const detail::ClipPart& part : detail::plan_for(*data_, detail::PlanTarget::clips).parts) {
    data_->part_clips.push_back(data_->library->data().clips[part.clip].clip);
  }
  return data_->part_clips;
}

std::span<const PropertyValue> Sample::properties() {
  detail::PropertyBlender* blended = detail::blended_properties(*data_);
  return blended != nullptr ? blended->values() : std::span<const PropertyValue>();
}

std::optional<Value> Sample::property(std::string_view name) {
  const detail::PropertyBlender* blended = detail::blended_properties(*data_);
  const auto index =
      blended != nullptr ? data_->library->data().properties.find(name) : std::nullopt;
  return index ? blended->value(*index) : std::nullopt;
}

std::span<const PlayingSound> Sample::sounds() {
  data_->sounds.clear();
  for (const detail::Controller& controller : data_->state.controllers) {
    const detail::LibraryData& library = data_->library->data();
    if (controller.is_playing() &&
        library.clips[controller.entries.back().playhead.clip].has_sounds &&
        !controller.is_waiting(data_->time) && !controller.play.finished &&
        !data_->is_dormant(controller)) {
      detail::add_sounds(*data_, controller);
    }
  }
  return data_->sounds;
}

std::optional<Fixed> Sample::parameter(std::string_view name) const {
  const auto index = data_->library ? data_->library->data().parameters.find(name) : std::nullopt;
  if (!index) {
    return std::nullopt;
  }
  return read_parameter(data_->library->data(), data_->state, *index);
}

std::optional<Vec3> Sample::vector_parameter(std::string_view name) const {
  const auto index = data_->library ? data_->library->data().vectors.find(name) : std::nullopt;
  if (!index) {
    return std::nullopt;
  }
  const detail::LibraryData& library = data_->library->data();
  const detail::ParameterSpan span = library.vectors[*index].components;
  const auto component = [&](std::uint32_t axis) {
    return axis < span.size ? read_parameter(library, data_->state, span.first + axis) : 0;
  };
  return Vec3{component(0), component(1), component(2)};
}

std::optional<Quat> Sample::rotation_parameter(std::string_view name) const {
  const std::optional<Vec3> axis = vector_parameter(name);
  const std::optional<Fixed> w = parameter(std::string(name) + ".w");
  return axis && w ? std::optional(Quat{axis->x, axis->y, axis->z, *w}) : std::nullopt;
}

std::optional<molang::Number> Sample::variable(std::string_view name) const {
  const std::vector<molang::Cell>& cells = data_->state.variables;
  const std::optional<std::size_t> slot =
      cells.empty() ? std::nullopt
                    : find_variable(data_->library->data(), name).value_or(std::nullopt);
  return slot && cells[*slot].is_set ? std::optional(cells[*slot].value) : std::nullopt;
}

Result<void> Sample::override_variable(std::string_view name, molang::Number value) {
  if (!data_->library) {
    return fail("the sample has not been filled");
  }
  return find_variable(data_->library->data(), name).map([&](std::optional<std::size_t> slot) {
    if (slot) {
      data_->state.variables[*slot] = {value, true};
    }
  });
}

void Sample::override_capture(std::string_view controller, std::string_view clip,
                              const Capture& capture) {
  if (data_->library) {
    detail::override_capture(*data_, controller, clip, capture);
  }
}

Motion Sample::motion_delta() const {
  // Between the rounded totals, or a steady turn would be rounded the same way in every tick.
  const detail::MotionTotals totals = detail::motion_of(*data_);
  return motion_between(rounded(totals.before_last_tick), rounded(totals.total));
}

Motion Sample::motion_total() const {
  return rounded(detail::motion_of(*data_).total);
}

}  // namespace tactus
