// The properties of a graph's clips: averaged by our rules, or folded by Godot's.

#include "playback/blend/properties.hpp"
#include "playback/blend/property_math.hpp"
#include "playback/blend/travel.hpp"
#include "playback/graph/graph_data.hpp"

namespace tactus::detail {
namespace {

bool is_whole_number(ValueType type) {
  return type == ValueType::boolean || type == ValueType::integer;
}

/// While they are folded, whole numbers are kept as Fixed, so that they are rounded only once.
Numbers for_folding(const PropertyCurve& curve, Numbers numbers) {
  numbers[0] = is_whole_number(curve.type) ? Fixed(numbers[0]).raw() : numbers[0];
  return numbers;
}

Numbers after_folding(const PropertyCurve& curve, Numbers numbers) {
  if (is_whole_number(curve.type)) {
    const std::int64_t whole = round(Fixed::from_raw(numbers[0]));
    numbers[0] = curve.type == ValueType::boolean ? std::int64_t{whole > 0} : whole;
  }
  return numbers;
}

Numbers folded(const PropertyCurve& curve, const Numbers& sum, const Numbers& base, Numbers value,
               Fixed weight) {
  if (curve.type == ValueType::rotation) {
    const UnitQuat turn = power(unit_rotation(conjugate(to_quat(base)) * to_quat(value)), weight);
    return to_numbers(normalize(to_quat(sum) * rounded(turn)));
  }
  if (curve.is_angle) {
    const Fixed rest = Fixed::from_raw(base[0]);
    value[0] = (rest + shorter_turn(Fixed::from_raw(value[0]) - rest)).raw();
  }
  return with_difference(curve, sum, for_folding(curve, base), for_folding(curve, value), weight);
}

}  // namespace

template <typename Visit>
void PropertyBlender::for_each_value(const BlendClips& blend, Visit visit) {
  const bool is_moving = blend.source.origin() == PropertyValue::Origin::continuous_track;
  const bool steps_discrete = !blend.graph->follows_godot() || !blend.graph->blends_discrete_tracks;
  for (const GraphClip& shown : plan_->clips_of(blend)) {
    for (const ClipPart& part : plan_->parts_of(shown)) {
      const LibraryClip& clip = library_->clips[part.clip];
      for (std::size_t track = 0; track < clip.properties.size(); ++track) {
        const PropertyCurve& curve = clip.tracks->properties[track];
        const std::uint32_t property = clip.properties[track];
        const Fixed weight = plan_->weight_at_track(shown, library_->properties[property].id);
        const bool steps = steps_discrete && curve.update == Update::discrete;
        if (weight == 0 ||
            (steps && curve.is_waiting(part.position, shown.has_lapped ? part.lap : 0))) {
          continue;
        }
        Cell cell{&curve, clip.tracks, curve.at(part.position, part.lap), 0, ++given_count_};
        cell.origin =
            steps && is_moving ? PropertyValue::Origin::discrete_track : blend.source.origin();
        visit(shown, property, cell, weight);
      }
    }
  }
}

Numbers PropertyBlender::reset_value(std::size_t property, const PropertyCurve& curve) const {
  Numbers value = curve.type == ValueType::rotation ? to_numbers(Quat()) : Numbers();
  for (const std::uint32_t index : library_->reset_clips) {
    const LibraryClip& clip = library_->clips[index];
    const auto found = std::ranges::find(clip.properties, property);
    if (found != clip.properties.end()) {
      value = clip.tracks->properties[static_cast<std::size_t>(found - clip.properties.begin())].at(
          0, 0);
    }
  }
  return value;
}

void PropertyBlender::average_clips(const BlendClips& blend, Cells& out) {
  weights_.assign(out.size(), {});
  const auto blends = [](const Cell& cell) {
    return cell.curve->update != Update::discrete && interpolates(cell.curve->type);
  };
  for_each_value(blend, [&](const GraphClip& clip, std::uint32_t property, Cell cell,
                            Fixed weight) {
    if (clip.is_added || weight < 0) {
      return;
    }
    auto& [total, heaviest] = weights_[property];
    total += weight;
    if (blends(cell) && out[property].curve != nullptr) {
      cell.numbers = interpolate(*cell.curve, out[property].numbers, cell.numbers, weight / total);
    }
    out[property] = blends(cell) || weight >= heaviest ? cell : out[property];
    heaviest = std::max(heaviest, weight);
  });
  for (std::size_t property = 0; property < out.size(); ++property) {
    Cell& cell = out[property];
    const Cell& below = visible(top_ - 1, property);
    if (cell.curve != nullptr && below.curve != nullptr && blends(cell) &&
        weights_[property].total < whole_graph_weight) {
      cell.numbers =
          interpolate(*cell.curve, below.numbers, cell.numbers, weights_[property].total);
    }
  }
  for_each_value(
      blend, [&](const GraphClip& clip, std::uint32_t property, Cell cell, Fixed weight) {
        if (!clip.is_added || (!blends(cell) && 2 * weight < 1)) {
          return;
        }
        if (blends(cell)) {
          const Numbers reference = reset_value(property, *cell.curve);
          const Cell& below = visible(top_, property);
          cell.numbers =
              with_difference(*cell.curve, below.curve != nullptr ? below.numbers : reference,
                              reference, cell.numbers, weight);
        }
        out[property] = cell;
      });
}

void PropertyBlender::fold_clips(const BlendClips& blend, Cells& out) {
  const GraphData& graph = *blend.graph;
  const bool normalizes = graph.rules == Graph::Rules::godot_normalized;
  const auto blends = [&](const PropertyCurve& curve) {
    return !is_text(curve.type) &&
           (graph.blends_discrete_tracks || curve.update != Update::discrete);
  };
  weights_.assign(out.size(), {normalizes ? 0 : 1});
  if (normalizes) {
    for_each_value(blend,
                   [&](const GraphClip& /*clip*/, std::uint32_t property, const Cell& /*cell*/,
                       Fixed weight) { weights_[property].total += weight; });
  }
  for (const PropertyBase& base : graph.bases) {
    if (weights_[base.property].total != 0 &&
        (blends(*base.curve) || graph.blends_discrete_tracks)) {
      out[base.property] = {base.curve, base.tracks,    for_folding(*base.curve, base.numbers),
                            0,          ++given_count_, blend.source.origin()};
    }
  }
  for_each_value(blend, [&](const GraphClip& /*clip*/, std::uint32_t property, Cell cell,
                            Fixed weight) {
    const Fixed total = weights_[property].total;
    const auto base = std::ranges::lower_bound(graph.bases, property, {}, &PropertyBase::property);
    if (total == 0) {
      return;
    }
    cell.numbers = blends(*cell.curve) && out[property].curve != nullptr
                       ? folded(*cell.curve, out[property].numbers, base->numbers, cell.numbers,
                                weight / total)
                       : for_folding(*cell.curve, cell.numbers);
    out[property] = cell;
  });
  for (Cell& cell : out) {
    cell.numbers = cell.curve != nullptr ? after_folding(*cell.curve, cell.numbers) : cell.numbers;
  }
}

}  // namespace tactus::detail
