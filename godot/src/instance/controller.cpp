#include "instance/controller.hpp"

#include "errors.hpp"

namespace tactus::godot {
namespace {

using gd::unsaved;
using std::string;

/// In the player's own guard, since its method keys may free it.
template <typename Work>
void with_player(const Controller& controller, Work work) {
  const gd::Instance<Player> player(controller.player);
  if (!player) {
    refuse("it has no player; get one from TactusPlayer.get_controller()");
  }
  Player& held = *player;
  held.keep_alive([&] { work(held); });
}

template <typename Work>
void command(const Controller& controller, Work work) {
  with_player(controller, [&](Player& player) { player.command(controller.name, work); });
}

void apply(const Controller& controller, const Command& given) {
  command(controller, [&](PlaybackControls& controls) { controls.apply(given); });
}

/// Its text is good until the player next changes.
ControllerStatus status_of(const Controller& controller) {
  ControllerStatus status;
  with_player(controller, [&](Player& player) { status = player.status(controller.name); });
  return status;
}

void configure(Controller& controller, const string& mask, std::int64_t mixing,
               std::int64_t order) {
  with_player(controller, [&](Player& player) {
    Configure configuration = configuration_of(player, mask, mixing, order);
    player.command(controller.name, [&](PlaybackControls& controls) {
      configuration.weight = controls.before().weight;
      controls.apply(configuration);
    });
  });
}

void play(Controller& controller, const string& name, Tick blend, Fixed speed, bool from_end) {
  with_player(controller, [&](Player& player) {
    player.play(controller.name, {name, -1, -1, blend, speed, from_end});
  });
}

void play_once(Controller& controller, const string& name, Tick fade_in, Tick fade_out,
               Fixed speed) {
  command(controller,
          [&](PlaybackControls& controls) { controls.play_once(name, fade_in, fade_out, speed); });
}

void queue(Controller& controller, const string& name) {
  with_player(controller, [&](Player& player) { player.queue(controller.name, name); });
}

void clear_queue(Controller& controller) {
  command(controller, [](PlaybackControls& controls) { controls.clear_queue(); });
}

void pause(Controller& controller) {
  apply(controller, Pause());
}

void resume(Controller& controller) {
  apply(controller, Resume());
}

void stop(Controller& controller, Tick blend) {
  apply(controller, Stop{blend});
}

void seek(Controller& controller, Tick tick, bool update_only) {
  command(controller, [&](PlaybackControls& controls) { controls.seek(tick, !update_only); });
}

void run_state_machine(Controller& controller, const string& machine, const string& state) {
  apply(controller, RunMachine{machine, state});
}

bool is_playing(Controller& controller) {
  return is_running(status_of(controller));
}

string get_name(Controller& controller) {
  return controller.name;
}

string get_animation(Controller& controller) {
  return string(status_of(controller).clip);
}

string get_state(Controller& controller) {
  return string(status_of(controller).state);
}

Tick get_position(Controller& controller) {
  return floor(position_of(status_of(controller)));
}

Fixed get_weight(Controller& controller) {
  return status_of(controller).weight;
}

void set_weight(Controller& controller, Fixed weight) {
  apply(controller, SetWeight{weight});
}

}  // namespace

Configure configuration_of(const Player& player, std::string_view mask, std::int64_t mixing,
                           std::int64_t order) {
  if (mixing < usual_mixing || mixing > static_cast<std::int64_t>(Mixing::add_motion)) {
    refuse(mixing, " is not a TactusController.Mixing");
  }
  return {
      .order = static_cast<std::int32_t>(order),
      .mask = mask,
      .mixing = mixing != usual_mixing ? std::optional(static_cast<Mixing>(mixing)) : std::nullopt,
      .keeps_properties = !player.settings.resets_missing_tracks};
}

string Controller::describe() const {
  const gd::Instance<Player> owner(player);
  return (owner ? owner->describe() + ": " : "") + "controller " + quote(name);
}

void Controller::bind() {
  auto binder = gd::ClassBinder::add<Controller>(
      "One layer of a [TactusPlayer]'s animation.",
      "Get one from [method TactusPlayer.get_controller]. Each plays on top of those below it, "
      "through its mask and weight. This object has no state of its own: everything is in the "
      "player's saved state. Times are ticks, and fractions are fixed-point, where 65536 is 1.0.");
  binder.constant("Mixing", "MIXING_DEFAULT", usual_mixing,
                  "Adds on a Blockbench or Bedrock model, and replaces on any other.");
  binder.constant("Mixing", "MIXING_REPLACE", 0, "Covers the controllers below.");
  binder.constant("Mixing", "MIXING_ADD", 1, "Adds its difference from the rest pose and RESET.");
  binder.constant("Mixing", "MIXING_ADD_MOTION", 2,
                  "Adds its difference from each animation's own first frame.");
  const gd::Parameter speed{"custom_speed", Fixed::raw_one};
  binder.method<&configure>(
      "configure", {{"mask", ""}, {"mixing", usual_mixing}, {"order", 0}},
      "Sets how it combines with other controllers. [param mask] is one of [member "
      "TactusPlayer.masks], or empty for every bone. [param mixing] is one of [enum Mixing]. A "
      "higher [param order] goes on top. If two are equal, the later controller goes on top.");
  binder.method<&play>(
      "play", {{"name", ""}, {"custom_blend", -1}, speed, {"from_end", false}},
      "The same as [method TactusPlayer.play]. An animation that ends holds its last frame.");
  binder.method<&play_once>(
      "play_once", {"name", {"fade_in", 0}, {"fade_out", 0}, speed},
      "Plays an animation through once over the controllers below, and then fades back to them.");
  binder.method<&queue>("queue", {"name"}, "The same as [method TactusPlayer.queue].");
  binder.method<&clear_queue>("clear_queue", {}, "Forgets the queued animations.");
  binder.method<&pause>("pause", {}, "Holds its animations, fades and state machine.");
  binder.method<&resume>("resume", {}, "Ends a pause.");
  binder.method<&stop>("stop", {{"blend", 0}}, "Fades to the controllers below, over some ticks.");
  binder.method<&seek>("seek", {"tick", {"update_only", false}},
                       "The same as [method TactusPlayer.seek].");
  binder.method<&run_state_machine>(
      "run_state_machine", {"machine", {"state", ""}},
      "Lets one of [member TactusPlayer.state_machines] choose its animations, until you call "
      "[method play], [method queue] or [method stop]. The machine starts in [param state], or in "
      "its first state if that is empty.");
  binder.method<&is_playing>("is_playing", {}, "Returns whether an animation is playing.");
  binder.property<&get_name, nullptr>("name", "Its name in the player.", unsaved);
  binder.property<&get_animation, nullptr>("animation", "What it is playing or holding.", unsaved);
  binder.property<&get_position, nullptr>(
      "position", "Its position in [member animation], in whole ticks.", unsaved);
  binder.property<&get_state, nullptr>("state", "Its state machine's state, if any.", unsaved);
  binder.property<&get_weight, &set_weight>(
      "weight", "How strongly it applies, from 0 to 65536. One that adds can go down to -65536.",
      unsaved);
}

}  // namespace tactus::godot
