#include "api/api.hpp"

namespace tactus::godot {
namespace {

using std::string;
using Settings = Player::Settings;

void play_section(Player& player, const string& name, Tick start, Tick end, Tick blend, Fixed speed,
                  bool from_end) {
  player.play(base_controller, {name, start, end, blend, speed, from_end});
}

void play(Player& player, const string& name, Tick blend, Fixed speed, bool from_end) {
  play_section(player, name, -1, -1, blend, speed, from_end);
}

void play_backwards(Player& player, const string& name, Tick blend) {
  play(player, name, blend, -1, true);
}

void play_section_backwards(Player& player, const string& name, Tick start, Tick end, Tick blend) {
  play_section(player, name, start, end, blend, -1, true);
}

/// Negative for no marker.
Fixed time_of(Player& player, const string& name, const string& marker) {
  return marker.empty()
             ? -1
             : marker_time(player, name.empty() ? string(player.status().clip) : name, marker);
}

void play_markers(Player& player, const string& name, const string& start, const string& end,
                  Tick blend, Fixed speed, bool from_end) {
  player.play(base_controller, {name, time_of(player, name, start), time_of(player, name, end),
                                blend, speed, from_end});
}

void play_markers_backwards(Player& player, const string& name, const string& start,
                            const string& end, Tick blend) {
  play_markers(player, name, start, end, blend, -1, true);
}

/// With no animation there is nothing to do, and no error, as in AnimationPlayer.
template <typename Work>
bool command_if_assigned(Player& player, Work work) {
  const bool is_assigned = player.status().playing;
  if (is_assigned) {
    player.command(base_controller, work);
  }
  return is_assigned;
}

void pause(Player& player) {
  if (command_if_assigned(player, [](PlaybackControls& controls) { controls.pause(); })) {
    player.follow_sounds(*player.instance());
  }
}

void stop(Player& player, bool keep_state) {
  const auto work = [&](PlaybackControls& controls) { controls.stop(keep_state); };
  if (command_if_assigned(player, work)) {
    player.show();
  }
  player.emit("current_animation_changed", string());
}

void seek_fixed(Player& player, Fixed position, bool update, bool update_only) {
  command_if_assigned(player, [&](PlaybackControls& controls) {
    controls.seek(position, !update_only);
    if (update) {
      player.show();
    }
  });
}

void seek(Player& player, Tick tick, bool update, bool update_only) {
  seek_fixed(player, tick, update, update_only);
}

void set_section_between(Player& player, Fixed start, Fixed end) {
  player.command(base_controller,
                 [&](PlaybackControls& controls) { controls.set_section(start, end); });
}

void set_section(Player& player, Tick start, Tick end) {
  set_section_between(player, start, end);
}

void set_section_with_markers(Player& player, const string& start, const string& end) {
  set_section_between(player, time_of(player, "", start), time_of(player, "", end));
}

void reset_section(Player& player) {
  command_if_assigned(player, [](PlaybackControls& controls) { controls.set_section(-1, -1); });
}

Fixed current_length(Player& player) {
  const ControllerStatus status = player.status();
  const Clip* clip = status.playing ? player.instance()->compiled()->find(status.clip) : nullptr;
  return clip != nullptr ? clip->length() : 0;
}

bool has_section(Player& player) {
  const ControllerStatus status = player.status();
  return status.begin != 0 || status.end != current_length(player);
}

Tick get_section_start(Player& player) {
  return ceil(player.status().begin);
}

Tick get_section_end(Player& player) {
  return ceil(player.status().end);
}

bool is_playing(Player& player) {
  return is_running(player.status());
}

string get_assigned(Player& player) {
  return string(player.status().clip);
}

string get_current(Player& player) {
  const ControllerStatus status = player.status();
  return is_running(status) ? string(status.clip) : "";
}

void set_current(Player& player, const string& name) {
  const ControllerStatus status = player.status();
  if (name.empty() || name == "[stop]") {
    if (is_running(status)) {
      stop(player, false);
    }
  } else if (!is_running(status)) {
    play(player, name, -1, 1, false);
  } else if (status.clip != name) {
    play(player, name, -1, status.rate, status.rate < 0);
  }
}

void set_assigned(Player& player, const string& name) {
  if (const ControllerStatus status = player.status(); is_running(status)) {
    play(player, name, -1, status.rate, status.rate < 0);
    return;
  }
  player.command(base_controller, [&](PlaybackControls& controls) { controls.assign(name); });
  player.emit("current_animation_changed", name);
}

Fixed get_position_fixed(Player& player) {
  return position_of(player.status());
}

Tick get_length(Player& player) {
  return ceil(current_length(player));
}

/// At the very end it is the length, which may have been rounded up.
Tick get_position(Player& player) {
  const Fixed position = get_position_fixed(player);
  return position == current_length(player) ? ceil(position) : floor(position);
}

Fixed get_playing_speed(Player& player) {
  const ControllerStatus status = player.status();
  return is_running(status) ? status.rate * status.speed : 0;
}

void bind_plays(gd::ClassBinder& binder) {
  const gd::Parameter name{"name", ""};
  const gd::Parameter blend{"custom_blend", -1};
  const gd::Parameter speed{"custom_speed", Fixed::raw_one};
  const gd::Parameter from_end{"from_end", false};
  const gd::Parameter start{"start_tick", -1};
  const gd::Parameter end{"end_tick", -1};
  const gd::Parameter start_marker{"start_marker", ""};
  const gd::Parameter end_marker{"end_marker", ""};
  binder.method<&play>(
      "play", {name, blend, speed, from_end},
      "Plays an animation. With no name, it plays or resumes the assigned one. [param "
      "custom_blend] is the ticks of cross-fade, and [param custom_speed] is fixed-point: 65536 is "
      "normal speed.\n"
      "Its first frame shows on the next step. Call [code]advance(0)[/code] to show it now.");
  binder.method<&play_backwards>("play_backwards", {name, blend},
                                 "Plays an animation in reverse, from its end.");
  binder.method<&play_section>(
      "play_section", {name, start, end, blend, speed, from_end},
      "Plays or loops the part between two ticks. A negative [param start_tick] means the "
      "animation's start, and a negative [param end_tick] its end.");
  binder.method<&play_section_backwards>("play_section_backwards", {name, start, end, blend},
                                         "Plays a section in reverse.");
  binder.method<&play_markers>(
      "play_section_with_markers", {name, start_marker, end_marker, blend, speed, from_end},
      "Plays or loops the part between two markers. An empty [param start_marker] means the "
      "animation's start, and an empty [param end_marker] its end.");
  binder.method<&play_markers_backwards>("play_section_with_markers_backwards",
                                         {name, start_marker, end_marker, blend},
                                         "Plays the part between two markers in reverse.");
  binder.method<&set_section>("set_section", {start, end},
                              "Changes the section of the current animation.");
  binder.method<&set_section_with_markers>("set_section_with_markers", {start_marker, end_marker},
                                           "Changes the section to the part between two markers.");
  binder.method<&reset_section>("reset_section", {},
                                "Clears the section, so that the whole animation plays.");
  binder.method<&has_section>("has_section", {}, "Returns whether only a part is playing.");
  binder.method<&get_section_start>("get_section_start_time", {},
                                    "Returns the section's first tick.");
  binder.method<&get_section_end>("get_section_end_time", {}, "Returns the section's last tick.");
}

void bind_properties(gd::ClassBinder& binder) {
  bind_setting<&Settings::autoplay>(binder, "autoplay",
                                    "The animation to play when the node is ready in the game.");
  binder.property<&Player::speed_scale, &Player::set_speed_scale>(
      "speed_scale",
      "Multiplies the speed of every controller and its fades. 65536 is normal speed, and 0 makes "
      "a hit stop. It is part of the saved state.");
  binder.property<&get_current, &set_current>(
      "current_animation", "The animation that is playing, or empty. Setting it plays or stops.",
      unsaved);
  binder.property<&get_assigned, &set_assigned>(
      "assigned_animation",
      "The animation that is playing or was last played. Setting it while stopped plays nothing.",
      unsaved);
  binder.property<&get_position, nullptr>("current_animation_position",
                                          "The whole ticks into the assigned animation.", unsaved);
  binder.property<&get_position_fixed, nullptr>(
      "current_animation_position_fixed",
      "The exact position in the assigned animation, in 65536ths of a tick.", unsaved);
  binder.property<&get_length, nullptr>(
      "current_animation_length", "The ticks in the assigned animation, rounded up.", unsaved);
}

}  // namespace

void bind_playback(gd::ClassBinder& binder) {
  bind_plays(binder);
  bind_properties(binder);
  const gd::Parameter update{"update", false};
  const gd::Parameter update_only{"update_only", false};
  binder.method<&pause>("pause", {},
                        "Pauses the animation and clears the queue. [method play] resumes it.");
  binder.method<&stop>(
      "stop", {{"keep_state", false}},
      "Stops the animation, clears the queue and runs the pending reset functions. The scene "
      "goes back to the first frame, unless [param keep_state].");
  binder.method<&seek>(
      "seek", {"tick", update, update_only},
      "Jumps to a tick of the assigned animation. If [param update] is true, the scene shows it at "
      "once. A jump forwards calls the method keys that it passes, and a jump back calls those "
      "that it lands on. If [param update_only] is true, it calls none.");
  binder.method<&seek_fixed>("seek_fixed", {"position", update, update_only},
                             "The same as [method seek], in 65536ths of a tick.");
  binder.method<&is_playing>("is_playing", {}, "Returns whether an animation is playing.");
  binder.method<&get_playing_speed>(
      "get_playing_speed", {},
      "Returns [member speed_scale] times the play's own speed, or 0 if nothing is playing.");

  binder.signal<string>("animation_started", {"anim_name"}, "Emitted when an animation starts.");
  binder.signal<string>("animation_finished", {"anim_name"},
                        "Emitted in the tick in which an animation that does not loop ends.");
  binder.signal<string, string>("animation_changed", {"old_name", "new_name"},
                                "Emitted when a queued animation follows one that has finished.");
  binder.signal<string>("current_animation_changed", {"name"},
                        "Emitted when [member current_animation] changes, but not by a load.");
  binder.signal<string, string>("animation_looped", {"controller", "anim_name"},
                                "Emitted when a loop wraps or a ping-pong turns.");
  binder.signal<string, gd::Array>(
      "animation_event", {"name", "arguments"},
      "Emitted for an event that names no method, in a pack that was not baked in Godot.");
}

}  // namespace tactus::godot
