#include "api/api.hpp"
#include "errors.hpp"
#include "instance/controller.hpp"

namespace tactus::godot {
namespace {

using std::string;

gd::Instance<Controller> get_controller(Player& player, const string& name) {
  if (name.empty()) {
    refuse("a controller needs a name");
  }
  auto controller = gd::construct<gd::Instance<Controller>>();
  controller->player = player.self().id();
  controller->name = name;
  return controller;
}

gd::Dictionary get_controllers(Player& player) {
  return player.controllers;
}

void set_controllers(Player& player, const gd::Dictionary& controllers) {
  player.controllers = controllers.duplicate();
  player.on_settings_changed();
}

void add_mask(Player& player, const string& name, const gd::Dictionary& weights) {
  define_checked<&Definitions::masks>(player, name, weights.duplicate());
}

void add_state_machine(Player& player, const string& name,
                       const gd::Instance<MachineDefinition>& machine) {
  define_checked<&Definitions::state_machines>(player, name, machine);
}

}  // namespace

void bind_layers(gd::ClassBinder& binder) {
  binder.group("Layers");
  bind_definitions<&Definitions::masks>(binder, "masks",
                                        "What [method add_mask] has added, by name.");
  binder.property<&get_controllers, &set_controllers>(
      "controllers",
      "Layers that are set up without a script. Each name has a [Dictionary] of the arguments of "
      "[method TactusController.configure], which apply when that controller is made.");
  bind_definitions<&Definitions::state_machines>(binder, "state_machines",
                                                 "Each [TactusStateMachine] by name.");
  binder.method<&get_controller>(
      "get_controller", {"name"},
      "Returns a layer of animation. It is created by its first command. The player's own methods, "
      "such as [method play], control the one named [code]base[/code].");
  binder.method<&add_mask>(
      "add_mask", {"name", "weights"},
      "Adds a mask for [method TactusController.configure]. Each entry gives a fixed-point weight "
      "to a bone and the bones below it, unless those have entries of their own: [code]{\"chest\": "
      "65536, \"head\": 0}[/code]. Other bones have a weight of 0. Masks do not apply to "
      "properties.");
  binder.method<&add_state_machine>(
      "add_state_machine", {"name", "machine"},
      "Adds a machine for [method TactusController.run_state_machine].");
  binder.signal<string, string>(
      "controller_finished", {"controller", "anim_name"},
      "Emitted in place of [signal animation_finished] for a controller other than the base.");
  binder.signal<string, string>("state_entered", {"controller", "state"},
                                "Emitted when a state machine enters a state.");
  binder.signal<string, string>("state_exited", {"controller", "state"},
                                "Emitted when a state machine leaves a state.");
}

}  // namespace tactus::godot
