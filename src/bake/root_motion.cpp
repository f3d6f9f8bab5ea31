#include "tactus/bake/root_motion.hpp"

#include <iterator>

#include "bake/clock.hpp"
#include "bake/joints/curves.hpp"
#include "math/components.hpp"
#include "math/text.hpp"
#include "source/decompose.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus {
namespace detail {
namespace {

using source::Channel;
using source::conjugate;
using source::Rotation;
using source::Transform;
using source::Vector;

/// Curves are evaluated on this clock. Steps are snapped later, to the clock of the bake.
constexpr int fine_tick_rate = 1000;
constexpr double instants_per_second = double{fine_tick_rate} * Fixed::raw_one;

Vector turned(const Rotation& rotation, const Vector& v) {
  return source::transform_point(source::to_matrix({.rotation = rotation}), v);
}

/// The point that a transform takes to `point`.
Vector undo_transform(const Transform& transform, const Vector& point) {
  Vector local = turned(conjugate(transform.rotation),
                        source::weighted_sum(1, point, -1, transform.translation));
  for (std::size_t axis = 0; axis < local.size(); ++axis) {
    local[axis] = transform.scale[axis] != 0 ? local[axis] / transform.scale[axis] : 0;
  }
  return local;
}

bool is_constant(std::span<const double> values, std::size_t width) {
  for (std::size_t i = width; i < values.size(); ++i) {
    if (std::abs(values[i] - values[i % width]) > 1e-9 * (1 + std::abs(values[i]))) {
      return false;
    }
  }
  return true;
}

class Extractor {
 public:
  Extractor(const source::Model& model, std::size_t joint, const RootChannels& channels)
      : joint_(joint), channels_(channels), rest_(model.joints[joint].rest) {
    rest_.rotation = source::normalized(rest_.rotation);
    if (const std::optional<std::size_t> parent = model.joints[joint].parent) {
      const source::Decomposition parts = source::decompose(rest_pose_of(model).model[*parent]);
      if (parts.inner) {
        refuse("the joints above it shear");
      }
      parent_ = parts.outer;
    }
  }

  /// Returns whether the clip animates the joint.
  bool extract(source::Clip& clip) const {
    const auto is_ours = [&](const source::Track& track) {
      return takes(track.channel) && track.target == joint_;
    };
    const BakeOptions clock{.tick_rate = fine_tick_rate};
    std::vector<Curve> curves;
    for (const source::Track& track : clip.tracks) {
      if (is_ours(track)) {
        curves.emplace_back(track, clock);
      }
    }
    if (curves.empty()) {
      return false;
    }
    const Transform first = evaluate(curves, 0);
    std::array<source::Track, 3> left{
        {{Channel::translation, joint_}, {Channel::rotation, joint_}, {Channel::scale, joint_}}};
    source::RootMotion root{.joint = joint_};
    for (const auto [instant, seconds] : sample_times(curves)) {
      Transform local = evaluate(curves, instant);
      const Transform motion = take_motion(first, local);
      root.position.keys.push_back({seconds, motion.translation});
      root.rotation.keys.push_back({seconds, source::Quaternion{motion.rotation}});
      root.scale.keys.push_back({seconds, motion.scale});
      for (source::Track& track : left) {
        track.times.push_back(seconds);
        std::ranges::copy(channel_of(local, track.channel), std::back_inserter(track.values));
      }
    }
    root.rotation.keys.resize(takes(Channel::rotation) ? root.rotation.keys.size() : 0);
    root.scale.keys.resize(takes(Channel::scale) ? root.scale.keys.size() : 0);
    clip.length = seconds_of(clip);
    clip.root_motion = std::move(root);
    std::erase_if(clip.tracks, is_ours);
    for (source::Track& track : left) {
      if (!takes(track.channel)) {
        continue;
      }
      if (const std::size_t width = width_of(track.channel); is_constant(track.values, width)) {
        track.times.resize(1);
        track.values.resize(width);
      }
      clip.tracks.push_back(std::move(track));
    }
    return true;
  }

 private:
  /// The tracks of other channels stay as they are.
  [[nodiscard]] bool takes(Channel channel) const {
    return channel == Channel::translation || (channel == Channel::scale && channels_.scale) ||
           (channel == Channel::rotation && channels_.turning != RootChannels::Turning::none);
  }

  struct SampleTime {
    Instant instant = 0;
    double seconds = 0;
  };

  /// Every key, and enough moments between them that straight lines follow a curve or a turn.
  static std::vector<SampleTime> sample_times(std::span<const Curve> curves) {
    std::vector<Instant> corners{0};
    bool bends = false;
    for (const Curve& curve : curves) {
      const source::Track& track = curve.track();
      curve.list_corners(corners);
      bends |= track.interpolation == source::Interpolation::cubic ||
               (track.channel == Channel::rotation && !is_constant(track.values, 4));
    }
    sort_corners(corners);

    constexpr auto longest_gap = static_cast<Instant>(instants_per_second / 120);
    std::vector<SampleTime> times{{}};
    for (const Instant corner : std::span(corners).subspan(1)) {
      const Instant from = times.back().instant;
      const Instant parts = bends ? std::clamp<Instant>((corner - from) / longest_gap, 1, 256) : 1;
      for (Instant part = 1; part <= parts; ++part) {
        const Instant instant = from + (corner - from) * part / parts;
        // The two sides of a step are one instant apart. At one time, they stay a step.
        const bool is_step = corner - from == 1;
        times.push_back({instant, is_step ? times.back().seconds
                                          : static_cast<double>(instant) / instants_per_second});
      }
    }
    return times;
  }

  [[nodiscard]] Transform evaluate(std::span<const Curve> curves, Instant instant) const {
    Transform local = rest_;
    for (const Curve& curve : curves) {
      const std::span<double> channel = channel_of(local, curve.track().channel);
      std::copy_n(curve.at(instant).begin(), channel.size(), channel.begin());
    }
    return local;
  }

  [[nodiscard]] Rotation chosen_turn(const Rotation& whole) const {
    if (channels_.turning == RootChannels::Turning::all) {
      return whole;
    }
    const Rotation yaw{0, whole[1], 0, whole[3]};
    // Upside down, a joint has no heading.
    const bool turns =
        channels_.turning == RootChannels::Turning::yaw && source::length(yaw) > 1e-4;
    return turns ? source::normalized(yaw) : Rotation{0, 0, 0, 1};
  }

  /// Returns the motion since the first frame, in the model's space, and takes it out of the joint.
  Transform take_motion(const Transform& first, Transform& local) const {
    const Rotation& frame = parent_.rotation;
    const Rotation since_first = compose(local.rotation, conjugate(first.rotation));
    Transform motion{.rotation =
                         chosen_turn(compose(frame, compose(since_first, conjugate(frame))))};
    for (std::size_t axis = 0; channels_.scale && axis < 3; ++axis) {
      if (first.scale[axis] != 0) {
        motion.scale[axis] = local.scale[axis] / first.scale[axis];
        local.scale[axis] = first.scale[axis];
      }
    }
    const source::Matrix to_model = source::to_matrix(parent_);
    const Vector place = source::transform_point(to_model, local.translation);
    const Vector first_place = source::transform_point(to_model, first.translation);
    const Vector carried = source::transform_point(source::to_matrix(motion), first_place);
    motion.translation = {channels_.x ? place[0] - carried[0] : 0,
                          channels_.y ? place[1] - carried[1] : 0,
                          channels_.z ? place[2] - carried[2] : 0};

    const Rotation back = compose(conjugate(frame), compose(conjugate(motion.rotation), frame));
    local.rotation = compose(back, local.rotation);
    local.translation = undo_transform(parent_, undo_transform(motion, place));
    return motion;
  }

  std::size_t joint_;
  RootChannels channels_;
  Transform rest_;

  /// At rest, in the model's space.
  Transform parent_;
};

}  // namespace
}  // namespace detail

Result<void> extract_root_motion(source::Model& model, const std::string& joint,
                                 const RootChannels& channels) {
  return catch_input_error([&] {
    or_refuse(source::validate(model));
    if (model.bedrock) {
      refuse("a Bedrock model cannot have root motion");
    }
    const auto found = std::ranges::find(model.joints, joint, &source::Joint::name);
    if (found == model.joints.end()) {
      const auto alike =
          std::ranges::find(model.joints, lower_case(joint),
                            [](const source::Joint& other) { return lower_case(other.name); });
      refuse("there is no joint named ", quote(joint), " to take root motion from",
             alike != model.joints.end() ? "; try " + quote(alike->name) : "");
    }
    std::vector<source::Clip> clips = model.clips;
    within("the root motion of joint " + quote(joint), [&] {
      const auto index = static_cast<std::size_t>(found - model.joints.begin());
      const detail::Extractor extractor(model, index, channels);
      bool is_animated = false;
      for (source::Clip& clip : clips) {
        is_animated |= within("clip " + quote(clip.name), [&] { return extractor.extract(clip); });
      }
      if (!is_animated) {
        refuse("no clip moves it; try a joint below it");
      }
    });
    model.clips = std::move(clips);
  });
}

}  // namespace tactus
