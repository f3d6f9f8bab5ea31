#include "playback/blend/properties.hpp"

#include "playback/blend/property_math.hpp"
#include "playback/graph/graph_data.hpp"

namespace tactus::detail {
namespace {

using Cell = PropertyBlender::Cell;
using Origin = PropertyValue::Origin;

constexpr Cell no_value;

bool is_discrete(const Cell& cell) {
  return cell.curve->update == Update::discrete;
}

/// Moves a cell towards one that has a value. What cannot be blended changes if `switches`.
void blend_towards(Cell& cell, const Cell& target, Fixed t, bool switches) {
  if (cell.curve == nullptr || t == 1) {
    cell = target;
  } else if (is_discrete(target)) {
    cell = switches ? target : cell;
  } else {
    const Numbers numbers = interpolate(*target.curve, cell.numbers, target.numbers, t);
    cell = target;
    cell.numbers = numbers;
  }
}

void add_to_cell(const Cell& given, const Numbers& reference, Fixed weight, Cell& cell) {
  if (is_discrete(given)) {
    cell = 2 * weight >= 1 ? given : cell;
    return;
  }
  const Numbers& value = cell.curve != nullptr ? cell.numbers : reference;
  const Numbers sum = with_difference(*given.curve, value, reference, given.numbers, weight);
  cell = given;
  cell.numbers = sum;
}

/// Moves a cell that the next clip leaves alone back to the one below it.
void release(Cell& cell, const Cell& below, Fixed progress) {
  const bool is_driven_below = below.origin > Origin::held;
  if (cell.is_kept && !is_driven_below) {
    return;
  }
  if (progress == 1) {
    cell = {};
  } else if (below.curve != nullptr && !is_discrete(cell)) {
    cell.numbers = interpolate(*cell.curve, cell.numbers, below.numbers, progress);
  }
}

/// A capture track before its first key.
Numbers capture(const PropertyCurve& curve, Fixed position, const Numbers* from,
                const Cell& beneath) {
  const Fixed first_time = curve.keys.times.front();
  const Numbers first = curve.at(first_time, 0);
  if ((from == nullptr && beneath.curve == nullptr) || first_time <= 0) {
    return first;
  }
  return interpolate(curve, from != nullptr ? *from : beneath.numbers, first,
                     std::max<Fixed>(position / first_time, 0));
}

/// For PropertyValue::stamp, of a discrete curve.
std::uint32_t stamp_of(const PropertyCurve& curve, Fixed position, std::uint32_t lap_stamp) {
  if (lap_stamp == 0) {
    return 0;
  }
  // Before its first key, it still has the last one of the lap before.
  const KeyTimes& times = curve.keys.times;
  const bool is_carried = position < times.front();
  const auto key = static_cast<std::uint32_t>(is_carried ? times.size() - 1 : times.find(position));
  return lap_stamp + 2 * key - (is_carried ? stamp_of_a_lap : 0);
}

}  // namespace

void PropertyBlender::run(const LibraryData& library, const BlendPlan& plan) {
  library_ = &library;
  plan_ = &plan;
  given_count_ = 0;
  top_ = 0;
  levels_.resize(std::max<std::size_t>(levels_.size(), 1));
  levels_[0].cells.assign(library.properties.size(), no_value);
  interpret(plan, *this);
}

void PropertyBlender::operator()(const Push& push) {
  const std::size_t start = push.start == Push::Start::sibling ? levels_[top_].start : top_;
  if (++top_ == levels_.size()) {
    levels_.emplace_back();
  }
  levels_[top_].cells.assign(library_->properties.size(), no_value);
  levels_[top_].start = push.start == Push::Start::reference ? top_ : start;
}

void PropertyBlender::operator()(const SampleClip& sample) {
  if (sample.mixing != Mixing::replace) {
    add_difference(sample);
    return;
  }
  write(plan_->parts_of(sample), sample.source, top_ == 0 ? 0 : top_ - 1, levels_[top_].cells);
}

void PropertyBlender::operator()(const BlendClips& blend) {
  const std::size_t own = top_;
  (*this)(Push());
  Cells& given = levels_[top_].cells;
  blend.graph->follows_godot() ? fold_clips(blend, given) : average_clips(blend, given);
  const Fixed weight = blend.layer.amount * blend.source.share_at(plan_->time);
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (given[index].curve == nullptr) {
      continue;
    }
    if (blend.mixing == Mixing::replace) {
      levels_[own].cells[index] = given[index];
    } else {
      add_to_cell(given[index], reset_value(index, *given[index].curve), weight,
                  levels_[0].cells[index]);
    }
  }
  --top_;
}

void PropertyBlender::operator()(const SetCaptured& set) {
  const HeldProperties& held = *set.held;
  const LibraryClip& clip = library_->clips[held.clip];
  for (std::size_t index = 0; index < clip.properties.size(); ++index) {
    const PropertyCurve& curve = clip.tracks->properties[index];
    if (clip.properties[index] == held.captured_property && curve.update == Update::capture) {
      levels_[top_].cells[held.captured_property] = {
          .curve = &curve, .tracks = clip.tracks, .numbers = held.captured, .origin = Origin::held};
    }
  }
}

void PropertyBlender::operator()(const CrossFade& fade) {
  const Cells& given = levels_[top_--].cells;
  StackLevel& level = levels_[top_];
  for (std::size_t index = 0; index < given.size(); ++index) {
    Cell& cell = level.cells[index];
    if (given[index].curve != nullptr) {
      cell = visible(top_, index);
      blend_towards(cell, given[index], fade.progress, true);
    } else if (cell.curve != nullptr && level.start != top_) {
      release(cell, visible(level.start, index), fade.release);
    }
  }
}

void PropertyBlender::operator()(const Replace& /*replace*/) {
  merge(1);
}

// Masks are of joints, and mean nothing to a property.
void PropertyBlender::operator()(const Mix& mix) {
  merge(mix.weight.amount);
}

// Its clips have each been added already, since they need not have the same properties.
void PropertyBlender::operator()(const Add& /*add*/) {
  --top_;
}

const Cell& PropertyBlender::visible(std::size_t level, std::size_t property) const {
  const auto& [cells, start] = levels_[level];
  return cells[property].curve != nullptr || start == level ? cells[property]
                                                            : visible(start, property);
}

void PropertyBlender::write(std::span<const ClipPart> parts, const ClipSource& source,
                            std::size_t beneath, Cells& out) {
  const bool is_kept = source.keeps_properties();
  const Origin origin = source.origin();
  const Origin discrete_origin =
      origin == Origin::continuous_track ? Origin::discrete_track : origin;
  const std::uint32_t lap_stamp = source.lap_stamp();
  for (const ClipPart& part : parts) {
    const LibraryClip& clip = library_->clips[part.clip];

    // A discrete key carries over the seam, but the first lap has no lap before it.
    const Fixed lap_before = !source.has_lapped() && &part == parts.data() ? 0 : part.lap;
    for (std::size_t index = 0; index < clip.properties.size(); ++index) {
      const PropertyCurve& curve = clip.tracks->properties[index];
      const std::uint32_t property = clip.properties[index];
      const bool is_discrete = curve.update == Update::discrete;
      if (is_discrete && curve.is_waiting(part.position, lap_before)) {
        continue;
      }
      Cell& cell = out[property];
      if (curve.update == Update::capture && !source.has_lapped() &&
          curve.is_waiting(part.position, 0)) {
        cell.numbers =
            capture(curve, part.position, source.captured(property), visible(beneath, property));
      } else {
        curve.read(part.position, part.lap, cell.numbers);
      }
      cell.curve = &curve;
      cell.tracks = clip.tracks;
      cell.stamp = is_discrete ? stamp_of(curve, part.position, lap_stamp) : 0;
      cell.order = ++given_count_;
      cell.origin = is_discrete ? discrete_origin : origin;
      cell.is_kept = is_kept;
    }
  }
}

void PropertyBlender::add_difference(const SampleClip& sample) {
  // Two spare levels: the RESET clips, which are the reference, and then the clip.
  (*this)(Push{Push::Start::reference});
  for (const std::uint32_t clip : library_->reset_clips) {
    write(std::array{ClipPart{clip}}, {}, top_, levels_[top_].cells);
  }
  (*this)(Push());
  write(plan_->parts_of(sample), sample.source, top_ - 1, levels_[top_].cells);
  const Cells& given = levels_[top_--].cells;
  const Cells& resets = levels_[top_--].cells;

  const Fixed weight = sample.layer.amount * sample.source.share_at(plan_->time);
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (const PropertyCurve* curve = given[index].curve) {
      Numbers reference = curve->type == ValueType::rotation ? to_numbers(Quat()) : Numbers();
      if (sample.mixing == Mixing::add_motion) {
        reference = curve->at(0, 0);
      } else if (resets[index].curve != nullptr) {
        reference = resets[index].numbers;
      }
      add_to_cell(given[index], reference, weight, levels_[0].cells[index]);
    }
  }
}

void PropertyBlender::merge(Fixed weight) {
  const Cells& above = levels_[top_--].cells;
  for (std::size_t index = 0; index < above.size(); ++index) {
    if (above[index].curve != nullptr) {
      Cell& cell = levels_[top_].cells[index];
      cell = visible(top_, index);
      blend_towards(cell, above[index], weight, 2 * weight >= 1);
    }
  }
}

std::optional<Value> PropertyBlender::value(std::size_t property) const {
  const Cell& cell = levels_[0].cells[property];
  if (cell.curve == nullptr) {
    return std::nullopt;
  }
  return to_value(cell.curve->type, cell.numbers, cell.tracks->texts);
}

std::span<const PropertyValue> PropertyBlender::values() {
  const Cells& cells = levels_[0].cells;
  values_.resize(cells.size());
  std::size_t count = 0;
  std::uint32_t last_order = 0;
  bool is_sorted = true;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    if (const Cell& cell = cells[index]; cell.curve != nullptr) {
      is_sorted &= std::exchange(last_order, cell.order) <= cell.order;
      PropertyValue& value = values_[count++];
      value.index = index;
      value.name = cell.curve->name;
      value.origin = cell.origin;
      value.stamp = cell.stamp;
      assign_value(cell.curve->type, cell.numbers, cell.tracks->texts, value.value);
    }
  }
  const std::span given = std::span(values_).first(count);
  if (!is_sorted) {
    std::ranges::sort(given, {}, [&](const PropertyValue& value) {
      return std::pair(cells[value.index].order, value.index);
    });
  }
  return given;
}

}  // namespace tactus::detail
