#include "bake/joints/curves.hpp"

#include "bake/clock.hpp"
#include "source/geometry.hpp"

namespace tactus::detail {
namespace {

using source::Channel;
using source::Interpolation;
using source::weighted_sum;

bool is_jump(const std::vector<double>& times, std::size_t key) {
  return (key > 0 && times[key - 1] == times[key]) ||
         (key + 1 < times.size() && times[key + 1] == times[key]);
}

}  // namespace

Curve::Curve(const source::Track& track, const BakeOptions& options) : track_(&track) {
  times_.reserve(track.times.size());
  for (std::size_t key = 0; key < track.times.size(); ++key) {
    const bool steps = track.interpolation == Interpolation::step || is_jump(track.times, key);
    times_.push_back(ticks_of(track.times[key], steps, options) * Fixed::raw_one);
    if (key > 0) {
      times_[key] = std::max(times_[key], times_[key - 1]);
    }
  }
  const auto second_key = track.values.begin() + std::ssize(track.values) / std::ssize(times_);
  if (track.interpolation != Interpolation::cubic &&
      std::equal(second_key, track.values.end(), track.values.begin())) {
    constant_ = value(0);
  }
}

Curve::Value Curve::at(Instant instant) const {
  if (constant_) {
    return *constant_;
  }
  const auto time = static_cast<double>(instant);
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin());
  if (next == 0) {
    return value(0);
  }
  const std::size_t key = next - 1;
  if (next == times_.size() || track_->interpolation == Interpolation::step) {
    return value(key);
  }
  const double t = (time - times_[key]) / (times_[next] - times_[key]);
  if (track_->interpolation == Interpolation::cubic) {
    return cubic(key, t);
  }
  if (track_->channel == Channel::rotation) {
    return source::slerp(value(key), value(next), t);
  }
  return weighted_sum(1 - t, value(key), t, value(next));
}

void Curve::list_corners(std::vector<Instant>& corners) const {
  for (std::size_t key = 0; key < times_.size(); ++key) {
    const auto first_after = static_cast<Instant>(std::ceil(times_[key]));
    const bool jumps =
        key > 0 && value(key) != value(key - 1) &&
        (track_->interpolation == Interpolation::step || times_[key] == times_[key - 1]);
    if (jumps) {
      corners.push_back(first_after - 1);
    }
    // The last frame is held for ever, so it must not come before the last key.
    const bool is_last = key + 1 == times_.size();
    corners.push_back(jumps || is_last ? first_after : std::llround(times_[key]));
  }
}

Curve::Value Curve::key_of(const std::vector<double>& numbers, std::size_t key) const {
  const std::size_t width = source::width_of(track_->channel);
  Value padded{};
  for (std::size_t i = 0; i < width; ++i) {
    padded[i] = numbers[key * width + i];
  }
  return padded;
}

Curve::Value Curve::value(std::size_t key) const {
  const Value raw = key_of(track_->values, key);
  return track_->channel == Channel::rotation ? source::normalized(raw) : raw;
}

Curve::Value Curve::cubic(std::size_t key, double t) const {
  const double seconds = track_->times[key + 1] - track_->times[key];
  const double rise = t * t * (3 - 2 * t);
  const Value ends =
      weighted_sum(1 - rise, key_of(track_->values, key), rise, key_of(track_->values, key + 1));
  const Value slopes = weighted_sum(t * (1 - t) * (1 - t), key_of(track_->out_tangents, key),
                                    t * t * (t - 1), key_of(track_->in_tangents, key + 1));
  const Value sum = weighted_sum(1, ends, seconds, slopes);
  if (track_->channel != Channel::rotation) {
    return sum;
  }
  // Halfway from q to -q the spline passes through zero, while the rotation stays q.
  return source::length(sum) < 1e-12 ? value(key) : source::normalized(sum);
}

ClipCurves::ClipCurves(const source::Model& model, const ExactPose& rest, const source::Clip& clip,
                       const BakeOptions& options)
    : model_(&model), rest_(&rest), clip_(&clip), corners_{0} {
  for (const source::Track& track : clip.tracks) {
    curves_.emplace_back(track, options).list_corners(corners_);
  }
  length_ = snapped_ticks(seconds_of(clip), options);
  if (clip.length) {
    for (Instant& corner : corners_) {
      corner = std::min(corner, length_.raw());
    }
  }
  sort_corners(corners_);
  corners_.shrink_to_fit();
}

void ClipCurves::evaluate(Instant instant, ExactPose& pose) const {
  pose.local = rest_->local;
  pose.morphs = rest_->morphs;
  for (const Curve& curve : curves_) {
    const source::Track& track = curve.track();
    const Curve::Value value = curve.at(instant);
    if (track.channel == Channel::morph_weight) {
      pose.morphs[track.target] = value[0];
    } else {
      const std::span<double> channel = source::channel_of(pose.local[track.target], track.channel);
      std::copy_n(value.begin(), channel.size(), channel.begin());
    }
  }
  update_model(pose, *model_);
}

void sort_corners(std::vector<Instant>& corners) {
  std::erase_if(corners, [](Instant corner) { return corner < 0; });
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
}

std::array<Instant, 3> probes_between(Instant from, Instant to) {
  const Instant span = to - from;
  const Instant inset = (span * 21 + 99) / 100;
  return {from + span / 2, from + inset, to - inset};
}

}  // namespace tactus::detail
