#include "tree/tree_properties.hpp"

#include <algorithm>

#include "resources/parameter_definition.hpp"
#include "tactus/math/real.hpp"
#include "tree/tree_names.hpp"

namespace tactus::godot {
namespace {

using Role = TreeProperty::Role;
using Hint = gd::PropertyStyle::Hint;
using Usage = gd::PropertyStyle::Usage;

// The player saves those that have been changed, all in one property.
const gd::PropertyStyle editable{.usage = Usage::shown};
const gd::PropertyStyle read_only{.usage = Usage::shown_read_only};

gd::PropertyStyle with_hint(Hint hint, std::string text) {
  return {hint, std::move(text), Usage::shown};
}

template <typename... Kinds>
bool is_any_kind(const Graph::Kind& kind) {
  return (std::holds_alternative<Kinds>(kind) || ...);
}

std::string slider_between(Fixed low, Fixed high) {
  return words(to_double(low), ',', to_double(high), ",0.001");
}

/// Empty unless it is a switch or a transition.
std::vector<std::string> case_names(const Graph::Kind& kind) {
  std::vector<std::string> names;
  const auto list = [&](const auto& node) {
    if constexpr (requires { node.cases; }) {
      for (const auto& one : node.cases) {
        names.push_back(one.name);
      }
    }
  };
  std::visit(list, kind);
  return names;
}

/// A blend space's parameter, and every coordinate of its points.
std::pair<std::string, std::vector<Fixed>> extent_of(const Graph::Kind& space) {
  std::vector<Fixed> positions;
  if (const auto* line = std::get_if<graph::BlendSpace1D>(&space)) {
    for (const auto& point : line->points) {
      positions.push_back(point.position);
    }
    return {line->parameter, positions};
  }
  const auto& plane = std::get<graph::BlendSpace2D>(space);
  for (const auto& point : plane.points) {
    positions.insert(positions.end(), {point.position.x, point.position.y});
  }
  return {plane.parameter, positions};
}

}  // namespace

std::string TreeProperties::path_of(const std::string& name) {
  const bool is_path = name == tree_root || name.starts_with(words(tree_root, '/'));
  return is_path ? name : words(tree_root, '/', name);
}

std::vector<std::string> TreeProperties::parameters_behind(std::string path) {
  std::vector<const char*> suffixes{""};
  if (path.ends_with("/playback")) {
    suffixes = {"", ":start", ":next", ":stop"};
  }
  for (const char* last : {"/playback", "/request", "/seek_request", "/transition_request"}) {
    if (path.ends_with(last)) {
      path.erase(path.rfind('/'));
      break;
    }
  }
  std::vector<std::string> names;
  for (const char* suffix : suffixes) {
    names.push_back(path + suffix);
    if (path.starts_with(words(tree_root, '/'))) {
      names.push_back(path.substr(tree_root.size() + 1) + suffix);
    }
  }
  return names;
}

std::string TreeProperties::range_hint(const Parameter& parameter) {
  return parameter.range ? slider_between(parameter.range->low, parameter.range->high) : "";
}

const TreeProperty* TreeProperties::find(const gd::StringName& path) const {
  const auto found = by_path_.find(path.identity());
  return found != by_path_.end() ? &properties_[found->second] : nullptr;
}

void TreeProperties::add(const CharacterDefinition& character) {
  for (const Parameter& parameter : character.parameters) {
    add_parameter(parameter);
  }
  for (const Graph& graph : character.graphs) {
    for (const Graph::Node& node : graph.nodes) {
      add_node(node);
    }
  }
  // The inspector folds neighbours that have a path in common.
  std::ranges::stable_sort(properties_, {}, [](const auto& one) { return one.shown.name.text(); });
  by_path_.clear();
  for (std::size_t index = 0; index < properties_.size(); ++index) {
    by_path_.emplace(properties_[index].shown.name.identity(), index);
  }
}

TreeProperty& TreeProperties::add(Role role, const std::string& name, const std::string& path,
                                  const gd::Variant& initial, gd::PropertyStyle style) {
  const gd::Type type = initial.is_nil() ? GDEXTENSION_VARIANT_TYPE_OBJECT : initial.type();
  return properties_.emplace_back(
      TreeProperty{role, {path, type, std::move(style)}, name, {}, initial});
}

void TreeProperties::add_parameter(const Parameter& parameter) {
  const std::string& name = parameter.name;
  if (name.starts_with(expression_prefix)) {
    return;
  }
  const auto [low, high] = parameter.range.value_or(ParameterRange());
  const Fixed first = parameter.initial;
  const gd::PropertyStyle slider =
      parameter.range ? with_hint(Hint::range, range_hint(parameter)) : editable;
  if (parameter.type == ParameterType::vector2 || parameter.type == ParameterType::vector3) {
    const ParameterNumbers initial{parameter.initial_vector.value_or(Vec3{first, first, first}),
                                   parameter.type == ParameterType::vector2 ? 2U : 3U};
    add(Role::vector, name, path_of(name), initial.to_variant(), slider);
  } else if (low == 0 && high == 1 && parameter.step == 1) {
    add(Role::flag, name, path_of(name), first != 0, editable);
  } else {
    const bool is_amount = name.ends_with("_amount");
    add(Role::number, name, path_of(name), to_double(first),
        is_amount ? with_hint(Hint::range, "0,1,0.01,or_less,or_greater") : slider);
  }
}

void TreeProperties::add_times(const std::string& node, const std::string& path) {
  add(Role::length, node, path + "/current_length", 0.0, gd::unsaved);
  add(Role::position, node, path + "/current_position", 0.0, gd::unsaved);
  add(Role::delta, node, path + "/current_delta", 0.0, gd::unsaved);
}

void TreeProperties::add_slider(const std::string& parameter, std::span<const Fixed> positions) {
  const auto property = std::ranges::find(properties_, parameter, &TreeProperty::name);
  if (property != properties_.end() && property->shown.style.hint == Hint::none &&
      positions.size() > 1) {
    const auto [low, high] = std::ranges::minmax(positions);
    property->shown.style =
        with_hint(Hint::range, slider_between(low, high) + ",or_less,or_greater");
  }
}

void TreeProperties::add_node(const Graph::Node& node) {
  using namespace graph;
  const Graph::Kind& kind = node.kind;
  const std::string path = path_of(node.name);
  if (const auto* animation = std::get_if<GodotAnimation>(&kind);
      animation != nullptr && animation->clip.empty() &&
      path.substr(path.rfind('/') + 1).starts_with(missing_input_prefix)) {
    return;
  }
  const std::vector<std::string> cases = case_names(kind);
  const auto add_field = [&](Role role, const char* field, const gd::Variant& initial,
                             const gd::PropertyStyle& style = gd::unsaved) {
    add(role, node.name, words(path, '/', field), initial, style).choices = cases;
  };
  add_times(node.name, path);
  if (is_any_kind<GodotAnimation>(kind)) {
    add_field(Role::backward, "backward", false);
  } else if (is_any_kind<BlendSpace1D, BlendSpace2D>(kind)) {
    add_field(Role::current_index, "closest", -1);
    properties_.back().choices = inputs_of(kind);
    const auto [parameter, positions] = extent_of(kind);
    add_slider(parameter, positions);
  } else if (is_any_kind<TimeSeek>(kind)) {
    add_field(Role::seek_request, "seek_request", -1.0,
              with_hint(Hint::range, "-1,3600,0.01,or_greater"));
  } else if (is_any_kind<OneShot, GodotOneShot>(kind)) {
    add_field(Role::shot_request, "request", 0, with_hint(Hint::choice, ",Fire,Abort,Fade Out"));
    add_field(Role::active, "active", false, read_only);
    add_field(Role::internal_active, "internal_active", false);
    add_field(Role::fade_in_remaining, "fade_in_remaining", 0.0);
    add_field(Role::fade_out_remaining, "fade_out_remaining", 0.0);
    add_field(Role::time_to_restart, "time_to_restart", -1.0);
  } else if (is_any_kind<Switch, GodotTransition>(kind)) {
    std::string listed;
    std::ranges::for_each(cases, [&](const std::string& name) { listed += ',' + name; });
    add_field(Role::transition_request, "transition_request", "", with_hint(Hint::choice, listed));
    add_field(Role::current_state, "current_state", "", read_only);
    add_field(Role::current_index, "current_index", -1);
    add_field(Role::previous_index, "prev_index", -1);
    add_field(Role::previous_fading, "prev_xfading", 0.0);
  } else if (is_any_kind<StateMachine>(kind)) {
    add_field(Role::playback, "playback", {});
  } else if (const auto* machine = std::get_if<GodotMachine>(&kind)) {
    const bool is_group = machine->type == GodotMachine::Type::grouped;
    add_field(is_group ? Role::group_playback : Role::playback, "playback", {});
    add_times("", path + "/Start");
    add_times("", path + "/End");
  } else if (const auto* scale = std::get_if<TimeScale>(&kind);
             scale != nullptr && scale->parameter.empty()) {
    // It was a blend tree.
    add_times(node.name, path + "/output");
  }
}

}  // namespace tactus::godot
