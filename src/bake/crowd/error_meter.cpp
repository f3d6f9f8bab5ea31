#include "bake/crowd/error_meter.hpp"

#include "crowd/floats.hpp"
#include "crowd/texels.hpp"
#include "tactus/math/real.hpp"

namespace tactus::detail {
namespace {

/// No peak is taken to be more than this many times the probe beside it.
constexpr float tallest_hidden_peak = 1.3F;
constexpr int climbing_rounds = 3;

Fixed halfway(Fixed from, Fixed to) {
  return from + (to - from) / 2;
}

}  // namespace

ErrorMeter::ErrorMeter(Deformer& deformer, const Pack& pack, const Clip& clip)
    : deformer_(deformer),
      clip_(clip),
      longest_gap_(std::max(to_fixed(usual_frame_step(pack.tick_rate()) / 2),
                            clip.length() / max_crowd_frames)),
      keys_(key_positions(pack, clip)) {}

PosedFrame ErrorMeter::frame_at(Fixed position) {
  deformer_.pose(&clip_, position);
  return {position, deformer_.positions()};
}

/// The result begins with `from`, and ends with `to`.
std::vector<Fixed> ErrorMeter::probes_between(Fixed from, Fixed to) const {
  const Fixed gap = std::max(std::min(longest_gap_, (to - from) / 3), Fixed::from_raw(1));
  std::vector<Fixed> probes{from};
  const auto fill_up_to = [&](Fixed end) {
    const Fixed start = probes.back();
    const std::int64_t parts = ((end - start).raw() + gap.raw() - 1) / gap.raw();
    for (std::int64_t part = 1; part < parts; ++part) {
      // They are uneven, so that a vibration cannot hide between them.
      const Fixed nudge = Fixed::ratio(part % 3 * 7 - 9, 61);
      probes.push_back(start + (end - start) * (nudge + part) / parts);
    }
    probes.push_back(end);
  };
  for (auto key = std::ranges::upper_bound(keys_, from); key != keys_.end() && *key < to; ++key) {
    fill_up_to(*key);
  }
  fill_up_to(to);
  return probes;
}

PeakError ErrorMeter::error_at(const PosedFrame& from, const PosedFrame& to, Fixed position) {
  if (position <= from.position || position >= to.position) {
    return {0, position};
  }
  const auto onward = static_cast<float>(to_double(position - from.position) /
                                         to_double(to.position - from.position));
  const std::vector<Float3> exact = frame_at(position).points;
  float squared = 0;
  for (std::size_t point = 0; point < exact.size(); ++point) {
    const Float3 partial = floats::add_scaled(exact[point], onward - 1, from.points[point]);
    const Float3 miss = floats::add_scaled(partial, -onward, to.points[point]);
    squared = std::max(squared, floats::dot(miss, miss));
  }
  return {std::sqrt(squared), position};
}

PeakError ErrorMeter::between(const PosedFrame& from, const PosedFrame& to, float low, float high) {
  const std::vector<Fixed> probes = probes_between(from.position, to.position);

  // A span that fails mostly does so in the middle.
  PeakError peak{0, from.position};
  Fixed before = from.position;
  Fixed after = to.position;
  const std::size_t inner = probes.size() - 2;
  for (std::size_t count = 0; count < inner && peak.distance <= high; ++count) {
    const std::size_t index = 1 + (inner / 2 + count) % inner;
    if (const PeakError error = error_at(from, to, probes[index]); error.distance > peak.distance) {
      peak = error;
      before = probes[index - 1];
      after = probes[index + 1];
    }
  }
  const bool may_matter = peak.distance * tallest_hidden_peak > low && peak.distance <= high;
  for (int round = 0; may_matter && round < climbing_rounds; ++round) {
    const Fixed center = peak.position;
    const PeakError left = error_at(from, to, halfway(before, center));
    const PeakError right = error_at(from, to, halfway(center, after));
    peak.include(left);
    peak.include(right);
    if (peak.position == center) {
      before = left.position;
      after = right.position;
    } else {
      (peak.position < center ? after : before) = center;
    }
  }
  return peak;
}

float largest_move(const PosedFrame& from, const PosedFrame& to) {
  float squared = 0;
  for (std::size_t point = 0; point < from.points.size(); ++point) {
    const Float3 move = floats::add_scaled(to.points[point], -1, from.points[point]);
    squared = std::max(squared, floats::dot(move, move));
  }
  return std::sqrt(squared);
}

}  // namespace tactus::detail
