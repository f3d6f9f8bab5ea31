#include "playback/blend/travel.hpp"

#include "tactus/math/compiler.hpp"
#include "tactus/math/trigonometry.hpp"

namespace tactus {
namespace detail {
namespace {

/// One Newton step is enough for a quaternion that is only rounding errors from unit length.
UnitQuat without_drift(UnitQuat q) {
  const Precise factor = (3 - (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])) / 2;
  for (Precise& component : q) {
    component = component * factor;
  }
  return q;
}

UnitQuat rotation_at(const PropertyCurve& curve, Fixed position) {
  const Numbers numbers = curve.at(position, 0);
  if (curve.type == ValueType::rotation) {
    return numbers == to_numbers(Quat()) ? no_turn : unit_rotation(to_quat(numbers));
  }
  const Phase half_angle = phase_of(numbers[0], Fixed::fraction_bits + 1);
  return {0, 0, sine(half_angle), sine(half_angle + quarter_turn)};
}

FineMotion repeated(FineMotion motion, std::uint64_t count) {
  FineMotion all;
  for (; count != 0; count /= 2) {
    all = count % 2 != 0 ? followed_by(all, motion) : all;
    motion = count > 1 ? followed_by(motion, motion) : motion;
  }
  return all;
}

FineMotion refined(const Motion& motion) {
  return {motion.position, unit_rotation(motion.rotation), motion.scale};
}

}  // namespace

FineMotion from_one_to(const FineMotion& from, const FineMotion& to) {
  FineMotion motion{to.position - from.position, no_turn, to.scale - from.scale};
  const auto [x, y, z, w] = from.rotation;
  const UnitQuat back{-x, -y, -z, w};
  if (from.rotation != no_turn) {
    motion.position = turn(back, motion.position);
  }
  if (from.rotation != to.rotation) {
    motion.rotation = compose(back, to.rotation);
  }
  return motion;
}

FineMotion motion_at(const MotionCurves& curves, Fixed position) {
  return {curves.position ? to_vec3(curves.position->at(position, 0)) : Vec3(),
          curves.rotation ? rotation_at(*curves.rotation, position) : no_turn,
          curves.scale ? to_vec3(curves.scale->at(position, 0)) : Vec3()};
}

TACTUS_NOINLINE FineMotion followed_by(const FineMotion& first, const FineMotion& second) {
  FineMotion both{first.position, first.rotation, first.scale + second.scale};
  both.position =
      both.position +
      (first.rotation == no_turn ? second.position : turn(first.rotation, second.position));
  if (second.rotation != no_turn) {
    both.rotation = without_drift(compose(first.rotation, second.rotation));
  }
  return both;
}

UnitQuat power(const UnitQuat& turn, Fixed exponent) {
  const Precise side = turn[3] < 0 ? -1 : 1;
  const Precise sine_of_half = length(std::array{turn[0], turn[1], turn[2]});
  if (sine_of_half == 0) {
    return no_turn;
  }
  const Precise half_angle = angle_of(sine_of_half.raw(), (side * turn[3]).raw());
  const Phase phase = phase_of(saturate(wide_multiply(half_angle.raw(), exponent.raw()) >> 32),
                               Precise::fraction_bits - 16);
  const Precise factor = side * sine(phase);
  const auto along = [&](std::size_t axis) { return turn[axis] / sine_of_half * factor; };
  return {along(0), along(1), along(2), sine(phase + quarter_turn)};
}

MotionCursor::MotionCursor(const LibraryClip& clip, const Playhead& playhead)
    : playhead_(playhead) {
  if (clip.travels && playhead.span != 0) {
    clip_ = &clip;
    only_translates_ = !clip.tracks->motion.rotation && !clip.tracks->motion.scale;
    value_ = only_translates_ ? FineMotion{position_at(playhead.position())}
                              : value_at(playhead.position());
  }
}

FineMotion MotionCursor::value_at(Fixed position) const {
  return motion_at(clip_->tracks->motion, position);
}

Vec3 MotionCursor::position_at(Fixed position) const {
  return to_vec3(clip_->tracks->motion.position->at(position, 0));
}

Vec3 MotionCursor::translate(Wide distance) {
  if (clip_ == nullptr || distance == 0) {
    return {};
  }
  const Fixed seams = playhead_.move(distance);
  const Vec3 to = position_at(playhead_.position());
  const Vec3 moved = to - std::exchange(value_.position, to);
  if (seams == 0 || playhead_.loop != LoopMode::loop) {
    return moved;
  }
  const Vec3 lap = playhead_.span == clip_->length ? clip_->lap_translation
                                                   : position_at(playhead_.begin + playhead_.span) -
                                                         position_at(playhead_.begin);
  return moved + lap * (distance < 0 ? -seams : seams);
}

TACTUS_NOINLINE FineMotion MotionCursor::move(Wide distance) {
  if (only_translates_ || distance == 0) {
    return {translate(distance)};
  }
  const std::uint64_t seams = playhead_.move(distance);
  const FineMotion from = std::exchange(value_, value_at(playhead_.position()));
  if (seams == 0 || playhead_.loop != LoopMode::loop) {
    return from_one_to(from, value_);
  }
  FineMotion lap_start = value_at(playhead_.begin);
  FineMotion lap_end = value_at(playhead_.begin + playhead_.span);
  if (distance < 0) {
    std::swap(lap_start, lap_end);
  }
  const FineMotion whole_laps = repeated(from_one_to(lap_start, lap_end), seams - 1);
  return followed_by(followed_by(from_one_to(from, lap_end), whole_laps),
                     from_one_to(lap_start, value_));
}

Motion rounded(const FineMotion& motion) {
  return {motion.position, rounded(motion.rotation), motion.scale};
}

}  // namespace detail

Motion motion_between(const Motion& earlier, const Motion& later) {
  return detail::rounded(detail::from_one_to(detail::refined(earlier), detail::refined(later)));
}

Motion2D in_plane(const Motion& motion) {
  const Quat& q = motion.rotation;
  const Fixed angle = 2 * (q.w < 0 ? atan2(-q.z, -q.w) : atan2(q.z, q.w));
  return {{motion.position.x, motion.position.y}, angle, {motion.scale.x, motion.scale.y}};
}

}  // namespace tactus
