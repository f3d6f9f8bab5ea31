#include "api/api.hpp"
#include "errors.hpp"

namespace tactus::godot {
namespace {

using Settings = Player::Settings;
using Stepping = Player::Stepping;

void set_stepping(Player& player, Stepping stepping) {
  if (stepping != Stepping::physics && stepping != Stepping::manual) {
    refuse("it steps with physics (0) or manually (2); to draw every frame, use smooth_drawing");
  }
  set_setting<&Settings::stepping>(player, stepping);
}

Tick get_tick(Player& player) {
  const std::shared_ptr<PlayerInstance> instance = player.find_instance();
  return instance ? instance->now() : 0;
}

}  // namespace

void bind_clock(gd::ClassBinder& binder) {
  binder.constant("AnimationCallbackModeProcess", "ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS",
                  static_cast<std::int64_t>(Stepping::physics),
                  "One tick each physics frame, times [member Engine.time_scale].");
  binder.constant("AnimationCallbackModeProcess", "ANIMATION_CALLBACK_MODE_PROCESS_MANUAL",
                  static_cast<std::int64_t>(Stepping::manual),
                  "It moves only when you call [method advance] or [method step].");
  binder.group("Stepping");
  binder.property<&get_setting<&Settings::active>, &Player::set_active>(
      "active", "Whether physics frames step it. Turning it on restarts a baked [AnimationTree].",
      {.getter = "is_active"});
  binder.property<&get_setting<&Settings::stepping>, &set_stepping>(
      "callback_mode_process", "What moves its clock: one of [enum AnimationCallbackModeProcess].",
      {gd::PropertyStyle::Hint::choice, "Physics:0,Manual:2"});
  binder.method<&Player::advance>(
      "advance", {"ticks"},
      "Starts whatever has just been played, and moves on by some ticks. After [method play] and "
      "[code]advance(1)[/code] the position is 1. Each tick writes the scene and then calls its "
      "method keys, in order.");
  binder.method<&Player::step>(
      "step", {},
      "Runs one tick as a physics frame does: after [method play] and [method step] the position "
      "is 0, so the first frame is seen. Rollback games call this once a tick.");
  binder.method<&get_tick>("get_tick", {},
                           "Returns the ticks that it has run. It is part of the saved state.");
  binder.signal<>("mixer_applied", {}, "Emitted after it has written to the scene.");
}

}  // namespace tactus::godot
