#include "cli/character_report.hpp"

#include <nlohmann/json.hpp>

#include "common/format.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/text.hpp"
#include "tactus/playback/character.hpp"
#include "tactus/playback/library.hpp"

namespace tactus::apps {
namespace {

using Json = nlohmann::ordered_json;

/// What an input is to its node, if that has a name or a place.
template <typename Kind>
std::string role_of(const Kind& kind, std::size_t input) {
  if constexpr (requires { kind.states; }) {
    return kind.states[input].name;
  } else if constexpr (requires { kind.cases; }) {
    return kind.cases[input].name;
  } else if constexpr (std::is_same_v<Kind, graph::BlendSpace1D>) {
    return "at " + kind.points[input].position.to_string();
  } else if constexpr (std::is_same_v<Kind, graph::BlendSpace2D>) {
    const auto [x, y] = kind.points[input].position;
    return "at " + x.to_string() + ", " + y.to_string();
  } else if constexpr (requires { kind.base; }) {
    return input == 0 ? "base" : "";
  } else {
    return "";
  }
}

template <typename Kind>
void add_settings(const Kind& kind, Json& node) {
  const auto add = [&](const char* key, const std::string& name) {
    if (!name.empty()) {
      node[key] = name;
    }
  };
  if constexpr (requires { kind.clip; }) {
    add("clip", kind.clip);
  }
  if constexpr (requires { kind.parameter; }) {
    add("parameter", kind.parameter);
  }
  if constexpr (requires { kind.mask; }) {
    add("mask", kind.mask);
  }
  if constexpr (requires { kind.sync; }) {
    add("sync", std::array{"", "clock", "phase"}[static_cast<std::size_t>(kind.sync)]);
  }
}

/// The library has checked that there is no cycle.
Json tree_to_json(const Graph& graph, const std::string& name, const Library& library) {
  const auto found = std::ranges::find(graph.nodes, name, &Graph::Node::name);
  if (found == graph.nodes.end()) {
    return {{"name", name}, {"type", "clip"}};
  }
  Json node{{"name", name}, {"type", name_of(found->kind)}};
  std::visit([&](const auto& kind) { add_settings(kind, node); }, found->kind);
  for (const std::string& choice : library.choices_of(name)) {
    node["requests"].push_back(choice);
  }
  const std::vector<std::string> inputs = inputs_of(found->kind);
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    if (!inputs[index].empty()) {
      Json& input = node["inputs"].emplace_back(tree_to_json(graph, inputs[index], library));
      input["role"] =
          std::visit([&](const auto& kind) { return role_of(kind, index); }, found->kind);
    }
  }
  return node;
}

std::string joined(const Json& names) {
  std::string text;
  for (const Json& name : names) {
    text += (text.empty() ? "" : ", ") + printable(name.get<std::string>());
  }
  return text;
}

void print_tree(std::ostream& out, const Json& node, std::size_t depth) {
  const std::string role = printable(node.value("role", ""));
  out << std::string(2 * depth, ' ') << role << (role.empty() ? "" : ": ")
      << printable(node.value("name", "")) << " (" << node.value("type", "");
  for (const char* key : {"clip", "parameter", "mask", "sync"}) {
    if (node.contains(key)) {
      out << ", " << key << ' ' << printable(node.value(key, ""));
    }
  }
  out << ')' << (node.contains("requests") ? " takes " + joined(node["requests"]) : "") << '\n';
  for (const Json& input : node.value("inputs", Json::array())) {
    print_tree(out, input, depth + 1);
  }
}

}  // namespace

Json character_to_json(const Pack& pack) {
  const CharacterDefinition character = or_refuse(character_of(pack));
  constexpr std::array types{"number", "vector2", "vector3", "angle", "rotation"};
  Json json;
  const auto make_library = [&] { return or_refuse(Library::create({.packs = {{pack}}})); };
  for (const Graph& graph : character.graphs) {
    json["graphs"].push_back(
        {{"name", graph.name}, {"root", tree_to_json(graph, graph.root, make_library())}});
  }
  for (const Parameter& parameter : character.parameters) {
    const char* type =
        parameter.is_trigger ? "trigger" : types[static_cast<std::size_t>(parameter.type)];
    json["parameters"].push_back({{"name", parameter.name}, {"type", type}});
  }
  for (const CharacterDefinition::Mask& mask : character.masks) {
    json["masks"].push_back({{"name", mask.name}});
  }
  for (const HitShape& shape : character.hit_shapes) {
    json["hit_shapes"].push_back(
        {{"name", shape.joint},
         {"type", std::array{"sphere", "capsule", "box"}[shape.shape.index()]}});
  }
  constexpr std::array kinds{"override", "hide",     "look_at",     "two_bone_ik",
                             "feet",     "chain_ik", "TwoBoneIK3D", "IterateIK3D"};
  static_assert(kinds.size() == std::variant_size_v<Modifier::Kind>);
  for (const Modifier& modifier : character.modifiers) {
    json["modifiers"].push_back({{"name", modifier.name}, {"type", kinds[modifier.kind.index()]}});
  }
  for (const Parameter& input :
       character.modifiers.empty() ? std::vector<Parameter>() : make_library().modifier_inputs()) {
    json["modifier_inputs"].push_back(
        {{"name", input.name}, {"type", types[static_cast<std::size_t>(input.type)]}});
  }
  for (const Locator& locator : character.locators) {
    json["locators"].push_back({{"name", locator.name}});
  }
  return json;
}

void print_character(std::ostream& out, const Pack& pack) {
  Json character = character_to_json(pack);
  for (const Json& graph : character["graphs"]) {
    out << "\nGraph " << quote(graph.value("name", "")) << '\n';
    print_tree(out, graph["root"], 1);
  }
  for (const auto& [key, noun] : {std::pair("parameters", "parameter"),
                                  {"masks", "mask"},
                                  {"hit_shapes", "hit shape"},
                                  {"modifiers", "modifier"},
                                  {"modifier_inputs", "modifier input"},
                                  {"locators", "locator"}}) {
    out << (character[key].empty() ? "" : '\n' + counted(character[key].size(), noun) + '\n');
    for (const Json& item : character[key]) {
      out << "  " << printable(item.value("name", ""))
          << (item.contains("type") ? " (" + item.value("type", "") + ")\n" : "\n");
    }
  }
}

}  // namespace tactus::apps
