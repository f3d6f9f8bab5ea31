#include "bake/property_baker.hpp"

#include <iterator>
#include <numbers>
#include <numeric>

#include "bake/clock.hpp"
#include "pack/layout.hpp"

namespace tactus::detail {
namespace {

using source::PropertyTrack;

struct TimedKey {
  /// Raw Fixed ticks.
  std::int64_t time = 0;
  Numbers numbers{};
  const source::PropertyKey* source = nullptr;
};

using TimedKeys = std::vector<TimedKey>;

Timing timing_of(const source::KeyEasing& easing) {
  const auto power = static_cast<std::int32_t>(to_fixed(easing.power).raw());
  if (easing.curve != Easing::linear) {
    return {.curve = easing.curve, .end = easing.end};
  }
  if (power == 0) {
    return {.kind = Timing::Kind::hold};
  }
  if (power == Fixed::raw_one) {
    return {};
  }
  return {.kind = Timing::Kind::power, .end = easing.end, .numbers = {power}};
}

/// Gives each angle the value nearest to the one before, and each rotation the nearest sign.
void take_shorter_ways(TimedKeys& keys, const PropertyCurve& curve) {
  for (std::size_t key = 1; key < keys.size(); ++key) {
    Numbers& numbers = keys[key].numbers;
    const Numbers& before = keys[key - 1].numbers;
    if (curve.is_angle) {
      constexpr double turn = 2 * std::numbers::pi;
      const double angle = std::get<double>(keys[key].source->value);
      const double turns = (angle - to_double(Fixed::from_raw(before[0]))) / turn;
      numbers[0] = to_fixed(angle - turn * std::round(turns)).raw();
    } else if (curve.type == ValueType::rotation && dot(to_quat(before), to_quat(numbers)) < 0) {
      std::ranges::transform(numbers, numbers.begin(), std::negate());
    }
  }
}

/// The slope of a Catmull-Rom spline at a key, in raw units. It is flat at an end or a jump.
double slope_at(const TimedKeys& keys, std::size_t key, std::size_t component) {
  if (key == 0 || key + 1 == keys.size() || keys[key - 1].time == keys[key].time ||
      keys[key].time == keys[key + 1].time) {
    return 0;
  }
  const auto chord = [&](std::size_t from, std::size_t to) {
    const Wide rise = Wide{keys[to].numbers[component]} - keys[from].numbers[component];
    return static_cast<double>(rise) / static_cast<double>(keys[to].time - keys[from].time);
  };
  return chord(key - 1, key) + chord(key, key + 1) - chord(key - 1, key + 1);
}

/// A moment costs one bit, and a listed time 64.
constexpr std::int64_t max_steps_per_key = 64;

/// A spacing that all the keys might be whole multiples of, or zero if two share a time.
double likely_spacing(std::span<const std::int64_t> times) {
  std::int64_t divisor = 0;
  std::int64_t smallest = times.back() - times.front();
  for (std::size_t key = 1; key < times.size(); ++key) {
    divisor = std::gcd(divisor, times[key] - times[key - 1]);
    smallest = std::min(smallest, times[key] - times[key - 1]);
  }
  // A spacing that Fixed cannot hold, such as a seventh, leaves no useful divisor.
  return static_cast<double>(divisor * max_steps_per_key >= smallest && smallest != 0 ? divisor
                                                                                      : smallest);
}

bool is_whole_tick(std::int64_t time) {
  return time % Fixed::raw_one == 0;
}

/// `nudge` moves the ends that were rounded earlier, so that no key on a whole tick comes late.
std::optional<KeyTimes> fit_grid(std::span<const std::int64_t> times, double spacing, int nudge) {
  std::vector<std::int64_t> steps{0};
  std::int64_t stride = 0;
  for (std::size_t key = 1; key < times.size(); ++key) {
    const std::int64_t gap =
        std::llround(static_cast<double>(times[key] - times[key - 1]) / spacing);
    steps.push_back(steps.back() + gap);
    stride = std::gcd(stride, gap);
  }
  const auto nudged = [&](std::int64_t end) { return is_whole_tick(end) ? end : end - nudge; };
  const Grid grid{nudged(times.front()), nudged(times.back()), steps.back() / stride};
  if (!grid.is_usable() || grid.steps > max_steps_per_key * std::ssize(times)) {
    return std::nullopt;
  }
  std::vector<std::uint64_t> keyed(static_cast<std::size_t>(grid.steps / 64 + 1));
  for (std::size_t key = 0; key < times.size(); ++key) {
    const std::int64_t step = steps[key] / stride;
    const std::int64_t lateness = grid.time_of(step) - times[key];
    if (std::abs(lateness) > 2 || (lateness > 0 && is_whole_tick(times[key]))) {
      return std::nullopt;
    }
    keyed[static_cast<std::size_t>(step / 64)] |= std::uint64_t{1} << step % 64;
  }
  return KeyTimes(grid, std::move(keyed));
}

/// The times of the `kept` keys, which include the first: on a grid, if all the keys lie on one.
/// That moves no key by more than two steps of Fixed, and none past its whole tick.
KeyTimes fit_key_times(std::span<const std::int64_t> times, std::span<const std::size_t> kept) {
  std::vector<std::int64_t> kept_times;
  for (const std::size_t key : kept) {
    kept_times.push_back(times[key]);
  }
  const double spacing = likely_spacing(times);
  std::optional<KeyTimes> on_grid;
  for (int nudge = 0; nudge <= 1 && !on_grid && kept.size() > 1 && spacing != 0; ++nudge) {
    on_grid = fit_grid(kept_times, spacing, nudge);
  }
  return on_grid ? std::move(*on_grid) : KeyTimes(std::move(kept_times));
}

class PropertyBaker {
 public:
  PropertyBaker(const PropertyTrack& track, const BakeOptions& options)
      : track_(track), options_(options) {
    using How = PropertyTrack::Interpolation;
    const How how = track.interpolation;
    curve_.name = track.name;
    curve_.type = static_cast<ValueType>(track.keys.front().value.index());
    curve_.update =
        interpolates(curve_.type) ? static_cast<Update>(track.update) : Update::discrete;
    curve_.steps = curve_.update == Update::discrete || how == How::nearest;
    curve_.is_angle = how == How::linear_angle || how == How::cubic_angle;
    is_cubic_ = !curve_.steps && (how == How::cubic || how == How::cubic_angle);
    is_bezier_ = !curve_.steps && how == How::bezier;
  }

  PropertyCurve run(Fixed clip_length, ValueBaker& values) && {
    TimedKeys keys = sorted_keys(clip_length, values);
    if (track_.wraps) {
      bake_seam(keys, clip_length.raw());
    }
    const std::size_t count = keys.size();
    curve_.keys = bake_keys(std::move(keys), 0, count);
    return std::move(curve_);
  }

 private:
  TimedKeys sorted_keys(Fixed clip_length, ValueBaker& values) const {
    TimedKeys keys;
    for (const source::PropertyKey& key : track_.keys) {
      keys.push_back({0, values.bake(key.value).numbers, &key});
    }
    std::ranges::stable_sort(keys, {}, [](const TimedKey& key) { return key.source->time; });
    for (std::size_t key = 0; key < keys.size(); ++key) {
      const double seconds = keys[key].source->time;
      const bool jumps = curve_.steps || (key > 0 && keys[key - 1].source->easing.power == 0) ||
                         (key > 0 && keys[key - 1].source->time == seconds) ||
                         (key + 1 < keys.size() && keys[key + 1].source->time == seconds);
      // A key at the end follows the length, or a loop would miss it.
      const bool snaps = jumps || snapped_ticks(seconds, options_) == clip_length;
      const std::int64_t time = to_fixed(ticks_of(seconds, snaps, options_)).raw();
      keys[key].time = key > 0 ? std::max(time, keys[key - 1].time) : time;
    }
    return keys;
  }

  /// Unrolls the keys around the seam: those whose segments change, and one more on each side.
  void bake_seam(TimedKeys keys, std::int64_t lap) {
    std::erase_if(keys, [&](const TimedKey& key) { return key.time < 0 || key.time > lap; });
    if (lap == 0 || keys.empty()) {
      return;
    }
    const std::int64_t count = std::ssize(keys);
    const std::int64_t reach = is_cubic_ && count > 1 ? 2 : 1;
    TimedKeys around;
    for (std::int64_t key = count - reach - 1; key <= count + reach; ++key) {
      TimedKey& unrolled =
          around.emplace_back(keys[static_cast<std::size_t>((key + count) % count)]);
      unrolled.time += ((key + count) / count - 1) * lap;
    }
    const std::size_t end = around.size() - 1;
    curve_.seam = bake_keys(std::move(around), 1, end);
  }

  /// Whether leaving a key out changes nothing. A host sets a discrete key even if it repeats.
  [[nodiscard]] bool is_repeat(const TimedKeys& keys, std::size_t key) const {
    const bool is_discrete = track_.update == source::PropertyTrack::Update::discrete;
    if (is_discrete || is_cubic_ || is_bezier_ || keys[key].numbers != keys[key - 1].numbers) {
      return false;
    }
    return curve_.steps || key + 1 == keys.size() || keys[key].numbers == keys[key + 1].numbers;
  }

  /// Bakes keys[first, end). The others only give slopes.
  [[nodiscard]] Keys bake_keys(TimedKeys keys, std::size_t first, std::size_t end) const {
    if (!curve_.steps) {
      take_shorter_ways(keys, curve_);
    }
    const bool is_seam = first != 0;
    std::vector<std::int64_t> times;
    std::vector<std::size_t> kept;
    for (std::size_t key = first; key < end; ++key) {
      times.push_back(keys[key].time);
      if (is_seam || key == 0 || !is_repeat(keys, key)) {
        kept.push_back(key - first);
      }
    }
    Keys baked{.times = is_seam ? KeyTimes(times) : fit_key_times(times, kept)};
    for (const std::size_t index : kept) {
      const Numbers& numbers = keys[first + index].numbers;
      std::copy_n(numbers.begin(), width_of(curve_.type), std::back_inserter(baked.values));
      if (index != kept.back() && !curve_.steps) {
        add_segment(keys, first + index, baked);
      }
    }
    if (std::ranges::count(baked.timings, Timing()) == std::ssize(baked.timings)) {
      baked.timings.clear();
    }
    return baked;
  }

  void add_segment(const TimedKeys& keys, std::size_t key, Keys& baked) const {
    const auto span = static_cast<double>(keys[key + 1].time - keys[key].time);
    if (is_bezier_) {
      add_bezier(keys[key].source->out_handle, keys[key + 1].source->in_handle, span, baked);
      return;
    }
    baked.timings.push_back(timing_of(keys[key].source->easing));
    const double unit = curve_.type == ValueType::integer ? 1 : Fixed::raw_one;
    for (std::size_t i = 0; is_cubic_ && i < width_of(curve_.type); ++i) {
      baked.handles.push_back(to_fixed(slope_at(keys, key, i) * span / 3 / unit).raw());
      baked.handles.push_back(to_fixed(-slope_at(keys, key + 1, i) * span / 3 / unit).raw());
    }
  }

  void add_bezier(const source::Handle& out, const source::Handle& in, double span,
                  Keys& baked) const {
    const double seconds = std::max(span, 1.0) / Fixed::raw_one / options_.tick_rate;
    const auto share = [](double fraction) {
      return static_cast<std::int32_t>(std::ldexp(std::clamp(fraction, 0.0, 1.0), fine_bits));
    };
    baked.timings.push_back(
        {.kind = Timing::Kind::bezier,
         .numbers = {share(out.seconds / seconds), share(1 + in.seconds / seconds)}});
    baked.handles.push_back(to_fixed(out.value).raw());
    baked.handles.push_back(to_fixed(in.value).raw());
  }

  const PropertyTrack& track_;
  const BakeOptions& options_;
  PropertyCurve curve_;
  bool is_cubic_ = false;
  bool is_bezier_ = false;
};

}  // namespace

PropertyCurve bake_property(const source::PropertyTrack& track, Fixed clip_length,
                            const BakeOptions& options, ValueBaker& values) {
  return PropertyBaker(track, options).run(clip_length, values);
}

}  // namespace tactus::detail
