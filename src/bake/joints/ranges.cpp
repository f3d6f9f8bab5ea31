#include "bake/joints/ranges.hpp"

#include "math/text.hpp"
#include "source/geometry.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail {
namespace {

void raise(double& peak, double value) {
  peak = std::max(peak, value);
}

/// A cubic can pass its keys, and so can a product of scales. The formats leave room for the rest.
bool can_peak_between_keys(const Curve& curve) {
  const source::Track& track = curve.track();
  const auto [low, high] = std::ranges::minmax(track.values);
  return track.interpolation == source::Interpolation::cubic ||
         (track.channel == source::Channel::scale && high > 1.1 * low);
}

void include_pose(const source::Model& model, const ExactPose& pose,
                  std::vector<JointPeaks>& peaks) {
  for (std::size_t joint = 0; joint < peaks.size(); ++joint) {
    JointPeaks& peak = peaks[joint];
    const source::Transform& local = pose.local[joint];
    const source::Vector position = source::position(pose.model[joint]);
    if (source::largest_magnitude(local.scale) > peak.local_scale()) {
      peak.largest_local_scale = local.scale;
    }
    raise(peak.local_translation, source::largest_magnitude(local.translation));
    raise(peak.model_position, source::largest_magnitude(position));
    raise(peak.model_scale, source::largest_scale(pose.model[joint]));
    if (const std::optional<std::size_t> parent = model.joints[joint].parent) {
      raise(peak.distance_to_parent,
            source::distance(position, source::position(pose.model[*parent])));
    }
    // Stops nested scales long before they overflow a double.
    constexpr double absurd = 1e25;
    if (peak.model_scale > absurd || peak.model_position > absurd) {
      refuse("the rig does not fit the fixed-point range: the position or scale of joint ",
             quote(model.joints[joint].name), " passes ", absurd);
    }
  }
}

}  // namespace

std::vector<JointPeaks> measure_ranges(const source::Model& model, const ExactPose& rest,
                                       std::span<const ClipCurves> clips, BakeBudget& budget) {
  std::vector<JointPeaks> peaks(model.joints.size());
  include_pose(model, rest, peaks);

  ExactPose pose;
  for (const ClipCurves& clip : clips) {
    const auto include = [&](Instant instant) {
      clip.evaluate(instant, pose);
      include_pose(model, pose, peaks);
    };
    const bool overshoots = std::ranges::any_of(clip.curves(), can_peak_between_keys);
    within("clip " + quote(clip.name()), [&] {
      Instant previous = 0;
      for (const Instant corner : clip.corners()) {
        if (overshoots) {
          std::ranges::for_each(probes_between(previous, corner), include);
        }
        include(corner);
        budget.report(clip, corner);
        previous = corner;
      }
    });
    budget.finish_pass(clip);
  }
  return peaks;
}

}  // namespace tactus::detail
