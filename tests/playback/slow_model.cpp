#include "playback/slow_model.hpp"

#include <algorithm>

#include "tactus/math/real.hpp"

namespace tactus::test {
namespace {

int quarters_of(Fixed ticks) {
  return static_cast<int>(floor(ticks * 4));
}

int sign_of(int value) {
  return value < 0 ? -1 : 1;
}

template <typename Item>
const Item& named(const std::vector<Item>& items, std::string_view name) {
  return *std::ranges::find(items, name, &Item::name);
}

bool holds(const Condition& condition, Fixed value) {
  using enum Condition::Test;
  const Condition::Test test = condition.test;
  if (value < condition.value) {
    return test == less || test == less_or_equal || test == not_equal;
  }
  if (value > condition.value) {
    return test == greater || test == greater_or_equal || test == not_equal;
  }
  return test == equal || test == less_or_equal || test == greater_or_equal;
}

}  // namespace

double SlowController::Entry::progress() const {
  if (wait > 0) {
    return 0;
  }
  return faded >= fade ? 1 : faded / fade;
}

SlowController::SlowController(std::map<std::string, SlowClip> clips,
                               const LibraryDefinition& definition)
    : clips_(std::move(clips)), definition_(definition) {
  for (const LibraryDefinition::Next& next : definition.next) {
    next_[next.clip] = next.next;
  }
  for (const Parameter& parameter : definition.parameters) {
    parameters[parameter.name] = parameter.initial;
  }
}

void SlowController::apply(const Command& command) {
  std::visit([&](const auto& held) { run(held); }, command);
  finish_clips(0);
  drop_covered();
}

void SlowController::tick() {
  ++now_;
  int left = 0;
  for (Entry& entry : entries) {
    if (entry.wait > 0) {
      left = 0;
      if (--entry.wait == 0) {
        fire_start_keys();
      }
      continue;
    }
    entry.faded += paused_ ? 0 : std::abs(speed_);
    left = entry.clip.empty() ? 0 : move(entry, velocity(entry), &entry == &entries.back());
  }
  drop_covered();
  finish_clips(left);
  drop_covered();
  step_machine();
}

double SlowController::share(std::size_t index) const {
  double share = entries[index].progress();
  for (std::size_t above = index + 1; above < entries.size(); ++above) {
    share *= 1 - entries[above].progress();
  }
  return share;
}

ControllerStatus SlowController::status() const {
  ControllerStatus status{
      .speed = speed_, .weight = settings_.weight, .paused = paused_, .queued = queue_.size()};
  if (state_ != nullptr) {
    status.state = state_->name;
  }
  if (is_playing()) {
    const Entry& entry = entries.back();
    status.playing = true;
    status.clip = entry.clip;
    status.position = Fixed(entry.position) / 4;
    status.rate = Fixed(entry.rate) / 4;
    status.loop = entry.loop;
    status.begin = Fixed(entry.begin) / 4;
    status.end = Fixed(entry.end) / 4;
    status.finished = finished;
    status.halted = halted_;
    status.waiting = is_waiting();
  }
  return status;
}

std::vector<std::string_view> SlowController::queue() const {
  std::vector<std::string_view> names(queue_.size());
  std::ranges::transform(queue_, names.begin(), &Cue::clip);
  return names;
}

void SlowController::run(const Play& play) {
  leave_machine();
  queue_.clear();
  const auto wait = static_cast<int>(play.start.value_or(now_) - now_);
  start(play.cue, play.freeze_outgoing, std::max(wait, 0));
  if (wait < 0) {
    join_late(-wait);
  }
  fire_start_keys();
}

void SlowController::run(const StartNow& /*command*/) {
  if (is_waiting()) {
    entries.back().wait = 0;
    fire_start_keys();
    drop_covered();
  }
}

void SlowController::run(const Trigger& trigger) {
  const std::vector<Cue>& cues = named(definition_.chains, trigger.chain).cues;
  run(Play{cues.front()});
  queue_.assign(cues.begin() + 1, cues.end());
}

void SlowController::run(const RunMachine& command) {
  leave_machine();
  queue_.clear();
  machine_ = &named(definition_.machines, command.machine);
  enter(command.state.empty() ? machine_->states.front().name : std::string(command.state), {});
}

void SlowController::run(const Queue& queue) {
  leave_machine();
  if (is_playing() && !finished) {
    queue_.push_back(queue.cue);
  } else {
    start(queue.cue, true);
    fire_start_keys();
  }
}

void SlowController::run(const SetRate& command) {
  if (is_playing() && entries.back().rate != quarters_of(command.rate)) {
    // A halted clip goes on from where it is.
    finished = finished && !halted_;
    halted_ = false;
    entries.back().rate = quarters_of(command.rate);
    note_direction();
  }
}

void SlowController::run(const SetSpeed& command) {
  speed_ = static_cast<int>(floor(command.speed));
  note_direction();
}

void SlowController::run(const SetLoop& command) {
  if (!is_playing() || entries.back().loop == command.loop) {
    return;
  }
  Entry& entry = entries.back();
  if (entry.loop == LoopMode::pingpong && entry.begin != entry.end) {
    // It keeps going the way that it was about to.
    const int heading = entry.position == entry.end     ? -1
                        : entry.position == entry.begin ? 1
                                                        : direction_ * entry.way;
    entry.rate *= heading * direction_;
    direction_ = heading;
    entry.way = 1;
  }
  entry.loop = command.loop;
  if (entry.begin == entry.end && entry.loop == LoopMode::once) {
    entry.position = 0;
  }
  if (finished && entry.loop == LoopMode::once) {
    fade_out({});
  }
  finished = false;
}

void SlowController::run(const SetSection& section) {
  if (!is_playing()) {
    return;
  }
  Entry& entry = entries.back();
  const int length = clips_.at(entry.clip).length;
  const int begin = std::max(0, quarters_of(section.begin));
  const int end = std::min(length, section.end ? quarters_of(*section.end) : length);
  if (begin >= end || (begin == entry.begin && end == entry.end)) {
    return;
  }
  note_turn(entry);
  entry.begin = begin;
  entry.end = end;
  entry.position = std::clamp(entry.position, begin, end);
  finished = finished && (halted_ || is_at_end(entry));
}

void SlowController::run(const Seek& seek) {
  if (!is_playing()) {
    return;
  }
  Entry& entry = entries.back();
  int target = quarters_of(seek.position);
  if (entry.begin != entry.end || entry.loop == LoopMode::once) {
    target = std::clamp(target, entry.begin, entry.end);
  }
  note_turn(entry);
  finished = finished && target == entry.position && !halted_;
  while (entry.position != target) {
    const int direction = sign_of(target - entry.position);
    entry.position += direction;
    fire_at(entry, direction, seek.events && !is_waiting());
  }
}

void SlowController::run(const Halt& /*command*/) {
  leave_machine();
  queue_.clear();
  if (is_playing()) {
    Entry& entry = entries.back();
    entry.faded = entry.fade;
    entry.wait = 0;
    entry.rate = 0;
    finished = true;
    halted_ = true;
  }
}

void SlowController::run(const Stop& stop) {
  leave_machine();
  queue_.clear();
  fade_out(stop.blend);
}

bool SlowController::is_at_end(const Entry& entry) const {
  if (entry.begin == entry.end) {
    return entry.loop == LoopMode::once;
  }
  const bool stops = entry.loop == LoopMode::once || entry.loop == LoopMode::hold;
  return stops && velocity(entry) != 0 &&
         entry.position == (velocity(entry) > 0 ? entry.end : entry.begin);
}

int SlowController::move(Entry& entry, int quarters, bool fires) {
  for (int left = std::abs(quarters); left > 0; --left) {
    if (is_at_end(entry)) {
      return left;
    }
    step(entry, sign_of(quarters), fires);
  }
  return 0;
}

void SlowController::step(Entry& entry, int direction, bool fires) {
  const auto loop_event = [&] {
    if (fires) {
      events.emplace_back("loop");
      has_looped_ = true;
    }
  };
  const auto wrap = [&](int position) {
    loop_event();
    entry.position = position;
    fire_at(entry, direction, fires);
  };
  if (entry.begin == entry.end) {
    entry.position += direction;
    return;
  }
  const bool loops = entry.loop == LoopMode::loop;
  const auto is_at_edge = [&] {
    return entry.position == entry.begin || entry.position == entry.end;
  };
  if (loops && entry.position == (direction > 0 ? entry.end : entry.begin)) {
    wrap(direction > 0 ? entry.begin : entry.end);
  }
  if (entry.loop == LoopMode::pingpong && is_at_edge()) {
    entry.way = entry.position == entry.begin ? direction : -direction;
  }
  entry.position += direction * entry.way;
  fire_at(entry, direction * entry.way, fires);
  if (loops && entry.position == entry.end) {
    wrap(entry.begin);
  }
  if (entry.loop == LoopMode::pingpong && is_at_edge()) {
    loop_event();
  }
}

void SlowController::fire_at(const Entry& entry, int direction, bool fires) {
  std::vector<std::string> names;
  for (const auto& [time, name] : clips_.at(entry.clip).keys) {
    if (fires && time == entry.position) {
      names.insert(direction > 0 ? names.end() : names.begin(), name);
    }
  }
  events.insert(events.end(), names.begin(), names.end());
}

void SlowController::start(const Cue& cue, bool freeze, int wait) {
  const int length = clips_.at(std::string(cue.clip)).length;
  Entry entry{std::string(cue.clip), *cue.loop, quarters_of(cue.begin),
              std::min(length, cue.end ? quarters_of(*cue.end) : length)};
  entry.rate = quarters_of(cue.rate);
  entry.wait = wait;
  direction_ = sign_of(entry.rate * sign_of(speed_));
  entry.position = direction_ > 0 ? entry.begin : entry.end;
  if (cue.offset) {
    entry.position = quarters_of(*cue.offset);
  }
  if (entry.loop == LoopMode::loop && direction_ > 0 && entry.position == entry.end) {
    entry.position = entry.begin;
  }

  const bool restarts = is_playing() && !is_waiting() && wait == 0 &&
                        entries.back().clip == entry.clip &&
                        (cue.blend.value_or(0) == 0 || entry.begin == entry.end);
  interrupt(freeze);
  const Fixed blend = cue.blend.value_or(std::max(settings_.transition, cue.fade_in));
  entry.fade = to_double(entries.empty() ? cue.fade_in : blend);
  if (restarts) {
    entry.faded = entries.back().faded;
    entry.fade = entries.back().fade;
    entries.pop_back();
  }
  push(entry);
  finished = false;
  halted_ = false;
  fade_out_ = cue.fade_out;
}

void SlowController::join_late(int ticks) {
  Entry& entry = entries.back();
  entry.faded = std::max<double>(entry.faded, ticks * std::abs(speed_));
  const int left = move(entry, ticks * velocity(entry), false);
  drop_covered();
  if (left != 0) {
    finish_clips(left, true);
  }
}

void SlowController::fire_start_keys() {
  if (!is_playing() || is_waiting() || finished) {
    return;
  }
  const Entry& entry = entries.back();
  int heading = direction_ * entry.way;
  if (entry.loop == LoopMode::pingpong &&
      (entry.position == entry.begin || entry.position == entry.end)) {
    heading = entry.position == entry.begin ? 1 : -1;
  }
  fire_at(entry, entry.begin == entry.end ? 1 : heading);
}

void SlowController::fade_out(std::optional<Fixed> blend) {
  // A second stop can only hurry the first.
  if (entries.empty() || (!is_playing() && !blend)) {
    return;
  }
  interrupt(finished);
  push({.fade = to_double(blend.value_or(fade_out_.value_or(settings_.blend_out)))});
}

void SlowController::interrupt(bool freeze) {
  if (is_waiting()) {
    entries.pop_back();
  } else if (is_playing() && freeze) {
    entries.back().rate = 0;
  }
  for (Entry& entry : entries) {
    entry.rate = paused_ ? 0 : entry.rate;
  }
  paused_ = false;
}

void SlowController::push(const Entry& entry) {
  for (double dropped = 0; entries.size() >= 4;) {
    std::size_t lightest = 0;
    for (std::size_t index = 1; index < entries.size(); ++index) {
      lightest = share(index) < share(lightest) ? index : lightest;
    }
    dropped += share(lightest);
    if (dropped > 1.0 / 1024) {
      break;
    }
    if (lightest == 0 && entries[0].progress() > entries[1].progress()) {
      entries[1].faded = entries[0].faded;
      entries[1].fade = entries[0].fade;
    }
    entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(lightest));
  }
  entries.push_back(entry);
  drop_covered();
}

void SlowController::drop_covered() {
  const auto is_complete = [](const Entry& entry) { return entry.progress() == 1; };
  while (!entries.empty() && (entries[0].clip.empty() ||
                              std::any_of(entries.begin() + 1, entries.end(), is_complete))) {
    entries.erase(entries.begin());
  }
}

void SlowController::finish_clips(int quarters_left, bool is_late) {
  for (int count = 0; count < (is_late ? 1024 : 16); ++count) {
    if (!is_stalled()) {
      return;
    }
    events.emplace_back("finish");
    finished = true;
    if (const std::optional<Cue> next = take_next()) {
      const double time_left =
          quarters_left == 0 ? 0 : 1.0 * quarters_left / std::abs(velocity(entries.back()));
      start(*next, true);
      if (!is_late) {
        fire_start_keys();
      }
      Entry& entry = entries.back();
      entry.faded = std::max(entry.faded, time_left * std::abs(speed_));
      quarters_left = move(entry, static_cast<int>(time_left * velocity(entry)), !is_late);
      drop_covered();
    } else if (entries.back().loop == LoopMode::once) {
      fade_out({});
    }
  }
}

std::optional<Cue> SlowController::take_next() {
  if (machine_ != nullptr) {
    return std::nullopt;
  }
  if (queue_.empty()) {
    return next_[entries.back().clip];
  }
  const Cue next = queue_.front();
  queue_.pop_front();
  return next;
}

void SlowController::note_turn(Entry& entry) const {
  if (entry.loop == LoopMode::pingpong &&
      (entry.position == entry.begin || entry.position == entry.end)) {
    entry.way = entry.position == entry.begin ? direction_ : -direction_;
  }
}

void SlowController::note_direction() {
  if (is_playing() && entries.back().rate * speed_ * direction_ < 0) {
    direction_ = -direction_;
    finished = false;
  }
}

void SlowController::step_machine() {
  if (machine_ == nullptr || paused_) {
    return;
  }
  ++ticks_in_state_;
  std::vector<Transition> transitions;
  std::ranges::copy_if(machine_->from_any_state, std::back_inserter(transitions),
                       [&](const Transition& transition) { return transition.to != state_->name; });
  std::ranges::copy(state_->transitions, std::back_inserter(transitions));
  const auto taken = std::ranges::find_if(
      transitions, [&](const Transition& transition) { return can_take(transition); });
  if (taken == transitions.end()) {
    return;
  }
  for (const Condition& condition : taken->conditions) {
    if (const Parameter& read = named(definition_.parameters, condition.parameter);
        read.is_trigger) {
      parameters[read.name] = read.initial;
    }
  }
  events.push_back("exit " + state_->name);
  enter(taken->to, taken->blend);
  finish_clips(0);
  drop_covered();
}

bool SlowController::can_take(const Transition& transition) const {
  const bool has_played =
      !is_playing() || finished || has_looped_ || entries.back().begin == entries.back().end;
  return ticks_in_state_ >= transition.after && (has_played || !transition.when_played) &&
         std::ranges::all_of(transition.conditions, [&](const Condition& condition) {
           return holds(condition, parameters.at(condition.parameter));
         });
}

void SlowController::enter(const std::string& state, std::optional<Fixed> blend) {
  state_ = &named(machine_->states, state);
  ticks_in_state_ = 0;
  has_looped_ = false;
  events.push_back("enter " + state);
  if (std::optional<Cue> cue = state_->cue) {
    if (blend) {
      cue->blend = blend;
      cue->fade_in = *blend;
    }
    cue->loop = cue->loop == LoopMode::once ? LoopMode::hold : cue->loop;
    start(*cue, finished);
    fire_start_keys();
  } else {
    paused_ = false;
    finish_clips(0);
    fade_out(blend);
  }
}

void SlowController::leave_machine() {
  if (state_ != nullptr) {
    events.push_back("exit " + state_->name);
  }
  machine_ = nullptr;
  state_ = nullptr;
}

}  // namespace tactus::test
