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

/// One that does not compile is an error here, and changes nothing.
template <auto Field>
void define_checked(Player& player, const string& name, const gd::Variant& value) {
  if (name.empty() || value.is_nil()) {
    refuse(name.empty() ? "it needs a name" : "it was given null");
  }
  const gd::Dictionary old = player.definitions.*Field;
  define<Field>(player, name, value);
  try {
    CompiledLibrary::of(player.definitions);
  } catch (const InputError&) {
    set_definitions<Field>(player, old);
    throw;
  }
}

void add_mask(Player& player, const string& name, const gd::Dictionary& weights) {
  define_checked<&Definitions::masks>(player, name, weights.duplicate());
}

void add_state_machine(Player& player, const string& name,
                       const gd::Instance<MachineDefinition>& machine) {
  define_checked<&Definitions::state_machines>(player, name, machine);
}

void set_parameter(Player& player, const string& name, Fixed value) {
  player.command(base_controller, [&](PlaybackControls& /*controls*/) {
    player.instance()->set_parameter(name, value);
  });
}

Fixed get_parameter(Player& player, const string& name) {
  const std::shared_ptr<PlayerInstance> instance = player.instance();
  const Scratch scratch;
  const std::optional<Fixed> value = instance->sample(scratch).parameter(name);
  if (!value) {
    refuse("no state machine has a parameter named ", quote(name));
  }
  return *value;
}

}  // namespace

void bind_layers(gd::ClassBinder& binder) {
  binder.group("Layers");
  bind_definitions<&Definitions::masks>(binder, "masks",
                                        "What [method add_mask] has added, by name.");
  bind_definitions<&Definitions::state_machines>(binder, "state_machines",
                                                 "Each [TactusStateMachine] by name.");
  binder.method<&get_controller>(
      "get_controller", {"name"},
      "Returns a layer, which comes to exist when it is first told something. The player's own "
      "methods work the one named [code]base[/code].");
  binder.method<&add_mask>(
      "add_mask", {"name", "weights"},
      "Adds a mask for [method TactusController.configure]. Each entry, in order, gives a bone and "
      "all below it a fixed-point weight: [code]{\"chest\": 65536, \"head\": 0}[/code]. Other "
      "bones have none. Masks do not apply to properties.");
  binder.method<&add_state_machine>(
      "add_state_machine", {"name", "machine"},
      "Adds a machine for [method TactusController.run_state_machine].");
  binder.method<&set_parameter>("set_parameter", {"name", "value"},
                                "Sets a number that the state machines read on the next tick.");
  binder.method<&get_parameter>("get_parameter", {"name"}, "Returns a state machine's parameter.");
  binder.signal<string, string>(
      "controller_finished", {"controller", "anim_name"},
      "Emitted in place of [signal animation_finished] for a controller other than the base.");
  binder.signal<string, string>("state_entered", {"controller", "state"},
                                "Emitted when a state machine enters a state.");
  binder.signal<string, string>("state_exited", {"controller", "state"},
                                "Emitted when a state machine leaves a state.");
}

}  // namespace tactus::godot
