#include <algorithm>
#include <cmath>

#include "tactus/import/godot.hpp"
#include "tactus/math/fixed.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::godot {
namespace {

using source::PropertyKey;

/// The start, the end, and the times of the keys between them.
std::vector<double> corners_of(std::span<const TrackCurve* const> tracks, double start) {
  const double end = tracks.front()->length;
  std::vector<double> corners{std::min(start, end), end};
  for (const TrackCurve* track : tracks) {
    for (const TrackCurve::Key& key : track->keys) {
      if (key.time > start && key.time < end) {
        corners.push_back(key.time);
      }
    }
  }
  std::ranges::sort(corners);
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

/// The engine takes a time within 1e-5 of a key, relative to its size, for the key's own.
double just_before(double time) {
  return time - 3e-5 * std::max(time, 1.0);
}

bool is_midway(const source::Value& from, const source::Value& middle, const source::Value& to) {
  constexpr double tolerance = 4e-5;
  if (const auto* turn = std::get_if<source::Quaternion>(&middle)) {
    const source::Rotation& a = std::get<source::Quaternion>(from).xyzw;
    const source::Rotation& b = std::get<source::Quaternion>(to).xyzw;
    const auto side = [&](const source::Rotation& q) {
      return source::dot(q, turn->xyzw) < 0 ? -1.0 : 1.0;
    };
    const source::Rotation mean = source::normalized(source::weighted_sum(side(a), a, side(b), b));
    return source::length(source::weighted_sum(1, mean, -1, turn->xyzw)) <= tolerance;
  }
  if (const auto* whole = std::get_if<std::int64_t>(&middle)) {
    const auto real = [](const source::Value& value) {
      return static_cast<double>(std::get<std::int64_t>(value));
    };
    return real(from) == real(to) && *whole == std::get<std::int64_t>(from);
  }
  const std::span<const double> numbers = reals_of(middle);
  for (std::size_t axis = 0; axis < numbers.size(); ++axis) {
    const double mean = (reals_of(from)[axis] + reals_of(to)[axis]) / 2;
    // The second term is for the rounding of the engine's floats.
    if (std::abs(mean - numbers[axis]) > tolerance + 1e-5 * std::abs(numbers[axis])) {
      return false;
    }
  }
  return true;
}

class Resampler {
 public:
  Resampler(const Curve& curve, int tick_rate)
      : curve_(curve), tick_rate_(tick_rate), shortest_(1.0 / 32 / tick_rate) {}

  std::vector<PropertyKey> run(std::span<const double> corners, bool may_jump) && {
    keys_.push_back(key_at(corners.front()));
    for (const double corner : corners.subspan(1)) {
      const PropertyKey last = key_at(corner);
      if (!may_jump || just_before(corner) <= keys_.back().time) {
        follow(last);
        continue;
      }
      const PropertyKey before{corner, curve_(just_before(corner))};
      const PropertyKey earlier = key_at(just_before(just_before(corner)));
      const bool jumps = !is_midway(earlier.value, before.value, last.value);
      follow(jumps ? before : last);
      if (jumps) {
        keys_.push_back(last);
      }
    }
    return std::move(keys_);
  }

 private:
  [[nodiscard]] PropertyKey key_at(double time) const { return {time, curve_(time)}; }

  /// Adds keys up to one. The first splits are forced, since an S-curve passes its own middle.
  void follow(const PropertyKey& to, int forced_splits = 2) {
    const double from = keys_.back().time;
    if (to.time - from > shortest_) {
      const PropertyKey middle = key_at((from + to.time) / 2);
      if (forced_splits > 0 || !is_midway(keys_.back().value, middle.value, to.value)) {
        // On a whole tick if there is one, where the value is then exact however the curve bends.
        const double tick = std::round(middle.time * tick_rate_) / tick_rate_;
        const bool is_inside = std::min(tick - from, to.time - tick) > shortest_;
        follow(is_inside ? key_at(tick) : middle, forced_splits - 1);
        follow(to, forced_splits - 1);
        return;
      }
    }
    keys_.push_back(to);
  }

  const Curve& curve_;
  double tick_rate_;
  double shortest_;
  std::vector<PropertyKey> keys_;
};

}  // namespace

std::vector<PropertyKey> resample(const Curve& curve, std::span<const TrackCurve* const> tracks,
                                  double start, int tick_rate) {
  const bool may_jump = std::ranges::any_of(tracks, [](const TrackCurve* track) {
    return track->interpolation == TrackCurve::Interpolation::nearest ||
           (track->interpolation == TrackCurve::Interpolation::cubic &&
            track->ends != TrackCurve::Ends::hold) ||
           std::ranges::count(track->keys, 0, &TrackCurve::Key::transition) != 0;
  });
  return Resampler(curve, tick_rate).run(corners_of(tracks, start), may_jump);
}

std::vector<PropertyKey> find_flips(const Curve& curve, const TrackCurve& track, int tick_rate) {
  const auto value_at = [&](double time) { return std::get<bool>(curve(time)); };
  const std::vector<double> corners = corners_of(std::array{&track}, 0);
  bool value = value_at(0);
  std::vector<PropertyKey> keys{{0, value}};
  for (std::size_t corner = 1; corner < corners.size(); ++corner) {
    if (value_at(corners[corner]) == value) {
      continue;
    }
    double before = corners[corner - 1];
    double after = corners[corner];
    while (after - before > 1e-7 * std::max(after, 1.0)) {
      const double middle = (before + after) / 2;
      (value_at(middle) == value ? before : after) = middle;
    }
    const double steps_a_second = static_cast<double>(Fixed::raw_one) * tick_rate;
    after = std::min((std::floor(before * steps_a_second) + 1) / steps_a_second, corners[corner]);

    // The bake snaps a step onto a tick that is near, where the engine may not have changed yet.
    const double tick = std::round(after * tick_rate);
    if (std::abs(after * tick_rate - tick) < 0.02 && value_at(tick / tick_rate) == value) {
      after = (tick + 0.02) / tick_rate;
    }
    value = !value;
    // In place, since GCC 12 warns of the string in a temporary key.
    PropertyKey& key = keys.emplace_back();
    key.time = after;
    key.value.emplace<bool>(value);
  }
  return keys;
}

}  // namespace tactus::godot
