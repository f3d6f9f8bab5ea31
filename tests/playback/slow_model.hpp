#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tactus/playback/command.hpp"
#include "tactus/playback/library.hpp"
#include "tactus/playback/sample.hpp"

// One controller, as plainly as it can be written: it has no anchors and no schedule, and moves a
// quarter of a tick at a time. So every time that it is given must be in quarters, and a queued
// clip's rate must be a whole multiple of the rate before it.
namespace tactus::test {

/// In quarters of a tick.
struct SlowClip {
  int length = 0;
  std::vector<std::pair<int, std::string>> keys;
};

class SlowController {
 public:
  struct Entry {
    /// Empty for a fade-out.
    std::string clip;
    LoopMode loop = LoopMode::once;
    int begin = 0;
    int end = 0;
    int position = 0;
    int rate = 0;

    /// -1 on a ping-pong's way back.
    int way = 1;
    double faded = 0;
    double fade = 0;

    /// The ticks until it starts.
    int wait = 0;

    [[nodiscard]] double progress() const;
  };

  /// It reads the definition's chains, set-nexts, parameters and machines.
  SlowController(std::map<std::string, SlowClip> clips, const LibraryDefinition& definition);

  void apply(const Command& command);
  void tick();

  [[nodiscard]] bool is_playing() const { return !entries.empty() && !entries.back().clip.empty(); }
  /// Whether a finish is due. Between calls, that means that a tick has had as many as it allows.
  [[nodiscard]] bool is_stalled() const {
    return is_playing() && !finished && !paused_ && !is_waiting() && is_at_end(entries.back());
  }

  [[nodiscard]] bool is_waiting() const { return is_playing() && entries.back().wait > 0; }
  [[nodiscard]] double share(std::size_t index) const;
  [[nodiscard]] ControllerStatus status() const;
  [[nodiscard]] std::vector<std::string_view> queue() const;

  std::vector<Entry> entries;
  std::vector<std::string> events;
  std::map<std::string, Fixed> parameters;
  bool finished = false;

 private:
  void run(const Play& play);
  void run(const StartNow& command);
  void run(const Queue& queue);
  void run(const ClearQueue& /*command*/) { queue_.clear(); }
  void run(const SetNext& command) { next_[std::string(command.clip)] = command.next; }
  void run(const Trigger& trigger);
  void run(const RunMachine& command);
  void run(const SetRate& command);
  void run(const SetSpeed& command);
  void run(const SetLoop& command);
  void run(const SetSection& section);
  void run(const Seek& seek);
  void run(const Pause& /*command*/) { paused_ = true; }
  void run(const Resume& /*command*/) { paused_ = false; }
  void run(const Stop& stop);
  void run(const Halt& command);
  void run(const SetWeight& command) { settings_.weight = command.weight; }
  void run(const Configure& settings) { settings_ = settings; }

  [[nodiscard]] int velocity(const Entry& entry) const { return paused_ ? 0 : entry.rate * speed_; }
  [[nodiscard]] bool is_at_end(const Entry& entry) const;

  /// Returns the quarters that are left at an end.
  int move(Entry& entry, int quarters, bool fires);
  void step(Entry& entry, int direction, bool fires);
  void fire_at(const Entry& entry, int direction, bool fires = true);

  void start(const Cue& cue, bool freeze, int wait = 0);
  void fire_start_keys();
  void join_late(int ticks);
  void fade_out(std::optional<Fixed> blend);
  void interrupt(bool freeze);
  void push(const Entry& entry);
  void drop_covered();
  void finish_clips(int quarters_left, bool is_late = false);
  std::optional<Cue> take_next();
  void note_direction();

  /// At an end, a ping-pong is about to go back.
  void note_turn(Entry& entry) const;

  void step_machine();
  [[nodiscard]] bool can_take(const Transition& transition) const;
  void enter(const std::string& state, std::optional<Fixed> blend);
  void leave_machine();

  std::map<std::string, SlowClip> clips_;
  const LibraryDefinition& definition_;
  Tick now_ = 0;
  std::deque<Cue> queue_;
  std::map<std::string, std::optional<Cue>> next_;
  Configure settings_;
  std::optional<Fixed> fade_out_;
  int speed_ = 1;
  int direction_ = 1;
  bool paused_ = false;
  bool halted_ = false;

  const StateMachine* machine_ = nullptr;
  const StateMachine::State* state_ = nullptr;
  Tick ticks_in_state_ = 0;
  bool has_looped_ = false;
};

}  // namespace tactus::test
