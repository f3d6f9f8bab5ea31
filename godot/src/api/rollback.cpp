#include <algorithm>
#include <iterator>

#include "api/api.hpp"
#include "debug/recorder.hpp"
#include "errors.hpp"
#include "tactus/math/limits.hpp"
#include "values/layout.hpp"

namespace tactus::godot {
namespace {

using Settings = Player::Settings;

gd::PackedByteArray save_state(Player& player) {
  return gd::PackedByteArray(player.save_state());
}

bool load_state(Player& player, const gd::PackedByteArray& state) {
  player.load_state(state.items());
  return true;
}

std::int64_t get_checksum(Player& player) {
  return static_cast<std::int64_t>(player.instance()->checksum());
}

gd::String compare_state(Player& player, const gd::PackedByteArray& state) {
  if (const std::string settings = player.compare_settings(state.items()); !settings.empty()) {
    return settings;
  }
  const std::optional<Difference> difference = player.instance()->compare(state.items());
  return difference ? difference->to_string() : "";
}

void report_other_settings(Player& player, const gd::PackedByteArray& state) {
  player.report_other_settings(state.items());
}

void confirm_tick(Player& player, Tick tick) {
  if (Recorder* recorder = Recorder::active()) {
    recorder->players[player.self().id()].states.confirm(tick);
  }
}

void set_history(Player& player, Tick ticks) {
  if (ticks < 0 || ticks > limits::ticks_per_clip) {
    refuse("the history must be from 0 to ", limits::ticks_per_clip, " ticks");
  }
  if (std::exchange(player.settings.history, ticks) != ticks) {
    player.on_definitions_changed();
  }
}

gd::PackedInt64Array get_property_fixed(Player& player, const gd::NodePath& path) {
  const std::shared_ptr<PlayerInstance> instance = player.instance();
  const std::string wanted = TrackPath::parse(path.text()).text();
  const Scratch scratch;
  std::vector<std::int64_t> numbers;
  for (const PropertyValue& property : instance->sample(scratch).properties()) {
    if (parse_part_name(property.name, property.value).path == wanted) {
      const RawValue raw(property.value);
      std::copy_n(raw.numbers.begin(), raw.count, std::back_inserter(numbers));
    }
  }
  return gd::PackedInt64Array(numbers);
}

}  // namespace

void bind_rollback(gd::ClassBinder& binder) {
  binder.group("Rollback");
  binder.property<&get_setting<&Settings::history>, &set_history>(
      "history_ticks",
      "How many past ticks it keeps. Hit shapes can be placed that far back, and loading a state "
      "from those ticks is a rollback. An older state still loads, but as a saved game would.");
  binder.method<&save_state>(
      "save_state", {},
      "Returns its whole animation state. The bytes are the same on every machine. A C++ "
      "[code]tactus::World[/code] with the same pack can load them.");
  binder.method<&load_state>(
      "load_state", {"state"},
      "Goes to a saved state, earlier or later, and writes it to the scene. It calls no method and "
      "emits no signal but [signal mixer_applied]: see [method run_undos]. Returns whether it "
      "could; bytes that are damaged change nothing. If the player that saved it had another bake "
      "or other settings, it also prints an error that names them.");
  binder.method<&report_other_settings>("_report_other_settings", {"state"}, "");
  binder.method<&confirm_tick>("_confirm_tick", {"tick"}, "");
  binder.method<&Player::run_undos>(
      "run_undos", {},
      "Brings the game into line with a state that was just loaded. It runs the reset function of "
      "each method call that the load took back, newest first. It also makes each call that is in "
      "effect in the loaded state, if this player has not made it.\n"
      "The next step or command does this anyway. Call it sooner if the game reads what those "
      "calls set.");
  binder.method<&get_checksum>("get_checksum", {}, "Returns a hash of the animation's state.");
  binder.method<&compare_state>(
      "compare_state", {"state"},
      "Names the setting or the first field in which a saved state differs from the present, or "
      "returns an empty string. It is for finding a desync.");
  binder.method<&Player::is_replaying>(
      "is_replaying", {},
      "In a method key or a signal, returns whether its tick had already run before a rollback.");
  binder.method<&get_property_fixed>(
      "get_property_fixed", {"path"},
      "Returns the animated value of a track's property, such as [code]\"Hitbox:position\"[/code], "
      "as fixed-point numbers that are the same on every machine. An integer or a boolean is "
      "itself. It is empty if no animation has given the property a value.");
}

}  // namespace tactus::godot
