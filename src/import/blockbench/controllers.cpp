#include <map>
#include <sstream>

#include <nlohmann/json.hpp>

#include "import/blockbench/format.hpp"
#include "import/blockbench/steps.hpp"
#include "import/unique_names.hpp"
#include "math/text.hpp"

namespace tactus::detail::bedrock {
namespace {

/// Its objects are sorted by key, which is harmless: the order of states only picks the first.
using Exported = nlohmann::json;
using NamesById = std::map<std::string, std::string>;

Exported export_script(const Json& script) {
  Exported lines = Exported::array();
  std::istringstream text(script.text());
  for (std::string line; std::getline(text, line);) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (line.find_first_not_of(" \t;.") != std::string::npos) {
      lines.push_back(line);
    }
  }
  return lines;
}

Exported export_animations(const Json& list, const NamesById& names) {
  Exported animations = Exported::array();
  for (const Json& given : list.items()) {
    const auto found = names.find(id_of(given["animation"]));
    const std::string name = found != names.end() ? found->second : given["key"].text();
    const std::string weight = given["blend_value"].text();
    if (!name.empty()) {
      animations.push_back(weight.empty() ? Exported(name) : Exported::object({{name, weight}}));
    }
  }
  return animations;
}

Exported export_transitions(const Json& list, const NamesById& states) {
  Exported transitions = Exported::array();
  for (const Json& given : list.items()) {
    const auto found = states.find(id_of(given["target"]));
    const std::string target = found != states.end() ? found->second : "missing_state";
    transitions.push_back(Exported::object({{target, given["condition"].text()}}));
  }
  return transitions;
}

Exported export_effects(const Json& list) {
  Exported effects = Exported::array();
  for (const Json& given : list.items()) {
    effects.push_back({{"effect", given["effect"].text()},
                       {"locator", given["locator"].text()},
                       {"pre_effect_script", given["pre_effect_script"].text()},
                       {"bind_to_actor", given["bind_to_actor"].flag(true)}});
  }
  return effects;
}

/// The project's curve is over shares of the fade, and an export's over seconds.
Exported export_fade(const Json& state) {
  const double seconds = state["blend_transition"].number();
  const std::vector<Json> points = state["blend_transition_curve"].members();
  if (points.size() < 2 || seconds <= 0) {
    return seconds;
  }
  Exported curve = Exported::object();
  for (const Json& point : points) {
    const double share = require_number(point.key(), "a share of a fade");
    curve[Exported(share * seconds).dump()] = point.number();
  }
  return curve;
}

Exported export_state(const Json& given, const NamesById& states, const NamesById& animations) {
  return {{"animations", export_animations(given["animations"], animations)},
          {"transitions", export_transitions(given["transitions"], states)},
          {"on_entry", export_script(given["on_entry"])},
          {"on_exit", export_script(given["on_exit"])},
          {"particle_effects", export_effects(given["particles"])},
          {"sound_effects", export_effects(given["sounds"])},
          {"blend_transition", export_fade(given)},
          {"blend_via_shortest_path", given["blend_via_shortest_path"].flag()}};
}

std::vector<std::string> unique_names_in(std::span<const Json> parts, const char* unnamed) {
  std::vector<std::string> names;
  names.reserve(parts.size());
  for (const Json& part : parts) {
    names.push_back(id_of(part["name"]));
  }
  return unique_names(names, unnamed);
}

void add_names(std::span<const Json> parts, std::span<const std::string> names, NamesById& by_id) {
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (const std::string id = id_of(parts[index]["uuid"]); !id.empty()) {
      by_id.emplace(id, names[index]);
    }
  }
}

Exported export_controller(const Json& given, const NamesById& animations, Warnings& warnings) {
  const std::vector<Json> states = given["states"].items();
  const std::vector<std::string> names = unique_names_in(states, "state");
  NamesById by_id;
  add_names(states, names, by_id);
  Exported controller = Exported::object();
  if (!names.empty()) {
    const auto initial = by_id.find(id_of(given["initial_state"]));
    controller["initial_state"] = initial != by_id.end() ? initial->second : names.front();
  }
  for (std::size_t index = 0; index < states.size(); ++index) {
    warnings.attempt("state " + quote(names[index]), [&] {
      controller["states"][names[index]] = export_state(states[index], by_id, animations);
    });
  }
  return controller;
}

}  // namespace

Json export_controllers(const Json& file, Warnings& warnings) {
  const std::vector<Json> controllers = file["animation_controllers"].items();
  const std::vector<Json> clips = file["animations"].items();
  const std::vector<std::string> names = unique_names_in(controllers, "controller");
  NamesById animations;
  add_names(clips, unique_names_in(clips, "clip"), animations);
  add_names(controllers, names, animations);
  Exported exported = Exported::object();
  for (std::size_t index = 0; index < controllers.size(); ++index) {
    warnings.attempt("controller " + quote(names[index]), [&] {
      exported[names[index]] = export_controller(controllers[index], animations, warnings);
    });
  }
  return Json::parse(exported.dump(-1, ' ', false, Exported::error_handler_t::replace));
}

}  // namespace tactus::detail::bedrock
