#include <algorithm>
#include <cmath>
#include <numbers>

#include "source/geometry.hpp"
#include "source/repeatable_math.hpp"
#include "tactus/import/godot.hpp"

namespace tactus::godot {
namespace {

using KeyNumbers = TrackCurve::Numbers;
using source::Rotation;

/// The engine keeps spans of time and weights in floats. That decides which side of a tick a
/// boolean changes on, and whether two keys are at one time.
double single(double number) {
  // Unless it is volatile, GCC 12 can lose the rounding when it optimises for AVX.
  const volatile auto rounded = static_cast<float>(number);
  return static_cast<double>(rounded);
}

double mix(double from, double to, double weight) {
  return from + (to - from) * weight;
}

/// The last key at or before a time, or -1.
std::ptrdiff_t last_key_by(const TrackCurve& curve, double seconds) {
  const double reach = seconds + time_tolerance(seconds);
  return std::ranges::lower_bound(curve.keys, reach, {}, &TrackCurve::Key::time) -
         curve.keys.begin() - 1;
}

struct PlacedKey {
  std::size_t index = 0;
  double time = 0;
};

/// A place may be up to two beyond either end. Its key is then held, repeated or mirrored.
PlacedKey key_in_place(const TrackCurve& curve, std::ptrdiff_t place) {
  const std::ptrdiff_t count = std::ssize(curve.keys);
  const auto placed = [&](std::ptrdiff_t index, double sign, double shift) {
    const auto key = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(index, 0, count - 1));
    return PlacedKey{key, shift + sign * curve.keys[key].time};
  };
  if (curve.ends == TrackCurve::Ends::hold || (place >= 0 && place < count)) {
    return placed(place, 1, 0);
  }
  if (curve.ends == TrackCurve::Ends::loop) {
    return place < 0 ? placed(place + count, 1, -curve.length)
                     : placed(place - count, 1, curve.length);
  }
  return place < 0 ? placed(-1 - place, -1, 0)
                   : placed(2 * count - 1 - place, -1, 2 * curve.length);
}

double eased(double weight, double transition) {
  if (transition == 1) {
    return weight;
  }
  const double x = std::clamp(weight, 0.0, 1.0);
  if (transition > 1) {
    return repeatable::pow(x, transition);
  }
  if (transition > 0) {
    return 1 - repeatable::pow(1 - x, 1 / transition);
  }
  const double half = repeatable::pow(2 * std::min(x, 1 - x), -transition) / 2;
  return x < 0.5 ? half : 1 - half;
}

/// The two keys of a segment, with the one before and the one after.
template <typename Value>
using FourKeys = std::array<Value, 4>;

/// A point of a Catmull-Rom spline with uneven times, by Barry and Goldman's pyramid.
class Spline {
 public:
  /// The times are measured from the segment's start.
  Spline(const FourKeys<double>& times, double weight) {
    const double now = times[2] * weight;
    const auto progress = [&](std::size_t from, std::size_t to, double if_no_time) {
      return times[to] == times[from] ? if_no_time
                                      : (now - times[from]) / (times[to] - times[from]);
    };
    before_ = progress(0, 1, 0);
    within_ = progress(1, 2, 0.5);
    after_ = progress(2, 3, 1);
    early_ = progress(0, 2, 0);
    late_ = progress(1, 3, 1);
  }

  [[nodiscard]] double through(const FourKeys<double>& values) const {
    const double middle = mix(values[1], values[2], within_);
    const double early = mix(mix(values[0], values[1], before_), middle, early_);
    const double late = mix(middle, mix(values[2], values[3], after_), late_);
    return mix(early, late, within_);
  }

  template <std::size_t Size>
  [[nodiscard]] source::Numbers<Size> through(const FourKeys<source::Numbers<Size>>& keys) const {
    source::Numbers<Size> point{};
    for (std::size_t axis = 0; axis < Size; ++axis) {
      point[axis] = through({keys[0][axis], keys[1][axis], keys[2][axis], keys[3][axis]});
    }
    return point;
  }

 private:
  double before_;
  double within_;
  double after_;
  double early_;
  double late_;
};

/// The axis times the angle.
source::Vector rotation_vector_of(const Rotation& turn) {
  const source::Vector axis{turn[0], turn[1], turn[2]};
  const double sine = source::length(axis);
  const double angle = 2 * repeatable::atan2(sine, turn[3]);

  // Below half a degree the engine leaves the axis as short as it is, and so all but drops the
  // turn.
  const bool is_slight = std::abs(turn[3]) > 1 - 1e-5;
  return source::scaled(axis, is_slight ? angle : angle / sine);
}

Rotation turn_by(const source::Vector& vector) {
  const double angle = source::length(vector);
  const auto [x, y, z] =
      source::scaled(vector, angle == 0 ? 0 : repeatable::sin(angle / 2) / angle);
  return {x, y, z, repeatable::cos(angle / 2)};
}

/// The spline of the rotation vectors that lead from `base` to each key.
Rotation spline_around(const Rotation& base, const FourKeys<Rotation>& keys, const Spline& spline) {
  FourKeys<source::Vector> vectors{};
  for (std::size_t key = 0; key < keys.size(); ++key) {
    vectors[key] = rotation_vector_of(source::compose(source::conjugate(base), keys[key]));
  }
  return source::compose(base, turn_by(spline.through(vectors)));
}

Rotation on_side_of(const Rotation& neighbour, const Rotation& turn) {
  return source::dot(neighbour, turn) < 0 ? source::scaled(turn, -1) : turn;
}

Rotation cubic_rotation(FourKeys<Rotation> keys, const Spline& spline, double weight) {
  keys[0] = on_side_of(keys[1], keys[0]);
  keys[2] = on_side_of(keys[1], keys[2]);
  keys[3] = on_side_of(keys[2], keys[3]);
  return source::slerp(spline_around(keys[1], keys, spline), spline_around(keys[2], keys, spline),
                       weight);
}

/// As a float, so that keys half a turn apart go the way that they do in the engine.
constexpr auto whole_turn = static_cast<double>(2 * std::numbers::pi_v<float>);

double angle_near(double neighbour, double angle) {
  const double difference = std::fmod(single(single(angle) - single(neighbour)), whole_turn);
  return neighbour + std::fmod(2 * difference, whole_turn) - difference;
}

KeyNumbers blend_angles(const FourKeys<KeyNumbers>& keys, const Spline* spline, double weight) {
  const double from = keys[1][0];
  const double to = angle_near(from, keys[2][0]);
  const double angle =
      spline != nullptr
          ? spline->through({angle_near(from, keys[0][0]), from, to, angle_near(to, keys[3][0])})
          : mix(from, to, weight);
  const double wrapped = std::fmod(angle, whole_turn);
  return {wrapped < 0 ? wrapped + whole_turn : wrapped};
}

KeyNumbers blend_rotations(const FourKeys<KeyNumbers>& keys, const Spline* spline, double weight) {
  FourKeys<Rotation> turns{};
  std::ranges::transform(keys, turns.begin(), [](const KeyNumbers& key) {
    return source::normalized(Rotation{key[0], key[1], key[2], key[3]});
  });
  const auto [x, y, z, w] = spline != nullptr ? cubic_rotation(turns, *spline, weight)
                                              : source::slerp(turns[1], turns[2], weight);
  return {x, y, z, w};
}

KeyNumbers transposed(KeyNumbers basis) {
  std::swap(basis[1], basis[3]);
  std::swap(basis[2], basis[6]);
  std::swap(basis[5], basis[7]);
  return basis;
}

/// Straight, if there is no spline.
KeyNumbers blend(TrackCurve::Kind kind, const FourKeys<KeyNumbers>& keys, const Spline* spline,
                 double weight) {
  if (kind == TrackCurve::Kind::angle) {
    return blend_angles(keys, spline, weight);
  }
  if (kind == TrackCurve::Kind::rotation) {
    return blend_rotations(keys, spline, weight);
  }
  if (spline != nullptr) {
    const KeyNumbers point = spline->through(keys);
    // The engine curves the rows of a basis, and then takes them for its columns.
    return kind == TrackCurve::Kind::basis ? transposed(point) : point;
  }
  KeyNumbers mixed{};
  std::ranges::transform(keys[1], keys[2], mixed.begin(),
                         [&](double from, double to) { return mix(from, to, weight); });
  return mixed;
}

double cubic_bezier(const std::array<double, 4>& points, double t) {
  const double s = 1 - t;
  return s * s * (s * points[0] + 3 * t * points[1]) + t * t * (3 * s * points[2] + t * points[3]);
}

/// The engine narrows the parameter down to a thousandth, and goes straight across that.
double bezier_between(const TrackCurve::Key& from, const TrackCurve::Key& to, double seconds) {
  const double span = to.time - from.time;
  const std::array times{0.0, from.out_handle.seconds, span + to.in_handle.seconds, span};
  const std::array values{from.numbers[0], from.numbers[0] + from.out_handle.value,
                          to.numbers[0] + to.in_handle.value, to.numbers[0]};
  const double elapsed = seconds - from.time;
  constexpr int halvings = 10;
  double low = 0;
  double high = 1;
  for (int halving = 0; halving < halvings; ++halving) {
    const double middle = (low + high) / 2;
    (cubic_bezier(times, middle) < elapsed ? low : high) = middle;
  }
  const double start = cubic_bezier(times, low);
  const double width = cubic_bezier(times, high) - start;
  return mix(cubic_bezier(values, low), cubic_bezier(values, high),
             width == 0 ? 0 : (elapsed - start) / width);
}

}  // namespace

double time_tolerance(double seconds) {
  return 1e-5 * std::max(std::abs(seconds), 1.0);
}

std::size_t TrackCurve::key_at(double seconds) const {
  return key_in_place(*this, last_key_by(*this, seconds)).index;
}

TrackCurve::Numbers TrackCurve::at(double seconds) const {
  // Keys past the end do not count, though a Bezier curve that has two others heads for them.
  if (last_key_by(*this, length) < 1) {
    return keys.front().numbers;
  }
  const std::ptrdiff_t place = last_key_by(*this, seconds);
  const FourKeys<PlacedKey> around{key_in_place(*this, place - 1), key_in_place(*this, place),
                                   key_in_place(*this, place + 1), key_in_place(*this, place + 2)};
  const Key& from = keys[around[1].index];
  if (interpolation == Interpolation::nearest || from.transition == 0) {
    return from.numbers;
  }
  if (interpolation == Interpolation::bezier) {
    const Key& to = keys[around[2].index];
    return {&from == &to ? from.numbers[0] : bezier_between(from, to, seconds)};
  }
  FourKeys<double> times{};
  FourKeys<Numbers> values{};
  for (std::size_t key = 0; key < around.size(); ++key) {
    times[key] = single(around[key].time - around[1].time);
    values[key] = keys[around[key].index].numbers;
  }
  const bool is_instant = std::abs(times[2]) < time_tolerance(0);
  const double progress = is_instant ? 0 : single(single(seconds - around[1].time) / times[2]);
  const double weight = single(eased(progress, from.transition));
  const Spline spline(times, weight);
  return blend(kind, values, interpolation == Interpolation::cubic ? &spline : nullptr, weight);
}

}  // namespace tactus::godot
