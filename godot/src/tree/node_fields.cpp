// What many kinds of node have: times, curves, parameters and filters.

#include <algorithm>

#include "tree/node_reader.hpp"

namespace tactus::godot {

Fixed NodeReader::ticks_in(const gd::Resource& resource, const char* field) const {
  // A scene's text may keep no more than a float holds.
  const auto seconds = static_cast<float>(require_finite(resource.get(field).as<double>()));
  return to_fixed(static_cast<double>(seconds) * source_.options.tick_rate);
}

Fixed NodeReader::length_in_ticks(double seconds) const {
  constexpr Tick longest_checked = 1 << 16;
  const Fixed ticks = to_fixed(require_finite(seconds) * source_.options.tick_rate);
  if (ticks != floor(ticks) || ticks == 0 || ticks > longest_checked) {
    return ticks;
  }
  // The engine sums its deltas, so rounding decides whether a loop wraps on its last tick or after.
  double summed = 0;
  for (Tick tick = 0; tick < floor(ticks); ++tick) {
    summed += 1.0 / source_.options.tick_rate;
  }
  return summed < seconds ? ticks + Fixed::from_raw(1) : ticks;
}

FadeCurve NodeReader::curve_in(const gd::Resource& resource, const char* field) {
  const auto given = resource.get(field).as<gd::Resource>();
  FadeCurve curve;
  const std::int64_t count = given ? given.call("get_point_count").as<std::int64_t>() : 0;
  for (std::int64_t index = 0; index < count; ++index) {
    const auto [x, y] = given.call("get_point_position", index).as<gd::Vector2>();
    curve.points.push_back({to_fixed(static_cast<double>(x)), to_fixed(static_cast<double>(y)),
                            to_fixed(given.call("get_point_left_tangent", index).as<double>()),
                            to_fixed(given.call("get_point_right_tangent", index).as<double>())});
  }
  // The engine samples an empty curve as zero.
  if (given && count == 0) {
    curve.points.emplace_back();
  }
  return curve;
}

graph::Sync NodeReader::sync_of(const TreeNode& node) {
  if (node.resource.call("get_meta", gd::StringName("phase_sync"), false).as<bool>()) {
    keeps_phase_ = true;
    return graph::Sync::phase;
  }
  return node.field<bool>("sync") ? graph::Sync::clock : graph::Sync::none;
}

std::string NodeReader::add_parameter(const TreeNode& node, const char* name) {
  Parameter& parameter = character_.parameters.emplace_back(Parameter{node.path + '/' + name});
  if (const gd::Variant value = tree_.get(parameter.name); value.is<gd::Vector2>()) {
    const auto [x, y] = to_tree_vector(value.as<gd::Vector2>());
    parameter.type = ParameterType::vector2;
    parameter.initial_vector = {x, y, 0};
  } else {
    const auto to_number = is_blend_position(parameter.name) ? to_tree_position : to_tree_number;
    parameter.initial = to_number(value.as<double>());
  }
  return parameter.name;
}

std::string NodeReader::add_flag(const std::string& name, bool initial) {
  if (std::ranges::count(character_.parameters, name, &Parameter::name) == 0) {
    character_.parameters.push_back(
        {.name = name, .initial = initial ? 1 : 0, .range = ParameterRange{0, 1}, .step = 1});
  }
  return name;
}

std::string NodeReader::add_mask(const TreeNode& node) {
  if (!node.field<bool>("filter_enabled")) {
    return "";
  }
  const std::vector<source::Joint>& joints = source_.model.joints;
  std::vector<bool> has_joint(joints.size());
  std::set<std::string> tracks;
  for (const gd::Variant& path : node.field<gd::Array>("filters").items()) {
    if (const auto found = source_.targets.find(path.text()); found != source_.targets.end()) {
      tracks.insert(found->second.names.begin(), found->second.names.end());
      if (found->second.joint) {
        has_joint[*found->second.joint] = true;
      }
    }
  }
  CharacterDefinition::Mask mask{node.path, {}, std::vector(tracks.begin(), tracks.end())};

  // A filter takes in no children, and a branch does.
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    const std::optional<std::size_t> parent = joints[joint].parent;
    if (has_joint[joint] != (parent && has_joint[*parent])) {
      mask.branches.push_back({joints[joint].name, has_joint[joint] ? 1 : 0});
    }
  }
  character_.masks.push_back(std::move(mask));
  return node.path;
}

void NodeReader::add_markers() {
  for (const std::string& clip : played_clips_) {
    const gd::Animation animation = source_.mixer.get_animation(clip);
    for (const auto& [name, seconds] : markers_of(animation)) {
      const Fixed time = to_fixed(seconds * source_.options.tick_rate);
      if (time >= 0 && time < floor(length_in_ticks(animation.get_length()))) {
        graph_.markers.push_back({clip, name, time});
      }
    }
  }
}

}  // namespace tactus::godot
