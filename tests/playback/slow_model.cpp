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

}  // namespace

void SlowController::apply(const Command& command) {
  std::visit([&](const auto& held) { run(held); }, command);
  finish_clips(0);
  drop_covered();
}

void SlowController::tick() {
  int left = 0;
  for (Entry& entry : entries) {
    entry.faded += paused_ ? 0 : std::abs(speed_);
    left = entry.clip.empty() ? 0 : move(entry, velocity(entry), &entry == &entries.back());
  }
  drop_covered();
  finish_clips(left);
  drop_covered();
}

double SlowController::share(std::size_t index) const {
  double share = entries[index].progress();
  for (std::size_t above = index + 1; above < entries.size(); ++above) {
    share *= 1 - entries[above].progress();
  }
  return share;
}

void SlowController::run(const Play& play) {
  queue_.clear();
  start(play.cue, play.freeze_outgoing);
}

void SlowController::run(const Queue& queue) {
  if (is_playing() && !finished) {
    queue_.push_back(queue.cue);
  } else {
    start(queue.cue, true);
  }
}

void SlowController::run(const SetRate& command) {
  if (is_playing()) {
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

void SlowController::run(const Seek& seek) {
  if (!is_playing()) {
    return;
  }
  Entry& entry = entries.back();
  int target = quarters_of(seek.position);
  if (entry.begin != entry.end || entry.loop == LoopMode::once) {
    target = std::clamp(target, entry.begin, entry.end);
  }
  if (entry.loop == LoopMode::pingpong &&
      (entry.position == entry.begin || entry.position == entry.end)) {
    entry.way = entry.position == entry.begin ? direction_ : -direction_;
  }
  finished = finished && target == entry.position;
  while (entry.position != target) {
    const int direction = sign_of(target - entry.position);
    entry.position += direction;
    fire_at(entry, direction, seek.events);
  }
}

void SlowController::run(const Stop& stop) {
  queue_.clear();
  if (is_playing() || (!entries.empty() && stop.blend)) {
    fade_out(stop.blend);
  }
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
  const auto loop_event = [&] { events.insert(events.end(), fires ? 1 : 0, "loop"); };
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

void SlowController::start(const Cue& cue, bool freeze) {
  const int length = clips_.at(std::string(cue.clip)).length;
  Entry entry{std::string(cue.clip), *cue.loop, quarters_of(cue.begin),
              std::min(length, cue.end ? quarters_of(*cue.end) : length)};
  entry.rate = quarters_of(cue.rate);
  direction_ = sign_of(entry.rate * sign_of(speed_));
  entry.position = direction_ > 0 ? entry.begin : entry.end;
  if (cue.offset) {
    entry.position = quarters_of(*cue.offset);
  }
  if (entry.loop == LoopMode::loop && direction_ > 0 && entry.position == entry.end) {
    entry.position = entry.begin;
  }
  const Fixed blend = cue.blend.value_or(std::max(settings_.transition, cue.fade_in));
  entry.fade = to_double(entries.empty() ? cue.fade_in : blend);

  if (is_playing() && freeze) {
    entries.back().rate = 0;
  }
  unpause();
  if (is_playing() && entries.back().clip == entry.clip) {
    entry.faded = entries.back().faded;
    entry.fade = entries.back().fade;
    entries.pop_back();
  }
  push(entry);
  finished = false;
  fade_out_ = cue.fade_out;

  int heading = direction_;
  if (entry.loop == LoopMode::pingpong &&
      (entry.position == entry.begin || entry.position == entry.end)) {
    heading = entry.position == entry.begin ? 1 : -1;
  }
  fire_at(entry, entry.begin == entry.end ? 1 : heading);
}

void SlowController::fade_out(std::optional<Fixed> blend) {
  if (finished) {
    entries.back().rate = 0;
  }
  unpause();
  push({.fade = to_double(blend.value_or(fade_out_.value_or(settings_.blend_out)))});
}

void SlowController::unpause() {
  for (Entry& entry : entries) {
    entry.rate = paused_ ? 0 : entry.rate;
  }
  paused_ = false;
}

void SlowController::push(const Entry& entry) {
  if (entries.size() == 4) {
    std::size_t lightest = 0;
    for (std::size_t index = 1; index < entries.size(); ++index) {
      lightest = share(index) < share(lightest) ? index : lightest;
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

void SlowController::finish_clips(int quarters_left) {
  for (int count = 0; count < 16; ++count) {
    if (!is_stalled()) {
      return;
    }
    events.emplace_back("finish");
    finished = true;
    std::optional<Cue> next = next_[entries.back().clip];
    if (!queue_.empty()) {
      next = queue_.front();
      queue_.pop_front();
    }
    if (next) {
      const double time_left =
          quarters_left == 0 ? 0 : 1.0 * quarters_left / std::abs(velocity(entries.back()));
      start(*next, true);
      Entry& entry = entries.back();
      entry.faded = std::max(entry.faded, time_left * std::abs(speed_));
      quarters_left = move(entry, static_cast<int>(time_left * velocity(entry)), true);
      drop_covered();
    } else if (entries.back().loop == LoopMode::once) {
      fade_out({});
    }
  }
}

void SlowController::note_direction() {
  if (is_playing() && entries.back().rate * speed_ * direction_ < 0) {
    direction_ = -direction_;
    finished = false;
  }
}

}  // namespace tactus::test
