#include "player/playback_controls.hpp"

#include <set>

#include "errors.hpp"

namespace tactus::godot {
namespace {

/// Cuts a section to fit an animation. A negative time is that end of it.
void set_section_of(Cue& cue, const Clip& clip, Fixed begin, Fixed end) {
  cue.begin = std::max<Fixed>(begin, 0);
  cue.end = end < 0 ? clip.length() : std::min(end, clip.length());
  if (cue.begin >= *cue.end && (cue.begin != 0 || clip.length() != 0)) {
    refuse("the section from tick ", cue.begin.to_string(), " to ", cue.end->to_string(),
           " holds nothing of ", quote(cue.clip));
  }
}

}  // namespace

Tick Sequencing::blend_between(std::string_view from, std::string_view to) const {
  using Pair = std::pair<std::string_view, std::string_view>;
  for (const Pair& pair : {Pair(from, to), Pair("*", to), Pair(from, "*")}) {
    if (const auto found = blends.find(std::pair<std::string, std::string>(pair));
        found != blends.end()) {
      return found->second;
    }
  }
  return default_blend;
}

PlaybackControls::PlaybackControls(PlayerInstance& instance, const Sequencing& sequencing,
                                   std::string_view controller)
    : instance_(instance),
      compiled_(*instance.compiled()),
      sequencing_(sequencing),
      controller_(controller),
      before_(instance.status(controller)) {}

bool PlaybackControls::play(const PlayRequest& request) {
  if (request.animation.empty() && !before_.playing) {
    refuse("no animation was named, and none is assigned");
  }
  const std::string_view name = request.animation.empty() ? before_.clip : request.animation;
  if (compiled_.is_graph(name)) {
    return play_graph(name, request);
  }
  Cue cue = compiled_.cue_of(name);
  set_section_of(cue, compiled_.require(cue.clip), request.begin, request.end);
  cue.rate = request.speed;
  cue.offset = request.from_end ? *cue.end : cue.begin;

  const bool is_same = before_.playing && before_.clip == cue.clip && before_.state.empty() &&
                       before_.loop != LoopMode::once;
  const Fixed position = position_of(before_);
  const bool has_more = request.from_end ? position > cue.begin : position < *cue.end;
  if (is_same && !before_.finished && !before_.halted && (has_more || cue.loop >= LoopMode::loop)) {
    go_on(cue);
    return before_.paused;
  }
  if (is_same && has_more) {
    cue.offset = std::clamp(position, cue.begin, *cue.end);
  }
  start(cue, request);
  return true;
}

bool PlaybackControls::play_graph(std::string_view graph, PlayRequest request) {
  const Cue cue{.clip = graph, .rate = request.speed, .end = before_.end};
  if (before_.playing && before_.clip == graph && !before_.halted) {
    go_on(cue);
    return before_.paused;
  }
  request.captures = false;
  start({.clip = graph, .rate = request.speed}, request);
  return true;
}

void PlaybackControls::go_on(const Cue& cue) {
  // Games ask for the same animation on every tick, so this changes only what differs.
  const bool changes_section = cue.begin != before_.begin || cue.end != before_.end;
  if (changes_section) {
    // In a pause, the old direction and the new section cannot finish it between them.
    apply(Pause());
    apply(SetSection{cue.begin, cue.end});
  }
  const std::optional<Cue> next = cue_after(cue.clip);
  if (before_.queued != (next ? 1 : 0) || (next && queued() != std::vector{next->clip})) {
    apply(ClearQueue());
    if (next) {
      apply(Queue{*next});
    }
    set_chain_from(cue.clip);
  }
  if (cue.rate != before_.rate) {
    apply(SetRate{cue.rate});
  }
  if (before_.paused || changes_section) {
    apply(Resume());
  }
}

void PlaybackControls::start(Cue cue, const PlayRequest& request) {
  // AnimationPlayer drops its caches when it stops, so a target may have been replaced since.
  if (!is_running(before_)) {
    instance_.properties().unbind();
    instance_.methods().unbind();
  }
  const bool has_outgoing = before_.playing && !before_.halted;
  const Tick usual = has_outgoing ? sequencing_.blend_between(before_.clip, cue.clip) : 0;
  if (controller_ != base_controller) {
    cue.fade_in = std::max<Tick>(request.blend, 0);
    cue.blend = request.blend >= 0 ? request.blend : usual;
  } else {
    cue.blend = request.blend >= 0 && has_outgoing ? request.blend : usual;
  }
  const std::vector<Capture> captures =
      request.captures ? instance_.properties().capture(compiled_.require(cue.clip))
                       : std::vector<Capture>();

  // With no blend, the old animation must leave its properties as they were last shown.
  instance_.play(controller_, {cue, instance_.now() + 1, cue.blend == 0, captures});
  queue_next(cue.clip);
}

void PlaybackControls::play_once(std::string_view animation, Tick fade_in, Tick fade_out,
                                 Fixed speed) {
  Cue cue = compiled_.cue_of(animation);
  cue.loop = LoopMode::once;
  cue.rate = speed;
  cue.fade_in = fade_in;
  cue.fade_out = fade_out;
  apply(Play{cue, instance_.now() + 1});
  set_chain_from(animation);
}

void PlaybackControls::queue(std::string_view animation) {
  Cue cue = compiled_.cue_of(animation);
  const std::vector<std::string_view> earlier = queued();
  cue.blend = sequencing_.blend_between(earlier.empty() ? before_.clip : earlier.back(), animation);
  apply(Queue{cue});
  set_chain_from(animation);
}

void PlaybackControls::clear_queue() {
  apply(ClearQueue());
  if (before_.playing && sequencing_.next.contains(before_.clip)) {
    apply(SetNext{before_.clip});
  }
}

void PlaybackControls::pause() {
  if (before_.playing) {
    clear_queue();
    apply(Pause());
  }
}

void PlaybackControls::stop(bool keeps_state) {
  if (!before_.playing) {
    return;
  }
  if (!keeps_state) {
    // In a pause, arriving at an end finishes nothing.
    apply(Pause());
    apply(Seek{before_.begin});
    instance_.rewrite(PlayerInstance::Origin::resting_clip);
  }
  apply(Halt());
}

void PlaybackControls::assign(std::string_view animation) {
  Cue cue = compiled_.cue_of(animation);
  cue.blend = 0;
  apply(Play{cue, instance_.now() + 1, true});
  apply(Halt());
}

void PlaybackControls::seek(Fixed position, bool fires_keys) {
  if (!before_.playing) {
    return;
  }
  if (!is_running(before_)) {
    apply(Pause());
  }
  if (fires_keys) {
    instance_.start_now(true);
  } else {
    apply(StartNow());
  }
  // Going back fires only the keys that it lands on: those between have had their turn.
  const Fixed span = before_.end - before_.begin;
  if (before_.loop == LoopMode::loop && (position < before_.begin || position > before_.end)) {
    position = before_.begin + ((position - before_.begin) % span + span) % span;
  }
  const Fixed target = std::clamp(position, before_.begin, before_.end);
  if (fires_keys && target < before_.position) {
    apply(Seek{target + Fixed::from_raw(1)});
  }
  apply(Seek{target, fires_keys});
  instance_.rewrite(PlayerInstance::Origin::resting_clip);
  instance_.sounds().note_seek();
}

void PlaybackControls::set_section(Fixed begin, Fixed end) {
  if (!before_.playing) {
    refuse("there is no current animation");
  }
  Cue cue{before_.clip};
  set_section_of(cue, compiled_.require(cue.clip), begin, end);
  if (!is_running(before_)) {
    apply(Pause());
  }
  apply(SetSection{cue.begin, cue.end});
}

void PlaybackControls::queue_next(std::string_view animation) {
  const std::optional<Cue> next = cue_after(animation);
  if (next && is_running(instance_.status(controller_))) {
    apply(Queue{*next});
  }
  set_chain_from(animation);
}

void PlaybackControls::set_chain_from(std::string_view animation) {
  std::set<std::string_view> seen;
  while (sequencing_.next.contains(animation) && seen.insert(animation).second) {
    const std::optional<Cue> next = cue_after(animation);
    apply(SetNext{animation, next});
    animation = next ? next->clip : "";
  }
}

std::optional<Cue> PlaybackControls::cue_after(std::string_view animation) const {
  const auto next = sequencing_.next.find(animation);
  if (next == sequencing_.next.end() || compiled_.find(next->second) == nullptr) {
    return std::nullopt;
  }
  Cue cue = compiled_.cue_of(next->second);
  cue.blend = sequencing_.blend_between(animation, cue.clip);
  return cue;
}

std::vector<std::string_view> PlaybackControls::queued() const {
  const Scratch scratch;
  return instance_.sample(scratch).queue(controller_);
}

}  // namespace tactus::godot
