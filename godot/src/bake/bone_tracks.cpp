#include "bake/bone_tracks.hpp"

#include <algorithm>

#include "errors.hpp"
#include "tactus/import/godot.hpp"
#include "tactus/source/geometry.hpp"
#include "values/layout.hpp"
#include "values/vectors.hpp"

namespace tactus::godot {
namespace {

using source::PropertyKey;

/// The identity for a matrix that has no inverse.
source::Matrix inverse_of(const source::Matrix& matrix) {
  const auto axis = [&](std::size_t index) { return source::column(matrix, index % 3); };
  const double volume = source::determinant(matrix);
  source::Matrix inverse = source::identity;
  for (std::size_t row = 0; row < inverse.size() && std::abs(volume) > 1e-24; ++row) {
    const auto [x, y, z] = source::scaled(source::cross(axis(row + 1), axis(row + 2)), 1 / volume);
    inverse[row] = {x, y, z, -source::dot(source::Vector{x, y, z}, source::position(matrix))};
  }
  return inverse;
}

source::Channel channel_of(const EngineTrack& track) {
  if (track.type == EngineTrack::Type::position_3d) {
    return source::Channel::translation;
  }
  return track.type == EngineTrack::Type::scale_3d ? source::Channel::scale
                                                   : source::Channel::rotation;
}

double largest_number_of(const source::Value& value) {
  double largest = 0;
  for (const double number : reals_of(value)) {
    largest = std::max(largest, std::abs(number));
  }
  return largest;
}

/// The engine divides by next to nothing where a cubic loop's two ends have unequal keys.
void check_stays_near(const std::vector<PropertyKey>& resampled, const EngineTrack& track,
                      const Layout& layout) {
  constexpr double max_overshoot = 100;
  double largest = 1;
  for (const EngineTrack::Key& key : track.keys) {
    largest = std::max(largest, largest_number_of(layout.from_variant(key.value)[0]));
  }
  for (const PropertyKey& key : resampled) {
    if (const double reached = largest_number_of(key.value); reached > max_overshoot * largest) {
      refuse("the engine's own curve runs away to ", reached, " at ", key.time,
             " s; give the keys at the two ends of its loop the same value");
    }
  }
}

/// Joint tracks are steps or straight lines, and end where their keys do.
std::vector<PropertyKey> straight_keys(const EngineTrack& track, int tick_rate) {
  const Layout& layout = layout_of(track.keys.front().value.type());
  const Curve curve = [&](double seconds) { return layout.from_variant(track.at(seconds))[0]; };
  const auto is_eased = [](const EngineTrack::Key& key) { return key.transition != 1; };
  if (!track.steps() && track.keys.size() > 1 &&
      (track.is_cubic() || std::ranges::any_of(track.keys, is_eased))) {
    std::vector<PropertyKey> resampled = resample(curve, std::array{&track.curve()}, 0, tick_rate);
    check_stays_near(resampled, track, layout);
    return resampled;
  }
  std::vector<PropertyKey> keys;
  if (track.keys.front().time != 0) {
    keys.push_back({0, curve(0)});
  }
  for (const EngineTrack::Key& key : track.keys) {
    if (key.time > 0 || keys.empty()) {
      keys.push_back({key.time, layout.from_variant(key.value)[0]});
    }
  }
  if (track.wraps && keys.size() > 1 && keys.back().time < track.length) {
    keys.push_back({track.length, curve(track.length)});
  }
  return keys;
}

}  // namespace

bool is_bone_track(const EngineTrack& track) {
  return track.is_transform() && !track.path.member.empty() && track.node.as<gd::Skeleton3D>();
}

double motion_scale_of(const EngineTrack& track) {
  const bool is_scaled = track.type == EngineTrack::Type::position_3d && is_bone_track(track);
  return is_scaled ? track.node.as<gd::Skeleton3D>().get_motion_scale() : 1;
}

RigBuilder::RigBuilder(std::span<const EngineTrack* const> tracks) {
  std::map<std::string, gd::Node> skeletons;
  for (const EngineTrack* track : tracks) {
    skeletons.try_emplace(track->path.node, track->node);
  }
  for (const auto& [path, skeleton] : skeletons) {
    add_skeleton(path, skeleton.as<gd::Skeleton3D>());
  }
}

void RigBuilder::add_skeleton(const std::string& path, const gd::Skeleton3D& skeleton) {
  std::vector<source::Joint>& joints = model_.joints;
  const std::string prefix = path + ':';
  motion_scales_.set(prefix, skeleton.get_motion_scale());
  source::Skin& skin = model_.skins.emplace_back(source::Skin{path});

  struct Placed {
    std::int64_t bone = -1;
    std::size_t joint = 0;
    source::Matrix rest = source::identity;
  };
  std::multimap<std::int64_t, std::int64_t> children;
  for (std::int64_t bone = 0; bone < skeleton.get_bone_count(); ++bone) {
    children.emplace(skeleton.get_bone_parent(bone), bone);
  }
  // Parents first, which the engine's own numbering need not be.
  std::vector<Placed> placed{{.joint = joints.size()}};
  joints.push_back({prefix});
  for (std::size_t next = 0; next < placed.size(); ++next) {
    const Placed parent = placed[next];
    for (auto [child, end] = children.equal_range(parent.bone); child != end; ++child) {
      const std::string name = skeleton.get_bone_name(child->second).text();
      const bool is_taken = std::ranges::count(joints, name, &source::Joint::name) != 0;
      const source::Transform rest = to_source(skeleton.get_bone_rest(child->second));
      placed.push_back(
          {child->second, joints.size(), source::multiply(parent.rest, source::to_matrix(rest))});
      joints_[prefix + name] = joints.size();
      skin.bindings.push_back({joints.size(), inverse_of(placed.back().rest)});
      joints.push_back({is_taken ? prefix + name : name, parent.joint, rest});
    }
  }
}

std::size_t RigBuilder::joint_of(const EngineTrack& track) const {
  const auto found = joints_.find(track.path.text());
  if (found == joints_.end()) {
    refuse("the skeleton has no bone named ", quote(track.path.member));
  }
  return found->second;
}

source::Track RigBuilder::to_joint_track(const EngineTrack& track, int tick_rate) const {
  source::Track converted{
      channel_of(track), joint_of(track),
      track.steps() ? source::Interpolation::step : source::Interpolation::linear};
  const double scale = motion_scale_of(track);
  for (const PropertyKey& key : straight_keys(track, tick_rate)) {
    const std::span<const double> numbers = reals_of(key.value);
    const bool is_zero = std::ranges::count(numbers, 0) == 4;
    if (!fits_fixed_point(key.value) || is_zero) {
      refuse("its value at ", key.time, " s is not one that a bone can have");
    }
    converted.times.push_back(key.time);
    for (const double number : numbers) {
      converted.values.push_back(number * scale);
    }
  }
  return converted;
}

}  // namespace tactus::godot
