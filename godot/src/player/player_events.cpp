// How a player turns events into calls and signals.

#include <algorithm>

#include "debug/recorder.hpp"
#include "errors.hpp"
#include "player/player.hpp"
#include "player/while_set.hpp"

namespace tactus::godot {

void Player::deliver(PlayerInstance& instance) {
  // A callback's commands add to the events, which the call that is under way goes on to.
  if (instance.events.empty() || instance.is_delivering) {
    return;
  }
  const WhileSet delivering(instance.is_delivering, true);
  for (std::size_t index = 0; index < instance.events.size() && !is_freed(); ++index) {
    const PlayerInstance::Fired fired = instance.events[index];
    const WhileSet occasion(occasion_, std::optional(fired.occasion));
    if (Recorder* recorder = Recorder::active()) {
      recorder->note_event(*this, instance, fired);
    }
    try {
      deliver(instance, fired);
    } catch (const InputError& refusal) {
      scene.report(std::string(fired.name), refusal.what());
    }
  }
  instance.events.clear();
}

void Player::deliver(PlayerInstance& instance, const PlayerInstance::Fired& event) {
  const std::string controller(event.controller);
  const auto is_skipped = [&](std::string_view key) {
    return !key.empty() && settings.skipped_methods.contains(key.substr(key.rfind(':') + 1));
  };
  switch (event.kind) {
    case EventKind::key:
    case EventKind::reset:
      // A method and its reset function go together, whichever is listed.
      if (event.occasion == Occasion::cancel || is_skipped(event.name) || is_skipped(event.undo)) {
        break;
      }
      if (MethodCaller::names_method(event) && !settings.is_preview &&
          !instance.compiled()->is_from_bedrock(event.clip)) {
        instance.methods().call(event);
      } else {
        const ConstantReader& constants = instance.compiled()->constants();
        emit("animation_event", std::string(event.name),
             gd::Array(constants.read_arguments(event.arguments)));
      }
      break;
    case EventKind::sound:
      if (event.occasion == Occasion::cancel) {
        instance.sounds().cancel(event);
      }
      break;
    case EventKind::loop:
      emit("animation_looped", controller, std::string(event.clip));
      break;
    case EventKind::finish:
      emit_finish(event);
      break;
    case EventKind::enter:
      emit("state_entered", controller, std::string(event.name));
      emit_on_playback(event.clip, std::string(event.name), "state_started");
      break;
    case EventKind::exit:
      emit("state_exited", controller, std::string(event.name));
      emit_on_playback(event.clip, std::string(event.name), "state_finished");
      break;
    case EventKind::start:
      if (event.controller == base_controller) {
        emit("animation_started", std::string(event.clip));
      }
      break;
  }
}

void Player::emit_finish(const PlayerInstance::Fired& event) {
  const std::string finished(event.clip);
  const std::string follower(event.follower);
  if (event.controller != base_controller) {
    emit("controller_finished", std::string(event.controller), finished);
    return;
  }
  const std::string current(status().clip);
  emit("animation_finished", finished);
  if (instance_ && instance_->compiled()->is_graph(current)) {
    return;
  }
  if (!follower.empty() && status().clip != current) {
    // A handler has played something else, which has announced itself.
    return;
  }
  if (follower.empty()) {
    if (!is_running(status())) {
      emit("current_animation_changed", std::string());
    }
    return;
  }
  if (follower != finished) {
    emit("current_animation_changed", follower);
  }
  emit("animation_started", follower);
  emit("animation_changed", finished, follower);
}

}  // namespace tactus::godot
