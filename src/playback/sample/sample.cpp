#include "tactus/playback/sample.hpp"

#include "playback/bedrock/bedrock_library.hpp"
#include "playback/blend/root_motion.hpp"
#include "playback/sample/sample_data.hpp"
#include "playback/state/controller_clock.hpp"
#include "playback/step/machine.hpp"

namespace tactus {
namespace detail {
namespace {

ControllerStatus status_of(const SampleData& sample, const EvaluatedLayer& stack) {
  const LibraryData& library = sample.library->data();
  const Controller& controller = *stack.controller;
  ControllerStatus status{.name = stack.name,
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

void add_sounds(SampleData& sample, const EvaluatedLayer& stack) {
  const Controller& controller = *stack.controller;
  const EvaluatedEntry& showing = sample.showings_of(stack).back();
  const Playhead& playhead = showing.playhead;
  const LibraryClip& clip = sample.library->data().clips[playhead.clip];
  if (!clip.has_sounds) {
    return;
  }
  const Fixed pace = abs(velocity_of(controller, playhead.rate));
  const bool descends = stretch_ahead(playhead, controller.play.backwards).descends;
  const auto add = [&](const EventKey& key, Fixed elapsed) {
    if (elapsed >= 0 && elapsed < key.length) {
      sample.sounds.push_back({stack.name, key.name, key.values, key.offset + elapsed,
                               key.length - elapsed, descends ? -pace : pace,
                               showing.share * controller.settings.weight, elapsed});
    }
  };
  const bool has_wrapped = playhead.loop == LoopMode::loop && showing.has_lapped && !descends;
  for (const EventKey& key : clip.tracks->events) {
    if (has_wrapped && key.time >= playhead.begin && key.time <= playhead.begin + playhead.span) {
      // Its tail, from the lap before.
      add(key, playhead.position() + playhead.span - key.time);
    }
    add(key, playhead.position() - key.time);
  }
}

bool is_still(const SampleData& sample, const EvaluatedLayer& stack) {
  const Controller& controller = *stack.controller;
  if (controller.is_waiting(sample.time)) {
    return false;
  }
  const std::span<const EvaluatedEntry> showings = sample.showings_of(stack);
  if (sample.library->data().bedrock != nullptr && !showings.empty()) {
    // Its Molang may read the entity's age.
    return false;
  }
  if (controller.paused) {
    return true;
  }
  const bool has_faded_in = showings.size() == 1 && showings[0].progress == 1;
  return controller.run.machine == none &&
         (showings.empty() || (has_faded_in && controller.play.finished));
}

MotionTotals motion_of(const SampleData& sample) {
  return sample.library ? totals_at(sample.library->data(), sample.state, floor(sample.time))
                        : MotionTotals();
}

Value value_of(const Cell& cell) {
  return to_value(cell.curve->type, cell.numbers, cell.tracks->texts);
}

}  // namespace
}  // namespace detail

Sample::Sample() : data_(std::make_unique<detail::SampleData>()) {}
Sample::Sample(Sample&& other) noexcept = default;
Sample& Sample::operator=(Sample&& other) noexcept = default;
Sample::~Sample() = default;

std::span<const ControllerStatus> Sample::controllers() {
  data_->statuses.clear();
  for (const detail::EvaluatedLayer& stack : data_->stacks) {
    data_->statuses.push_back(detail::status_of(*data_, stack));
  }
  return data_->statuses;
}

std::optional<ControllerStatus> Sample::controller(std::string_view name) const {
  const auto stack = std::ranges::find(data_->stacks, name, &detail::EvaluatedLayer::name);
  return stack == data_->stacks.end() ? std::nullopt
                                      : std::optional(detail::status_of(*data_, *stack));
}

std::vector<std::string_view> Sample::queue(std::string_view controller) const {
  std::vector<std::string_view> clips;
  const auto stack = std::ranges::find(data_->stacks, controller, &detail::EvaluatedLayer::name);
  if (stack != data_->stacks.end()) {
    for (const detail::StoredCue& cue : stack->controller->queue) {
      clips.emplace_back(data_->library->data().clips[cue.playhead.clip].name);
    }
  }
  return clips;
}

bool Sample::is_still() const {
  const auto is_still = [&](const detail::EvaluatedLayer& stack) {
    return detail::is_still(*data_, stack);
  };
  return data_->state.deferred.empty() && std::ranges::all_of(data_->stacks, is_still);
}

std::span<const ShownClip> Sample::clips() {
  data_->shown_clips.clear();
  for (const detail::EvaluatedLayer& stack : data_->stacks) {
    for (const detail::EvaluatedEntry& showing : data_->showings_of(stack)) {
      if (const detail::Playhead& playhead = showing.playhead; playhead.clip != detail::none) {
        data_->shown_clips.push_back({stack.name, data_->library->data().clips[playhead.clip].name,
                                      playhead.position(), showing.share});
      }
    }
  }
  return data_->shown_clips;
}

std::span<const Clip* const> Sample::parts() {
  data_->part_clips.clear();
  for (const detail::Part& part : data_->parts) {
    data_->part_clips.push_back(data_->library->data().clips[part.clip].clip);
  }
  return data_->part_clips;
}

std::span<const PropertyValue> Sample::properties() {
  data_->property_values.clear();
  blend_properties(*data_);
  const std::vector<detail::Cell>& cells = data_->cells;
  std::vector<std::uint32_t>& given = data_->given_cells;
  given.clear();
  for (std::uint32_t index = 0; index < cells.size(); ++index) {
    if (cells[index].curve != nullptr) {
      given.push_back(index);
    }
  }
  std::ranges::sort(given, {},
                    [&](std::uint32_t index) { return std::pair(cells[index].order, index); });
  for (const std::uint32_t index : given) {
    add_property_value(index, cells[index], data_->property_values);
  }
  return data_->property_values;
}

std::optional<Value> Sample::property(std::string_view name) {
  blend_properties(*data_);
  const auto index = data_->library ? data_->library->data().properties.find(name) : std::nullopt;
  if (!index || data_->cells[*index].curve == nullptr) {
    return std::nullopt;
  }
  return detail::value_of(data_->cells[*index]);
}

std::span<const PlayingSound> Sample::sounds() {
  data_->sounds.clear();
  for (const detail::EvaluatedLayer& stack : data_->stacks) {
    const detail::Controller& controller = *stack.controller;
    if (controller.is_playing() && !controller.is_waiting(data_->time) &&
        !controller.play.finished) {
      detail::add_sounds(*data_, stack);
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
  return last_delta(detail::motion_of(*data_));
}

Motion Sample::motion_total() const {
  return rounded(detail::motion_of(*data_).total);
}

}  // namespace tactus
