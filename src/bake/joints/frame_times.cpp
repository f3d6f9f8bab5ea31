#include "bake/joints/frame_times.hpp"

#include "pack/layout.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::detail {
namespace {

struct Frame {
  Instant time = 0;
  ExactPose pose;
};

class Subdivider {
 public:
  Subdivider(const ClipCurves& clip, const Proportions& proportions, double allowance,
             BakeBudget& budget)
      : clip_(clip), proportions_(proportions), allowance_(allowance), budget_(budget) {}

  std::vector<Instant> run() && {
    Frame from = frame_at(0);
    for (const Instant corner : clip_.corners().subspan(1)) {
      Frame to = frame_at(corner);
      cover(from, to);
      from = std::move(to);
    }
    return std::move(times_);
  }

 private:
  [[nodiscard]] Frame frame_at(Instant time) const {
    Frame frame{.time = time};
    clip_.evaluate(time, frame.pose);
    return frame;
  }

  /// Appends the frames after `from`, through `to`. It recurses once for each bit of the span.
  void cover(const Frame& from, const Frame& to) {
    if (to.time - from.time > 1 && !is_straight_enough(from, to)) {
      budget_.add_frame(++frame_count_);
      const Frame middle = frame_at(from.time + (to.time - from.time) / 2);
      cover(from, middle);
      cover(middle, to);
      return;
    }
    times_.push_back(to.time);
    budget_.report(clip_, to.time);
  }

  bool is_straight_enough(const Frame& from, const Frame& to) {
    const double stutter = stutter_between(from, to);
    if (stutter > allowance_ / 8 || turns_too_far(from, to)) {
      return false;
    }
    return std::ranges::all_of(probes_between(from.time, to.time), [&](Instant probe) {
      const double fraction =
          static_cast<double>(probe - from.time) / static_cast<double>(to.time - from.time);
      clip_.evaluate(probe, exact_);
      interpolate(from.pose, to.pose, fraction, clip_.model(), straight_);
      return proportions_.error(exact_, straight_) + stutter <= allowance_;
    });
  }

  /// Narrow tracks round their fraction, so they cross a long stretch in small jumps. Translations
  /// are left out: a wide track serves a long one better than more frames do.
  double stutter_between(const Frame& from, const Frame& to) {
    ExactPose end = to.pose;
    for (std::size_t joint = 0; joint < end.local.size(); ++joint) {
      end.local[joint].translation = from.pose.local[joint].translation;
    }
    update_model(end, clip_.model());

    // Measured at the ends and not between them, since scales that cancel there may not on the way.
    constexpr double rounding = 0.5 / share_one;
    interpolate(from.pose, end, rounding, clip_.model(), straight_);
    const double leaving = proportions_.error(from.pose, straight_);
    interpolate(end, from.pose, rounding, clip_.model(), straight_);
    return std::max(leaving, proportions_.error(end, straight_));
  }

  /// The kernel counts on frames within 60 degrees of each other. The sign matters for a cubic: it
  /// makes a whole turn between opposite quaternions, which may be too brief for a probe to see.
  [[nodiscard]] bool turns_too_far(const Frame& from, const Frame& to) const {
    constexpr double cosine_of_half_the_turn = 0.866;
    return std::ranges::any_of(clip_.curves(), [&](const Curve& curve) {
      const source::Track& track = curve.track();
      if (track.channel != source::Channel::rotation) {
        return false;
      }
      const double cosine =
          source::dot(from.pose.local[track.target].rotation, to.pose.local[track.target].rotation);
      const bool is_cubic = track.interpolation == source::Interpolation::cubic;
      return (is_cubic ? cosine : std::abs(cosine)) < cosine_of_half_the_turn;
    });
  }

  const ClipCurves& clip_;
  const Proportions& proportions_;
  double allowance_;
  BakeBudget& budget_;
  std::size_t frame_count_ = clip_.corners().size();
  std::vector<Instant> times_{0};
  ExactPose exact_;
  ExactPose straight_;
};

}  // namespace

std::vector<Instant> choose_frame_times(const ClipCurves& clip, const Proportions& proportions,
                                        double allowance, BakeBudget& budget) {
  return Subdivider(clip, proportions, allowance, budget).run();
}

}  // namespace tactus::detail
