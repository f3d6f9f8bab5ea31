#include "import/bedrock/state_fields.hpp"

#include <algorithm>
#include <iomanip>

#include "import/bedrock/clips.hpp"
#include "math/text.hpp"
#include "molang/parser.hpp"
#include "source/checks.hpp"

namespace tactus::detail::bedrock {
namespace {

using State = source::AnimationController::State;

/// An object from number to number, in order.
std::vector<source::Vector2> read_points(const Json& curve) {
  std::vector<source::Vector2> points;
  for (const Json& point : curve.members()) {
    points.push_back({require_number(point.key()), point.number()});
    source::check_numbers(points.back());
  }
  std::ranges::sort(points);
  return points;
}

/// A statement that sets a state's variable from its input, through its curve.
std::string assignment_of(const Json& variable, Warnings& warnings) {
  const std::string name = "variable." + variable.key();
  const Result<molang::Tree> tree = molang::parse(name);
  if (!tree || (*tree)[tree->root].text != lower_case(name)) {
    refuse("it is not a name");
  }
  const std::vector<source::Vector2> points = read_points(variable["remap_curve"]);
  std::string value = points.empty() ? "t.input" : words(std::setprecision(17), points[0][1]);
  for (std::size_t index = 1; index < points.size(); ++index) {
    const auto [from_x, from_y] = points[index - 1];
    const auto [to_x, to_y] = points[index];
    value += words(std::setprecision(17), " + ", to_y - from_y, " * math.clamp(math.inverse_lerp(",
                   from_x, ", ", to_x, ", t.input), 0, 1)");
  }
  const Json input = variable.type() == Json::Type::object ? variable["input"] : variable;
  return words("t.input = ", read_operand(input, warnings), "; ", name, " = ", value, ";");
}

std::string read_variables(const Json& variables, Warnings& warnings) {
  std::vector<std::string> statements;
  for (const Json& variable : variables.members()) {
    warnings.attempt(quote(variable.key()),
                     [&] { statements.push_back(assignment_of(variable, warnings)); });
  }
  return read_script(statements, warnings);
}

/// Returns its Molang. Its commands become events.
std::string read_state_script(const Json& script, std::vector<source::Event>& events,
                              Warnings& warnings) {
  std::vector<std::string> lines;
  for (const std::string& line : read_lines(script, warnings)) {
    if (is_command(line)) {
      warnings.attempt(quote(line), [&] { add_command(0, line, events); });
    } else {
      lines.push_back(line);
    }
  }
  return read_script(lines, warnings);
}

void read_fade(const Json& given, State& state) {
  if (given.type() != Json::Type::object) {
    check_time(given.number());
    state.fade_out = given.number();
    return;
  }
  const std::vector<source::Vector2> points = read_points(given);
  if (points.empty() || points.back()[0] <= 0) {
    return;
  }
  check_time(points.back()[0]);
  state.fade_out = points.back()[0];
  for (const auto& [time, weight] : points) {
    state.group.fade_curve.push_back({std::max(time, 0.0) / state.fade_out, weight});
  }
}

}  // namespace

std::vector<std::string> read_lines(const Json& script, Warnings& warnings) {
  std::vector<std::string> lines;
  std::size_t number = 0;
  for (const Json& line : script.items()) {
    warnings.attempt(words("line ", ++number), [&] { lines.push_back(line.text()); });
  }
  return lines;
}

std::vector<Json> states_in_order(const Json& controller, Warnings& warnings) {
  std::vector<Json> states = controller["states"].members();
  std::string initial;
  warnings.attempt("initial_state", [&] { initial = controller["initial_state"].text(); });
  const auto found = std::ranges::find(states, initial.empty() ? "default" : lower_case(initial),
                                       [](const Json& state) { return lower_case(state.key()); });
  if (found != states.end()) {
    std::rotate(states.begin(), found, found + 1);
  } else if (!initial.empty() && states.size() > 1) {
    warnings.add("there is no state named ", quote(initial), ", so it begins in its first");
  }
  return states;
}

State read_state_fields(const Json& given, Warnings& warnings) {
  State state{.name = given.key()};
  if (given && given.type() != Json::Type::object) {
    warnings.add("it is not an object, so it plays nothing");
  }
  if (given["parameters"]) {
    warnings.add("its \"parameters\" are not read; write them as \"variables\"");
  }
  source::ClipGroup& group = state.group;
  const auto field = [&](const char* name, auto read) {
    warnings.attempt(name, [&] { read(given[name]); });
  };
  const auto effects = [&](const char* name, auto add) {
    for (const Json& effect : given[name].items()) {
      warnings.attempt(name, [&] { add(0, effect, group.events); });
    }
  };
  effects("sound_effects", add_sound);
  effects("particle_effects", add_particle);
  field("on_entry", [&](const Json& script) {
    state.on_entry = read_state_script(script, group.events, warnings);
  });
  field("on_exit", [&](const Json& script) {
    state.on_exit = read_state_script(script, state.exit_events, warnings);
  });
  field("blend_transition", [&](const Json& fade) { read_fade(fade, state); });
  field("blend_via_shortest_path",
        [&](const Json& flag) { group.fades_by_shortest_path = flag.flag(); });
  field("variables",
        [&](const Json& variables) { group.each_tick = read_variables(variables, warnings); });
  return state;
}

}  // namespace tactus::detail::bedrock
