#include "pose/euler/euler_keys.hpp"

#include "molang/curves.hpp"

namespace tactus::detail {
namespace {

constexpr int finer_than_progress = molang::Number::fraction_bits - fine_bits;

molang::Number to_number(Progress progress) {
  return molang::Number::from_raw(Wide{progress} << finer_than_progress);
}

Wide rise_of(Fixed from, Fixed to) {
  return Wide{to.raw()} - from.raw();
}

/// `moved` has the fraction bits of a Fixed and of a Progress together.
Fixed moved_from(Fixed start, Wide moved) {
  return Fixed::from_raw(saturate(start.raw() + round_shift(moved, fine_bits)));
}

Fixed catmull_rom(Fixed before, Fixed from, Fixed to, Fixed after, Progress t) {
  // As a Bezier, whose handles are a sixth of the way between the neighbours.
  const BezierWeights weights(t);
  const Wide bend = rise_of(before, to) * weights.first - rise_of(from, after) * weights.second;
  return moved_from(from, rise_of(from, to) * weights.rise + bend / 6);
}

Fixed along_bezier(Fixed from, Fixed to, const BezierHandles& handles, Progress time) {
  const BezierWeights weights(solve_bezier(handles.first_time, handles.second_time, time));
  return moved_from(from, rise_of(from, to) * weights.rise +
                              wide_multiply(handles.first_value.raw(), weights.first) +
                              wide_multiply(handles.second_value.raw(), weights.second));
}

Progress progress_within(Fixed elapsed, Fixed span) {
  // Few segments last so long that they need the slower division.
  return elapsed.raw() >> 32 == 0
             ? (elapsed.raw() << fine_bits) / span.raw()
             : static_cast<Progress>((Wide{elapsed.raw()} << fine_bits) / span.raw());
}

Progress shaped(const EulerKey& key, Fixed strength, Fixed elapsed, Fixed span, Progress even) {
  if (key.shape == SegmentShape::stairs) {
    const std::int64_t count = std::max<std::int64_t>(floor(strength), 1);
    const Wide climbed = wide_multiply(elapsed.raw(), count) / span.raw();
    return static_cast<Progress>((climbed << fine_bits) / count);
  }
  if (key.shape != SegmentShape::eased) {
    return even;
  }
  constexpr Progress wildest = whole_way << 20;
  const molang::Number eased =
      molang::geckolib_ease(key.curve, key.curve_end, strength, to_number(even));
  return static_cast<Progress>(
      std::clamp<Wide>(eased.raw() >> finer_than_progress, -wildest, wildest));
}

class KeySampler {
 public:
  KeySampler(const ChannelBase& base, Scope& scope) : base_(base), scope_(scope) {}

  Axes run(std::span<const EulerKey> keys, Fixed position, bool wraps) {
    const auto after = std::ranges::upper_bound(keys, position, {}, &EulerKey::time);
    if (after == keys.begin() || after == keys.end()) {
      const EulerKey& end = after == keys.begin() ? keys.front() : keys.back();
      const Axes value = read(after == keys.begin() ? end.arriving() : end.post);
      return end.shape == SegmentShape::spherical ? offset_of(turn_with(value)) : value;
    }
    const EulerKey& key = after[-1];
    const Fixed elapsed = position - key.time;
    const Fixed span = after->time - key.time;
    even_ = progress_within(elapsed, span);
    Axes value = read(key.post);
    if (key.shape == SegmentShape::step) {
      return value;
    }
    const Axes to = read(after->arriving());
    if (key.shape == SegmentShape::smooth) {
      return smooth(keys, static_cast<std::size_t>(after - keys.begin()), wraps, value, to);
    }
    if (key.shape == SegmentShape::spherical) {
      return offset_of(slerp(turn_with(value), turn_with(to), Precise::ratio(even_, whole_way)));
    }
    const Progress progress = shaped(key, strength_of(key), elapsed, span, even_);
    for (std::size_t axis = 0; axis < value.size(); ++axis) {
      value[axis] = key.shape == SegmentShape::bezier
                        ? along_bezier(value[axis], to[axis], key.handles[axis], even_)
                        : moved_from(value[axis], rise_of(value[axis], to[axis]) * progress);
    }
    return value;
  }

 private:
  Axes read(const AxisTerms& terms) {
    Axes value;
    for (std::size_t axis = 0; axis < value.size(); ++axis) {
      value[axis] = terms[axis].value;
      if (terms[axis].expression != none) {
        scope_.provide(Builtin::this_value, base_.so_far[axis]);
        scope_.provide(Builtin::key_frame_lerp_time, to_number(even_));
        value[axis] *= scope_.run(terms[axis].expression).to_fixed();
      }
    }
    return value;
  }

  Fixed strength_of(const EulerKey& key) {
    if (key.strength.expression == none) {
      return key.strength.value;
    }
    scope_.provide(Builtin::key_frame_lerp_time, to_number(even_));
    return std::clamp<Fixed>(key.strength.value * scope_.run(key.strength.expression).to_fixed(),
                             -limits::ticks_per_clip, limits::ticks_per_clip);
  }

  // Blockbench interpolates the whole rotation, with the rest angles in it.

  [[nodiscard]] UnitQuat turn_with(const Axes& offset) const {
    const Axes& rest = base_.rest_angles;
    return turn_of({rest[0] + offset[0], rest[1] + offset[1], rest[2] + offset[2]});
  }

  [[nodiscard]] Axes offset_of(const UnitQuat& turn) const {
    const Axes& rest = base_.rest_angles;
    const Axes angles = angles_of(turn);
    return {angles[0] - rest[0], angles[1] - rest[1], angles[2] - rest[2]};
  }

  /// As in Blockbench. With no neighbour, or across a jump, an end stands in for it.
  Axes smooth(std::span<const EulerKey> keys, std::size_t next, bool wraps, const Axes& from,
              const Axes& to) {
    // A loop's last key is taken to repeat its first.
    const bool borrows = wraps && keys.size() >= 3;
    const bool has_before = !keys[next - 1].pre && (next >= 2 || borrows);
    const bool has_after = !keys[next].pre && (next + 1 < keys.size() || borrows);
    const Axes before = has_before ? read(keys[(next >= 2 ? next : keys.size()) - 2].post) : from;
    const Axes after =
        has_after ? read(keys[next + 1 < keys.size() ? next + 1 : 1].arriving()) : to;
    Axes value;
    for (std::size_t axis = 0; axis < value.size(); ++axis) {
      value[axis] = catmull_rom(before[axis], from[axis], to[axis], after[axis], even_);
    }
    return value;
  }

  const ChannelBase& base_;
  Scope& scope_;
  Progress even_ = 0;
};

}  // namespace

Axes sample_keys(std::span<const EulerKey> keys, Fixed position, bool wraps,
                 const ChannelBase& base, Scope& scope) {
  return KeySampler(base, scope).run(keys, position, wraps);
}

}  // namespace tactus::detail
