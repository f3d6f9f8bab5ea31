#include "bake/crowd/frame_spacing.hpp"

#include <limits>
#include <set>

#include "crowd/floats.hpp"
#include "source/refusal.hpp"
#include "tactus/math/real.hpp"

namespace tactus::detail {
namespace {

constexpr int usual_frame_rate = 60;

/// How many times as fine as that a fast clip may be.
constexpr std::size_t max_refinement = 4;
constexpr float any_error = std::numeric_limits<float>::infinity();

std::size_t spans_at(const Clip& clip, double ticks_apart) {
  const double spans = std::ceil(to_double(clip.length()) / ticks_apart - 1e-3);
  return static_cast<std::size_t>(std::clamp(spans, 1.0, 1e9));
}

/// It falls on whole ticks, which is where steps are.
double usual_step(int tick_rate) {
  const double ticks = static_cast<double>(tick_rate) / usual_frame_rate;
  return ticks >= 1 ? std::floor(ticks) : 1 / std::ceil(1 / ticks);
}

class SpacingTrial {
 public:
  SpacingTrial(Deformer& deformer, const Clip& clip, int tick_rate)
      : deformer_(deformer),
        clip_(clip),
        probe_step_(std::max(to_fixed(usual_step(tick_rate) / 2),
                             clip.length() / CrowdModel::max_frames)) {}

  /// It stops once the error is above the limit. It begins where that last happened, since most
  /// trials fail and do so in one place.
  float error_with(std::size_t spans, float limit) {
    const auto first = static_cast<std::size_t>(hardest_ * static_cast<double>(spans));
    float worst = 0;
    for (std::size_t count = 0; count < spans; ++count) {
      const std::size_t span = (first + count) % spans;
      from_ = frame_position(clip_.length(), span, spans);
      to_ = frame_position(clip_.length(), span + 1, spans);
      before_ = count == 0 || span == 0 ? positions_at(from_) : std::move(after_);
      after_ = positions_at(to_);
      worst = std::max(worst, error_in_span(limit));
      if (worst > limit) {
        hardest_ = (static_cast<double>(span) + 0.5) / static_cast<double>(spans);
        break;
      }
    }
    return worst;
  }

 private:
  std::vector<Float3> positions_at(Fixed position) {
    deformer_.pose(&clip_, position);
    return deformer_.positions();
  }

  float error_in_span(float limit) {
    const Fixed middle = lerp(from_, to_, Fixed::ratio(1, 2));
    float worst = error_at(middle);
    const bool is_short = to_ - from_ < 4 * probe_step_;
    for (std::int64_t quarter = 1; is_short && quarter < 4 && worst <= limit; quarter += 2) {
      worst = std::max(worst, error_at(lerp(from_, to_, Fixed::ratio(quarter, 4))));
    }
    for (Fixed probe = from_ - from_ % probe_step_ + probe_step_; probe < to_ && worst <= limit;
         probe += probe_step_) {
      worst = probe == middle ? worst : std::max(worst, error_at(probe));
    }
    return worst;
  }

  float error_at(Fixed position) {
    const auto onward =
        static_cast<float>(to_ == from_ ? 0 : to_double(position - from_) / to_double(to_ - from_));
    const std::vector<Float3> exact = positions_at(position);
    float squared = 0;
    for (std::size_t point = 0; point < exact.size(); ++point) {
      const Float3 from_before = floats::add_scaled(exact[point], onward - 1, before_[point]);
      const Float3 miss = floats::add_scaled(from_before, -onward, after_[point]);
      squared = std::max(squared, floats::dot(miss, miss));
    }
    return std::sqrt(squared);
  }

  Deformer& deformer_;
  const Clip& clip_;
  Fixed probe_step_;

  /// A fraction of the clip.
  double hardest_ = 0;

  // The span in hand.
  Fixed from_;
  Fixed to_;
  std::vector<Float3> before_;
  std::vector<Float3> after_;
};

void check_frame_count(std::size_t spans) {
  if (spans >= CrowdModel::max_frames) {
    refuse("it needs ", spans + 1, " frames, and a crowd can have ", CrowdModel::max_frames,
           "; lower the frame rate, or raise the tolerance");
  }
}

}  // namespace

FrameSpacing space_by_error(Deformer& deformer, const Clip& clip, int tick_rate, float tolerance) {
  if (clip.length() == 0) {
    return {};
  }
  const std::size_t usual = spans_at(clip, usual_step(tick_rate));

  // Frames that fall on the source's keys do far better than their neighbours.
  std::set<std::size_t> candidates{std::max<std::size_t>(clip.frame_count(), 2) - 1};
  for (const double rate : {12, 15, 20, 24, 25, 30, 48, 50, 60, 120, 240}) {
    candidates.insert(spans_at(clip, tick_rate / rate));
  }
  const std::size_t finest = std::min(max_refinement * usual, CrowdModel::max_frames - 1);
  for (std::size_t spans = 1; spans < finest; spans += spans / 8 + 1) {
    candidates.insert(spans);
  }
  SpacingTrial trial(deformer, clip, tick_rate);
  for (const std::size_t spans : candidates) {
    if (spans > finest) {
      break;
    }
    if (const float error = trial.error_with(spans, tolerance); error <= tolerance) {
      return {spans, error};
    }
  }
  // It jumps, and no number of frames can follow that between ticks.
  check_frame_count(usual);
  return {usual, trial.error_with(usual, any_error)};
}

std::size_t spans_by_rate(const Clip& clip, int tick_rate, double frame_rate) {
  const std::size_t spans = clip.length() == 0 ? 0 : spans_at(clip, tick_rate / frame_rate);
  check_frame_count(spans);
  return spans;
}

FrameSpacing space_by_rate(Deformer& deformer, const Clip& clip, int tick_rate, double frame_rate) {
  const std::size_t spans = spans_by_rate(clip, tick_rate, frame_rate);
  return {spans, SpacingTrial(deformer, clip, tick_rate).error_with(spans, any_error)};
}

}  // namespace tactus::detail
