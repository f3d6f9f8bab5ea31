#include "bake/crowd/frame_spacing.hpp"

#include <set>

#include "crowd/split_table.hpp"
#include "crowd/texels.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/math/real.hpp"

namespace tactus::detail {
namespace {

/// How many times as fine as the usual rate even frames may be.
constexpr std::size_t max_refinement = 4;

std::size_t spans_at(const Clip& clip, double ticks_apart) {
  const double spans = std::ceil(to_double(clip.length()) / ticks_apart - 1e-3);
  return static_cast<std::size_t>(std::clamp(spans, 1.0, 1e9));
}

/// It begins with the span that holds `hardest`, and stops once the error is above the limit.
PeakError error_of_even_frames(ErrorMeter& meter, std::size_t spans, float limit, Fixed hardest) {
  const Fixed length = meter.clip().length();
  const auto first =
      static_cast<std::size_t>(spans == 0 ? 0 : Wide{hardest.raw()} * spans / length.raw());
  PeakError worst;
  PosedFrame to;
  for (std::size_t count = 0; count < spans && worst.distance <= limit; ++count) {
    const std::size_t span = (first + count) % spans;
    const PosedFrame from = count == 0 || span == 0
                                ? meter.frame_at(frame_position(length, span, spans))
                                : std::move(to);
    to = meter.frame_at(frame_position(length, span + 1, spans));
    worst.include(error_of_span(meter, from, to, worst.distance, limit));
  }
  return worst;
}

void check_frame_count(std::size_t spans) {
  if (spans >= max_crowd_frames) {
    refuse("it needs ", spans + 1, " frames, and a crowd can have ", max_crowd_frames,
           "; lower the frame rate, or raise the tolerance");
  }
}

}  // namespace

std::size_t FrameSpacing::extra_frame_count() const {
  std::size_t count = 0;
  for (const SplitSpan& split : splits) {
    count += split.steps.size();
  }
  return count;
}

PeakError error_of_span(ErrorMeter& meter, const PosedFrame& from, const PosedFrame& to, float low,
                        float high) {
  // A shader's place is rounded down to a step.
  const float lag = largest_move(from, to) / steps_per_span;
  PeakError error = meter.between(from, to, low - lag, high - lag);
  error.distance += lag;
  return error;
}

FrameSpacing space_by_error(ErrorMeter& meter, int tick_rate, float allowance) {
  const Clip& clip = meter.clip();
  if (clip.length() == 0) {
    return {};
  }
  const std::size_t usual = spans_at(clip, usual_frame_step(tick_rate));

  // Frames that fall on the source's keys do far better than their neighbours.
  std::set<std::size_t> candidates{std::max<std::size_t>(clip.frame_count(), 2) - 1};
  for (const double rate : {12, 15, 20, 24, 25, 30, 48, 50, 60, 120, 240}) {
    candidates.insert(spans_at(clip, tick_rate / rate));
  }
  const std::size_t finest = std::min(max_refinement * usual, max_crowd_frames - 1);
  for (std::size_t spans = 1; spans < finest; spans += spans / 8 + 1) {
    candidates.insert(spans);
  }
  // Most trials fail, and do so where the last one did.
  PeakError error;
  for (const std::size_t spans : candidates) {
    if (spans > finest) {
      break;
    }
    error = error_of_even_frames(meter, spans, allowance, error.position);
    if (error.distance <= allowance) {
      return {spans, error};
    }
  }
  check_frame_count(usual);
  return space_evenly(meter, usual);
}

std::size_t spans_by_rate(const Clip& clip, int tick_rate, double frame_rate) {
  const std::size_t spans = clip.length() == 0 ? 0 : spans_at(clip, tick_rate / frame_rate);
  check_frame_count(spans);
  return spans;
}

FrameSpacing space_evenly(ErrorMeter& meter, std::size_t spans) {
  return {spans, error_of_even_frames(meter, spans, ErrorMeter::no_limit, 0)};
}

}  // namespace tactus::detail
