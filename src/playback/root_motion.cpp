#include "playback/root_motion.hpp"

#include "playback/controller_clock.hpp"
#include "playback/fades.hpp"
#include "tactus/math/trigonometry.hpp"

namespace tactus {
namespace detail {
namespace {

UnitQuat product(const UnitQuat& a, const UnitQuat& b) {
  return {a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
          a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
          a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0],
          a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
}

/// One Newton step is enough for a quaternion that is only rounding errors from unit length.
UnitQuat without_drift(UnitQuat q) {
  const Precise factor = (3 - (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3])) / 2;
  for (Precise& component : q) {
    component = component * factor;
  }
  return q;
}

FineMotion normalized(FineMotion motion) {
  if (motion.rotation != no_turn) {
    motion.rotation = renormalized(motion.rotation);
  }
  return motion;
}

FineMotion followed_by(const FineMotion& first, const FineMotion& second) {
  FineMotion both{first.position, first.rotation, first.scale + second.scale};
  both.position =
      both.position +
      (first.rotation == no_turn ? second.position : turn(first.rotation, second.position));
  if (second.rotation != no_turn) {
    both.rotation = without_drift(product(first.rotation, second.rotation));
  }
  return both;
}

FineMotion from_one_to(const FineMotion& from, const FineMotion& to) {
  FineMotion motion{to.position - from.position, no_turn, to.scale - from.scale};
  const auto [x, y, z, w] = from.rotation;
  const UnitQuat back{-x, -y, -z, w};
  if (from.rotation != no_turn) {
    motion.position = turn(back, motion.position);
  }
  if (from.rotation != to.rotation) {
    motion.rotation = product(back, to.rotation);
  }
  return motion;
}

/// Sums rotations as their differences from no turn, the shorter way. Normalise afterwards.
void add_weighted(FineMotion& sum, const FineMotion& motion, Fixed weight) {
  sum.position = sum.position + motion.position * weight;
  sum.scale = sum.scale + motion.scale * weight;
  const Precise side = motion.rotation[3] < 0 ? -1 : 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    sum.rotation[axis] = sum.rotation[axis] + side * motion.rotation[axis] * Precise(weight);
  }
  sum.rotation[3] = sum.rotation[3] + (side * motion.rotation[3] - 1) * Precise(abs(weight));
}

UnitQuat rotation_at(const PropertyCurve& curve, Fixed position) {
  const Numbers numbers = curve.at(position, 0);
  if (curve.type == ValueType::rotation) {
    return numbers == to_numbers(Quat()) ? no_turn : unit_rotation(to_quat(numbers));
  }
  const Phase half_angle = phase_of(numbers[0], Fixed::fraction_bits + 1);
  return {0, 0, sine(half_angle), sine(half_angle + quarter_turn)};
}

FineMotion standing_at(const MotionCurves& curves, Fixed position) {
  return {curves.position ? to_vec3(curves.position->at(position, 0)) : Vec3(),
          curves.rotation ? rotation_at(*curves.rotation, position) : no_turn,
          curves.scale ? to_vec3(curves.scale->at(position, 0)) : Vec3()};
}

/// A wrap adds nothing: each stretch goes on from where the last left the character.
FineMotion travel(const LibraryClip& clip, const Playhead& playhead, Fixed distance) {
  FineMotion motion;
  if (clip.travels) {
    const MotionCurves& curves = clip.tracks->motion;
    walk(playhead, distance, [&](const Stretch& stretch) {
      const FineMotion part =
          from_one_to(standing_at(curves, stretch.from), standing_at(curves, stretch.to));
      motion = followed_by(motion, part);
    });
  }
  return motion;
}

FineMotion refined(const Motion& motion) {
  return {motion.position, unit_rotation(motion.rotation), motion.scale};
}

}  // namespace

void MotionMixer::begin_controller(const Controller& controller, Tick tick) {
  mask_ = controller.settings.mask;
  own_ = {};
  coverage_ = 0;

  // Shares at the middle of the tick sum a straight fade exactly.
  const Fixed middle = tick - Fixed::ratio(1, 2);
  const std::array shares = shares_at(controller, controller.started_entries(middle), middle);
  for (std::size_t index = 0; index < controller.entries.size(); ++index) {
    const Playhead playhead = place_at(controller, index, tick - 1).playhead;
    if (playhead.clip == none || shares[index] == 0) {
      continue;
    }
    if (const LibraryClip& clip = library_.clips[playhead.clip]; clip.tracks->motion.exist()) {
      const Fixed weight = shares[index] * mask_weight(playhead);
      add_weighted(own_, travel(clip, playhead, velocity_of(controller, playhead.rate)), weight);
      coverage_ += weight;
    }
  }
  own_ = normalized(own_);
}

void MotionMixer::follow(const Entry& entry, Fixed distance) {
  const Fade& fade = entry.fade;
  const Fixed halfway = fade.elapsed < fade.longest() ? fade.elapsed / 2 : fade.elapsed;
  FineMotion part;
  add_weighted(part, travel(library_.clips[entry.playhead.clip], entry.playhead, distance),
               progress_of(fade, halfway, fade.length) * mask_weight(entry.playhead));
  own_ = followed_by(own_, normalized(part));
}

void MotionMixer::end_controller(const Controller& controller) {
  const Settings& settings = controller.settings;
  if (coverage_ == 0 && own_ == FineMotion()) {
    return;
  }
  if (settings.weight == 1 && mixed_ == FineMotion()) {
    mixed_ = own_;
    return;
  }
  FineMotion sum;
  add_weighted(sum, mixed_,
               settings.mixing == Mixing::replace ? 1 - settings.weight * coverage_ : 1);
  add_weighted(sum, own_, settings.weight);
  mixed_ = normalized(sum);
}

bool MotionMixer::add_to(std::vector<MotionTotals>& totals) const {
  if (mixed_ == FineMotion() && (totals.empty() || totals[0].before_last_tick == totals[0].total)) {
    return false;
  }
  totals.resize(1);
  totals[0] = {totals[0].total, followed_by(totals[0].total, mixed_)};
  return true;
}

Fixed MotionMixer::mask_weight(const Playhead& playhead) const {
  const std::uint32_t joint = library_.clips[playhead.clip].tracks->motion.joint;
  return mask_ == none || joint == none ? 1 : library_.masks[mask_].joints->weight(joint);
}

bool is_travelling(const LibraryData& library, const EntityState& state, Tick now) {
  if (!state.motion.empty() && state.motion[0].before_last_tick != state.motion[0].total) {
    return true;
  }
  const auto moves = [&](const Controller& controller) {
    for (std::size_t index = count_covered(controller, now); index < controller.entries.size();
         ++index) {
      const Playhead playhead = place_at(controller, index, now).playhead;
      const Fixed velocity = velocity_of(controller, playhead.rate);
      if (velocity != 0 && playhead.span != 0 && library.clips[playhead.clip].travels &&
          !is_at_end(playhead, velocity)) {
        return true;
      }
    }
    return false;
  };
  return library.has_motion && std::ranges::any_of(state.controllers, moves);
}

Motion rounded(const FineMotion& motion) {
  return {motion.position, rounded(motion.rotation), motion.scale};
}

Motion last_delta(const MotionTotals& totals) {
  // Between the rounded totals, or a steady turn would be rounded the same way in every tick.
  return motion_between(rounded(totals.before_last_tick), rounded(totals.total));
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
