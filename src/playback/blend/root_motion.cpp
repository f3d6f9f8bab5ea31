#include "playback/blend/root_motion.hpp"

#include "playback/state/controller_clock.hpp"
#include "playback/step/fades.hpp"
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
    both.rotation = without_drift(compose(first.rotation, second.rotation));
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
    motion.rotation = compose(back, to.rotation);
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

FineMotion repeated(FineMotion motion, std::uint64_t count) {
  FineMotion all;
  for (; count != 0; count /= 2) {
    all = count % 2 != 0 ? followed_by(all, motion) : all;
    motion = count > 1 ? followed_by(motion, motion) : motion;
  }
  return all;
}

/// For a raw Fixed distance. A wrap adds nothing: a lap goes on from where the last one ended.
FineMotion travel(const LibraryClip& clip, Playhead playhead, Wide distance) {
  if (!clip.travels || playhead.span == 0 || distance == 0) {
    return {};
  }
  const MotionCurves& curves = clip.tracks->motion;
  const FineMotion from = standing_at(curves, playhead.position());
  const std::uint64_t seams = playhead.move(distance);
  const FineMotion to = standing_at(curves, playhead.position());
  if (seams == 0 || playhead.loop != LoopMode::loop) {
    return from_one_to(from, to);
  }
  FineMotion lap_start = standing_at(curves, playhead.begin);
  FineMotion lap_end = standing_at(curves, playhead.begin + playhead.span);
  if (distance < 0) {
    std::swap(lap_start, lap_end);
  }
  const FineMotion whole_laps = repeated(from_one_to(lap_start, lap_end), seams - 1);
  return followed_by(followed_by(from_one_to(from, lap_end), whole_laps),
                     from_one_to(lap_start, to));
}

Fixed mask_weight(const LibraryData& library, std::uint32_t mask, const LibraryClip& clip) {
  const std::uint32_t joint = clip.tracks->motion.joint;
  return mask == none || joint == none ? 1 : library.masks[mask].joints->weight(joint);
}

/// What moves an entity, from the tick of its totals on.
struct Drive {
  /// Unless it is a blend: the controller whose present clip does, or null if nothing does.
  const Controller* controller = nullptr;
  bool is_blend = false;
};

Drive find_drive(const LibraryData& library, const EntityState& state) {
  const Tick tick = state.motion[0].tick;
  Drive drive;
  for (const Controller& controller : state.controllers) {
    const Settings& settings = controller.settings;
    const std::size_t first = count_covered(controller, tick);
    for (std::size_t index = first; index < controller.entries.size(); ++index) {
      const Playhead playhead = place_at(controller, index, tick).playhead;
      const LibraryClip* clip = playhead.clip != none ? &library.clips[playhead.clip] : nullptr;
      const Fixed weight = clip != nullptr && clip->tracks->motion.exist()
                               ? settings.weight * mask_weight(library, settings.mask, *clip)
                               : 0;
      if (weight == 0) {
        continue;
      }
      const Fixed velocity = velocity_of(controller, playhead.rate);
      const bool moves =
          clip->travels && velocity != 0 && playhead.span != 0 && !is_at_end(playhead, velocity);
      const bool is_alone =
          first + 1 == controller.entries.size() && !controller.is_waiting(tick) &&
          faded_at(controller, index, tick) >= controller.entries[index].fade.length;
      if (is_alone && weight == 1 && settings.mixing == Mixing::replace) {
        drive = {moves ? &controller : nullptr};
      } else {
        drive.is_blend |= moves || drive.controller != nullptr;
      }
    }
  }
  return drive;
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
  const std::array shares = shares_at(controller, tick - Fixed::ratio(1, 2));
  for (std::size_t index = 0; index < controller.entries.size(); ++index) {
    const Playhead playhead = place_at(controller, index, tick - 1).playhead;
    if (playhead.clip == none || shares[index] == 0) {
      continue;
    }
    if (const LibraryClip& clip = library_.clips[playhead.clip]; clip.tracks->motion.exist()) {
      const Fixed weight = shares[index] * mask_weight(library_, mask_, clip);
      add_weighted(own_, travel(clip, playhead, velocity_of(controller, playhead.rate).raw()),
                   weight);
      coverage_ += weight;
    }
  }
  own_ = normalized(own_);
}

void MotionMixer::follow(const BlendEntry& entry, Fixed distance, Fixed faded) {
  const Fade& fade = entry.fade;
  const Fixed halfway = std::max(fade.elapsed, faded / 2);
  FineMotion part;
  const LibraryClip& clip = library_.clips[entry.playhead.clip];
  add_weighted(part, travel(clip, entry.playhead, distance.raw()),
               progress_of(fade, halfway, fade.length) * mask_weight(library_, mask_, clip));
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

void MotionMixer::add_to(MotionTotals& totals) const {
  totals = {totals.tick + 1, totals.total, followed_by(totals.total, mixed_)};
}

bool blends_motion(const LibraryData& library, const EntityState& state) {
  return !state.motion.empty() && find_drive(library, state).is_blend;
}

MotionTotals totals_at(const LibraryData& library, const EntityState& state, Tick tick) {
  if (state.motion.empty() || state.motion[0].tick == tick) {
    return state.motion.empty() ? MotionTotals{tick} : state.motion[0];
  }
  const MotionTotals& stored = state.motion[0];
  const Controller* driver = find_drive(library, state).controller;
  if (driver == nullptr) {
    return {tick, stored.total, stored.total};
  }
  const Playhead playhead = present_at(*driver, stored.tick).playhead;
  const auto total_after = [&](Tick ticks) {
    const Wide distance = wide_multiply(ticks, velocity_of(*driver, playhead.rate).raw());
    return followed_by(stored.total, travel(library.clips[playhead.clip], playhead, distance));
  };
  return {tick, total_after(tick - 1 - stored.tick), total_after(tick - stored.tick)};
}

void update_motion(const LibraryData& library, EntityState& state, Tick tick) {
  if (library.has_motion || !state.motion.empty()) {
    state.motion.assign(1, totals_at(library, state, tick));
  }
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
