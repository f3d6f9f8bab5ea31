#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "instance/player_instance.hpp"

namespace tactus::godot {

/// What follows an animation, and how long the cross-fades are. These are settings, not state.
struct Sequencing {
  Tick default_blend = 0;

  /// By the animation that it is from, and then the one that it is to. Either may be "*".
  std::map<std::pair<std::string, std::string>, Tick> blends;

  /// An empty name takes back an earlier one.
  std::map<std::string, std::string, std::less<>> next;

  [[nodiscard]] Tick blend_between(std::string_view from, std::string_view to) const;
};

struct PlayRequest {
  /// Empty for the one that is assigned.
  std::string animation;

  /// Each of these three is the default if it is negative.
  Fixed begin = -1;
  Fixed end = -1;
  Tick blend = -1;

  Fixed speed = 1;
  bool from_end = false;
  bool captures = true;
};

/// What AnimationPlayer.is_playing() means.
inline bool is_running(const ControllerStatus& status) {
  return status.playing && !status.paused && !status.finished && !status.halted;
}

/// A stopped animation is back at its start, even if it goes on showing where it was.
inline Fixed position_of(const ControllerStatus& status) {
  return status.halted && status.finished ? status.begin : status.position;
}

/// AnimationPlayer's meanings, as commands to one controller.
///
/// As there, a play starts on the next step, which shows its first frame. Advancing or seeking
/// starts it first.
class PlaybackControls {
 public:
  PlaybackControls(PlayerInstance& instance, const Sequencing& sequencing,
                   std::string_view controller);

  /// As it was before any command.
  [[nodiscard]] const ControllerStatus& before() const { return before_; }

  /// Returns false if the animation was playing, and only goes on.
  bool play(const PlayRequest& request);

  /// Over the controllers below, to which it then fades back.
  void play_once(std::string_view animation, Tick fade_in, Tick fade_out, Fixed speed);

  /// The controller must be running.
  void queue(std::string_view animation);
  void clear_queue();
  void pause();
  void stop(bool keeps_state);

  /// Shows the first frame, and does not play.
  void assign(std::string_view animation);
  void seek(Fixed position, bool fires_keys);
  void set_section(Fixed begin, Fixed end);

  void apply(const Command& command) { instance_.apply(controller_, command); }

 private:
  bool play_graph(std::string_view graph, PlayRequest request);
  void go_on(const Cue& cue);
  void start(Cue cue, const PlayRequest& request);

  /// Queues what follows an animation, and sets what follows that.
  void queue_next(std::string_view animation);
  void set_chain_from(std::string_view animation);
  [[nodiscard]] std::optional<Cue> cue_after(std::string_view animation) const;
  [[nodiscard]] std::vector<std::string_view> queued() const;

  PlayerInstance& instance_;
  const CompiledLibrary& compiled_;
  const Sequencing& sequencing_;
  std::string_view controller_;
  ControllerStatus before_;
};

}  // namespace tactus::godot
