#include "cli/play/timeline.hpp"

#include <algorithm>
#include <iostream>

#include "tactus/math/real.hpp"

namespace tactus::apps {
namespace {

std::string short_number(Fixed value) {
  std::string text = decimal(to_double(value), 2);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

/// "Run 3 (30%), Walk 43 (70%)"
std::string describe(std::string_view controller, Sample& sample) {
  std::string text;
  for (const ShownClip& clip : sample.clips()) {
    if (clip.controller != controller) {
      continue;
    }
    std::string entry = std::string(clip.clip) + ' ' + short_number(clip.position);
    if (clip.share != 1) {
      entry += " (" + std::to_string(round(clip.share * 100)) + "%)";
    }
    text.insert(0, text.empty() ? entry : entry + ", ");
  }
  const std::optional<ControllerStatus> status = sample.controller(controller);
  if (text.empty()) {
    return "-";
  }
  if (status->paused) {
    return text + ", paused";
  }
  return status->finished ? text + ", held" : text;
}

}  // namespace

Timeline::Timeline(const Script& script, Tick last_tick)
    : last_tick_(last_tick), table_(std::numeric_limits<std::size_t>::max()) {
  for (const ScriptLine& line : script.lines) {
    if (line.tick <= last_tick && line.is_command() &&
        std::ranges::count(controllers_, line.controller) == 0) {
      controllers_.push_back(line.controller);
    }
  }
  std::vector<std::string> heading{"tick"};
  heading.insert(heading.end(), controllers_.begin(), controllers_.end());
  heading.emplace_back("what happened");
  table_.add_row(heading);
}

void Timeline::add_command(const ScriptLine& line) {
  const std::size_t after_tick = line.text.find(' ');
  events_.push_back(">" + line.text.substr(after_tick));
}

void Timeline::add_event(const Event& event) {
  const char* verb = event.kind == EventKind::enter ? "enter " : "";
  verb = event.kind == EventKind::exit ? "exit " : verb;
  events_.push_back(std::string(event.controller) + ", " + std::string(event.clip) + ": " + verb +
                    std::string(event.name));
}

void Timeline::add_tick(Tick tick, Sample& sample) {
  const std::span<const ShownClip> clips = sample.clips();
  const bool has_changed = !std::ranges::equal(clips, shown_, {}, &ShownClip::clip);
  if (events_.empty() && !has_changed && tick != 0 && tick != last_tick_) {
    return;
  }
  shown_.resize(clips.size());
  std::ranges::transform(clips, shown_.begin(), &ShownClip::clip);
  motion_ = sample.motion_total();

  std::vector<std::string> row{std::to_string(tick)};
  for (const std::string& controller : controllers_) {
    row.push_back(describe(controller, sample));
  }
  events_.resize(std::max<std::size_t>(events_.size(), 1));
  for (const std::string& event : events_) {
    row.push_back(event);
    table_.add_row(row);
    row.assign(row.size() - 1, "");
  }
  events_.clear();
}

void Timeline::print() const {
  std::cout << table_;
  if (const auto [x, y, z] = motion_.position; motion_ != Motion()) {
    std::cout << "\nRoot motion has moved it to " << short_number(x) << ", " << short_number(y)
              << ", " << short_number(z) << ".\n";
  }
}

}  // namespace tactus::apps
