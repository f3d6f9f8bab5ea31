#include "resources/machine_definition.hpp"

#include <algorithm>
#include <charconv>

#include "bind/class_binder.hpp"
#include "errors.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::godot {
namespace {

/// "jump", "!grounded" or "speed >= 65536".
Condition parse_condition(std::string_view text) {
  using Test = Condition::Test;
  constexpr std::array<std::pair<std::string_view, Test>, 6> tests{{{"!=", Test::not_equal},
                                                                    {"==", Test::equal},
                                                                    {"<=", Test::less_or_equal},
                                                                    {">=", Test::greater_or_equal},
                                                                    {"<", Test::less},
                                                                    {">", Test::greater}}};
  for (const auto& [sign, test] : tests) {
    if (const std::size_t at = text.find(sign); at != std::string_view::npos) {
      const std::string_view number = trimmed(text.substr(at + sign.size()));
      const char* end = number.data() + number.size();
      std::int64_t raw = 0;
      const std::from_chars_result read = std::from_chars(number.data(), end, raw);
      if (read.ec != std::errc() || read.ptr != end) {
        refuse("the condition ", quote(text), " must end in an integer; 65536 is 1.0");
      }
      return {std::string(trimmed(text.substr(0, at))), test, Fixed::from_raw(raw)};
    }
  }
  const std::string_view name = trimmed(text);
  return name.starts_with('!') ? Condition{std::string(trimmed(name.substr(1))), Test::equal}
                               : Condition{std::string(name)};
}

std::vector<gd::Dictionary> records_of(const gd::Array& list) {
  std::vector<gd::Dictionary> records;
  for (const gd::Variant& item : list.items()) {
    records.push_back(item.as<gd::Dictionary>());
  }
  return records;
}

/// A field that was left out of a dictionary written by hand takes the default.
std::int64_t number_of(const gd::Dictionary& record, const char* field, std::int64_t otherwise) {
  return record.has(field) ? record.get(field).as<std::int64_t>() : otherwise;
}

std::string text_of(const gd::Dictionary& record, const char* field) {
  return record.has(field) ? record.get(field).text() : "";
}

Transition transition_of(const gd::Dictionary& record) {
  Transition transition{.to = text_of(record, "to"),
                        .blend = number_of(record, "blend", 0),
                        .after = number_of(record, "after", 0),
                        .when_played = number_of(record, "when_played", 0) != 0};
  for (const std::string& text : record.get("conditions").as<gd::PackedStringArray>().items()) {
    transition.conditions.push_back(parse_condition(text));
  }
  return transition;
}

void add_parameter_to(std::vector<Parameter>& parameters, const Parameter& added) {
  const auto other = std::ranges::find(parameters, added.name, &Parameter::name);
  if (other == parameters.end()) {
    parameters.push_back(added);
  } else if (other->initial != added.initial || other->is_trigger != added.is_trigger) {
    refuse("parameter ", quote(added.name), " is defined twice, in different ways");
  }
}

}  // namespace

void MachineDefinition::add_to(LibraryDefinition& definition, const std::string& name,
                               const CueMaker& make_cue) const {
  for (const gd::Dictionary& record : records_of(parameters_)) {
    add_parameter_to(definition.parameters,
                     {text_of(record, "name"), Fixed::from_raw(number_of(record, "initial", 0)),
                      number_of(record, "is_trigger", 0) != 0});
  }
  StateMachine& machine = definition.machines.emplace_back(StateMachine{name});
  for (const gd::Dictionary& record : records_of(states_)) {
    StateMachine::State& state = machine.states.emplace_back();
    state.name = text_of(record, "name");
    if (const std::string animation = text_of(record, "animation"); !animation.empty()) {
      state.cue = make_cue(animation);
      state.cue->rate = Fixed::from_raw(number_of(record, "speed", Fixed::raw_one));
    }
  }
  for (const gd::Dictionary& record : records_of(transitions_)) {
    const std::string from = text_of(record, "from");
    const auto state = std::ranges::find(machine.states, from, &StateMachine::State::name);
    if (state == machine.states.end() && from != "*") {
      refuse("a transition leaves ", quote(from), ", which is not one of its states");
    }
    (from == "*" ? machine.from_any_state : state->transitions).push_back(transition_of(record));
  }
}

std::uint64_t MachineDefinition::hash() const {
  // A sum within each record, since saving a dictionary as text sorts it.
  std::uint64_t all = 0;
  for (const gd::Array& list : {parameters_, states_, transitions_}) {
    for (const gd::Dictionary& record : records_of(list)) {
      std::uint64_t sum = 0;
      for (const auto& [field, value] : record.entries()) {
        sum += hash_text(value.text(), hash_text(field.text()));
      }
      all = hash_combine(all, sum);
    }
  }
  return all;
}

void MachineDefinition::append(gd::Array& list, const gd::Dictionary& record) {
  std::vector<gd::Variant> items = list.items();
  items.emplace_back(record);
  list = gd::Array(items);
  mark_changed();
}

void MachineDefinition::add_parameter(const std::string& name, Fixed initial, bool is_trigger) {
  append(parameters_, {{"name", name}, {"initial", initial.raw()}, {"is_trigger", is_trigger}});
}

void MachineDefinition::add_state(const std::string& name, const std::string& animation,
                                  Fixed speed) {
  append(states_, {{"name", name}, {"animation", animation}, {"speed", speed.raw()}});
}

void MachineDefinition::add_transition(const std::string& from, const std::string& to,
                                       const gd::PackedStringArray& conditions, Tick blend,
                                       Tick after, bool when_played) {
  std::ranges::for_each(conditions.items(), parse_condition);
  append(transitions_, {{"from", from},
                        {"to", to},
                        {"conditions", conditions},
                        {"blend", blend},
                        {"after", after},
                        {"when_played", when_played}});
}

void MachineDefinition::bind() {
  using Self = MachineDefinition;
  auto binder = gd::ClassBinder::add<Self>(
      "States and transitions that choose a controller's animation.",
      "Give it to [method TactusPlayer.add_state_machine], and start it with [method "
      "TactusController.run_state_machine]. Each tick it takes the first transition whose "
      "conditions all hold. Its state and parameters are saved and rolled back with the player.");
  binder.method<&Self::add_parameter>(
      "add_parameter", {"name", {"initial", 0}, {"is_trigger", false}},
      "Adds a number for [method TactusPlayer.set_parameter] to set. A trigger goes back to "
      "[param initial] when a transition that reads it is taken.");
  binder.method<&Self::add_state>(
      "add_state", {"name", "animation", {"speed", Fixed::raw_one}},
      "Adds a state. The first is where the machine starts. With no animation, a state stops its "
      "controller.");
  binder.method<&Self::add_transition>(
      "add_transition",
      {"from",
       "to",
       {"conditions", gd::PackedStringArray()},
       {"blend", 0},
       {"after", 0},
       {"when_played", false}},
      "Adds a transition from a state, or from any with [code]\"*\"[/code]. A condition is a "
      "parameter's name, which holds if that is not zero; [code]\"!name\"[/code]; or a comparison "
      "with an integer, such as [code]\"speed > 65536\"[/code]. It cross-fades for [param blend] "
      "ticks. It waits for [param after] ticks in the state and, with [param when_played], until "
      "the animation has finished or been round once.");
  binder.property<&Self::parameters_, &Self::set_list<&Self::parameters_>>(
      "parameters", "A [Dictionary] of the arguments of each [method add_parameter].");
  binder.property<&Self::states_, &Self::set_list<&Self::states_>>(
      "states", "A [Dictionary] of the arguments of each [method add_state].");
  binder.property<&Self::transitions_, &Self::set_list<&Self::transitions_>>(
      "transitions", "A [Dictionary] of the arguments of each [method add_transition].");
}

}  // namespace tactus::godot
