#include "bake/joints/quantize.hpp"

#include <iterator>
#include <limits>
#include <numeric>

#include "bake/joints/rig_fit.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/source/geometry.hpp"

namespace tactus::detail {
namespace {

using source::Channel;

constexpr std::int64_t largest_key = std::numeric_limits<std::int16_t>::max();

double leverage_of(const source::Track& track, const RigData& rig, const Proportions& proportions) {
  switch (track.channel) {
    case Channel::rotation:
      // A quaternion holds half the angle.
      return 2 * proportions.joints[track.target].lever / rotation_one;
    case Channel::translation:
      return std::ldexp(1, -rig.position_bits);
    case Channel::scale:
      return proportions.joints[track.target].lever / scale_one;
    case Channel::morph_weight:
      break;
  }
  return std::ldexp(proportions.rig_size, -morph_bits);
}

std::vector<Column> tabulate_curve(const Curve& curve, std::span<const Instant> times,
                                   const RigData& rig, const Proportions& proportions) {
  const source::Track& track = curve.track();
  const StoredChannel stored = stored_channel(rig, track.channel, track.target);
  std::vector<Column> columns(source::width_of(track.channel));
  Curve::Value previous{};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i].slot = static_cast<std::uint32_t>(stored.first_slot + i * row_width);
    columns[i].leverage = leverage_of(track, rig, proportions);
    columns[i].values.reserve(times.size());
    previous[i] = rig.rest_pose[columns[i].slot];
  }
  for (const Instant time : times) {
    Curve::Value value = curve.at(time);
    // The runtime interpolates without looking, so neighbours must lie on the same side.
    if (track.channel == Channel::rotation && source::dot(previous, value) < 0) {
      value = source::scaled(value, -1);
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
      columns[i].values.push_back(to_stored(value[i], stored.fraction_bits));
    }
    previous = value;
  }
  return columns;
}

/// How many low bits 16-bit keys must drop to reach this far from their base.
int dropped_bits_for(std::int64_t half_range) {
  int bits = 0;
  while (half_range > largest_key << bits) {
    ++bits;
  }
  return bits;
}

/// The most that rounding the fraction between two frames can add.
std::int64_t stutter_of(const Column& column) {
  std::int64_t longest = 0;
  for (std::size_t frame = 1; frame < column.values.size(); ++frame) {
    longest =
        std::max(longest, std::abs(std::int64_t{column.values[frame]} - column.values[frame - 1]));
  }
  return longest >> (share_bits + 1);
}

/// Lays out columns frame after frame, with encode(track, value) for each key.
template <typename Key, typename Encode>
std::vector<Key> interleave(const std::vector<const Column*>& columns, std::size_t frame_count,
                            Encode encode) {
  std::vector<Key> keys;
  keys.reserve(frame_count * columns.size());
  for (std::size_t frame = 0; frame < frame_count; ++frame) {
    for (std::size_t track = 0; track < columns.size(); ++track) {
      keys.push_back(static_cast<Key>(encode(track, columns[track]->values[frame])));
    }
  }
  return keys;
}

}  // namespace

std::vector<Column> tabulate(const ClipCurves& clip, std::span<const Instant> times,
                             const RigData& rig, const Proportions& proportions) {
  std::vector<Column> columns;
  for (const Curve& curve : clip.curves()) {
    const std::size_t target = curve.track().target;
    const std::string label = curve.track().channel == Channel::morph_weight
                                  ? "morph " + quote(rig.morphs[target].name)
                                  : "joint " + quote(rig.joints[target].name);
    std::ranges::move(within(label, [&] { return tabulate_curve(curve, times, rig, proportions); }),
                      std::back_inserter(columns));
  }
  std::ranges::sort(columns, {}, &Column::slot);
  return columns;
}

ClipData quantize(std::span<const Column> columns, std::span<const Instant> times,
                  const RigData& rig, double allowance) {
  // Holding a value still saves little and errs the same way on every frame, so it gets less.
  const double holding_allowance = allowance / 16;

  ClipData clip{.rig_signature = rig.signature};
  clip.animated.resize(rig.layout.rows());
  std::vector<const Column*> narrow;
  std::vector<const Column*> wide;
  for (const Column& column : columns) {
    clip.animated[column.slot / row_width] |=
        static_cast<std::uint8_t>(1 << column.slot % row_width);

    const auto range = std::ranges::minmax(column.values);
    const auto error_from = [&](std::int64_t value) {
      return std::max(std::abs(range.max - value), std::abs(range.min - value));
    };
    const auto weighed = [&](std::int64_t error) {
      return static_cast<double>(error) * column.leverage;
    };
    const std::int32_t middle = std::midpoint(range.min, range.max);
    const int dropped_bits = dropped_bits_for(error_from(middle));
    if (weighed(error_from(rig.rest_pose[column.slot])) <= holding_allowance) {
      continue;
    }
    if (weighed(error_from(middle)) <= holding_allowance) {
      clip.constants.push_back({column.slot, middle});
    } else if (dropped_bits <= share_bits && weighed((1 << dropped_bits) / 2) <= allowance &&
               weighed(stutter_of(column)) <= allowance / 8) {
      clip.narrow.slots.push_back(column.slot);
      clip.narrow.bases.push_back(middle);
      clip.narrow.shifts.push_back(static_cast<std::uint8_t>(share_bits - dropped_bits));
      narrow.push_back(&column);
    } else {
      clip.wide.slots.push_back(column.slot);
      wide.push_back(&column);
    }
  }

  if (narrow.empty() && wide.empty()) {
    times = times.first(1);
  }
  clip.frames = FrameTable({times.begin(), times.end()});
  clip.narrow.keys =
      interleave<std::int16_t>(narrow, times.size(), [&](std::size_t track, int value) {
        const int offset = value - clip.narrow.bases[track];
        return std::lround(std::ldexp(offset, clip.narrow.shifts[track] - share_bits));
      });
  clip.wide.keys =
      interleave<std::int32_t>(wide, times.size(), [](std::size_t, int value) { return value; });
  return clip;
}

}  // namespace tactus::detail
