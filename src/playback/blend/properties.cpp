// Blends property values: the RESET clips, then the held properties, then each controller.

#include "playback/sample/sample_data.hpp"
#include "tactus/math/trigonometry.hpp"

namespace tactus::detail {
namespace {

using Cells = std::vector<Cell>;
using Origin = PropertyValue::Origin;

Fixed shorter_turn(Fixed turn) {
  turn = turn % (2 * pi);
  if (abs(turn) <= pi) {
    return turn;
  }
  return turn > 0 ? turn - 2 * pi : turn + 2 * pi;
}

Numbers interpolate(const PropertyCurve& curve, const Numbers& from, const Numbers& to, Fixed t) {
  if (curve.type == ValueType::rotation) {
    return to_numbers(slerp(to_quat(from), to_quat(to), t));
  }
  Numbers numbers{};
  for (std::size_t i = 0; i < width_of(curve.type); ++i) {
    const Fixed start = Fixed::from_raw(from[i]);
    const Fixed end = Fixed::from_raw(to[i]);
    numbers[i] = lerp(start, curve.is_angle ? start + shorter_turn(end - start) : end, t).raw();
  }
  return numbers;
}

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

/// Adds a weighted difference to a value.
Numbers add_difference(const PropertyCurve& curve, Numbers value, const Numbers& reference,
                       const Numbers& added, Fixed weight) {
  if (curve.type == ValueType::rotation) {
    const Quat turn = conjugate(to_quat(reference)) * to_quat(added);
    const Quat part = slerp(Quat(), weight < 0 ? conjugate(turn) : turn, abs(weight));
    return to_numbers(normalize(to_quat(value) * part));
  }
  for (std::size_t i = 0; i < width_of(curve.type); ++i) {
    const Fixed difference = Fixed::from_raw(added[i]) - Fixed::from_raw(reference[i]);
    value[i] = (Fixed::from_raw(value[i]) + difference * weight).raw();
  }
  return value;
}

class PropertyBlender {
 public:
  explicit PropertyBlender(SampleData& sample)
      : sample_(sample),
        library_(sample.library->data()),
        cells_(sample.cells),
        beneath_(sample.spare_cells[0]),
        own_(sample.spare_cells[1]),
        given_(sample.spare_cells[2]) {}

  void run() {
    cells_.assign(library_.properties.size(), {});
    if (cells_.empty()) {
      return;
    }
    write_resets(cells_);
    for (const HeldProperties& held : sample_.state.held_properties) {
      write_held(held);
    }
    for (const EvaluatedLayer& stack : sample_.stacks) {
      const Settings& settings = stack.controller->settings;
      if (stack.count == 0 || settings.weight == 0) {
        continue;
      }
      if (settings.mixing == Mixing::replace) {
        replace(stack);
      } else {
        add(stack);
      }
    }
  }

 private:
  /// The entry that some parts belong to, if any.
  struct Giver {
    const Controller* controller = nullptr;
    std::size_t entry = 0;
    bool has_lapped = false;
    bool is_held = false;
    std::uint32_t lap_stamp = 0;

    [[nodiscard]] Origin origin_of(const PropertyCurve& curve) const {
      if (controller == nullptr) {
        return is_held ? Origin::held : Origin::reset_clip;
      }
      if (controller->paused || controller->play.finished) {
        return Origin::resting_clip;
      }
      return curve.update == Update::discrete ? Origin::discrete_track : Origin::continuous_track;
    }
  };

  static Giver giver_of(const EvaluatedLayer& stack, const EvaluatedEntry& showing) {
    return {stack.controller, showing.entry, showing.has_lapped, false, showing.lap_stamp};
  }

  void write_resets(Cells& out) { write(library_.reset_parts, {}, out, out); }

  void write_held(const HeldProperties& held) {
    Cells& out = held.weight == 1 ? cells_ : given_;
    if (held.weight != 1) {
      given_.assign(cells_.size(), {});
    }
    if (held.captured_property == none) {
      sample_.held_parts.clear();
      add_parts(library_, held.clip, held.position, held.loops, sample_.held_parts);
      write(sample_.held_parts, {.has_lapped = held.has_lapped, .is_held = true}, cells_, out);
    } else {
      write_captured(held, out);
    }
    if (held.weight != 1) {
      merge(given_, held.weight, true, cells_);
    }
  }

  void write_captured(const HeldProperties& held, Cells& out) const {
    const LibraryClip& clip = library_.clips[held.clip];
    for (std::size_t index = 0; index < clip.properties.size(); ++index) {
      const PropertyCurve& curve = clip.tracks->properties[index];
      if (clip.properties[index] == held.captured_property && curve.update == Update::capture) {
        out[held.captured_property] = {&curve, clip.tracks, held.captured, Origin::held};
      }
    }
  }

  [[nodiscard]] static const Numbers* captured(const Giver& giver, std::uint32_t property) {
    if (giver.controller != nullptr) {
      for (const CapturedValue& value : giver.controller->captures) {
        if (value.entry == giver.entry && value.property == property) {
          return &value.numbers;
        }
      }
    }
    return nullptr;
  }

  /// Writes the cells that the parts have a value for. A capture may start from `beneath`.
  void write(std::span<const Part> parts, const Giver& giver, const Cells& beneath, Cells& out) {
    const bool is_kept = giver.controller != nullptr && giver.controller->keeps_properties_of(
                                                            giver.controller->entries[giver.entry]);
    for (const Part& part : parts) {
      const LibraryClip& clip = library_.clips[part.clip];

      // A discrete key carries over the seam, but the first lap has no lap before it.
      const Fixed lap_before = !giver.has_lapped && &part == parts.data() ? 0 : part.lap;
      for (std::size_t index = 0; index < clip.properties.size(); ++index) {
        const PropertyCurve& curve = clip.tracks->properties[index];
        const std::uint32_t property = clip.properties[index];
        if (curve.update == Update::discrete && curve.is_waiting(part.position, lap_before)) {
          continue;
        }
        Cell& cell = out[property];
        if (curve.update == Update::capture && !giver.has_lapped &&
            curve.is_waiting(part.position, 0)) {
          cell.numbers =
              capture(curve, part.position, captured(giver, property), beneath[property]);
        } else {
          curve.read(part.position, part.lap, cell.numbers);
        }
        cell.curve = &curve;
        cell.tracks = clip.tracks;
        cell.origin = giver.origin_of(curve);
        cell.stamp = stamp_of(curve, part.position, giver.lap_stamp);
        cell.order = ++given_count_;
        cell.is_kept = is_kept;
      }
    }
  }

  static Numbers capture(const PropertyCurve& curve, Fixed position, const Numbers* from,
                         const Cell& beneath) {
    const Fixed first_time = curve.keys.times.front();
    const Numbers first = curve.at(first_time, 0);
    if ((from == nullptr && beneath.curve == nullptr) || first_time <= 0) {
      return first;
    }
    return interpolate(curve, from != nullptr ? *from : beneath.numbers, first,
                       std::max<Fixed>(position / first_time, 0));
  }

  /// Fills `given_` with one entry's values.
  void read_entry(const EvaluatedLayer& stack, std::size_t entry, const Cells& beneath) {
    const EvaluatedEntry& showing = sample_.showings_of(stack)[entry];
    given_.assign(cells_.size(), {});
    write(sample_.parts_of(showing), giver_of(stack, showing), beneath, given_);
  }

  void replace(const EvaluatedLayer& stack) {
    const std::span<const EvaluatedEntry> showings = sample_.showings_of(stack);
    const Fixed weight = stack.controller->settings.weight;
    if (const EvaluatedEntry& only = showings[0];
        stack.count == 1 && only.progress == 1 && weight == 1) {
      write(sample_.parts_of(only), giver_of(stack, only), cells_, cells_);
      return;
    }
    // A cell of `own_` has a value only while one of this controller's entries gives it.
    own_.assign(cells_.size(), {});
    for (std::size_t entry = 0; entry < showings.size(); ++entry) {
      beneath_ = cells_;
      merge(own_, 1, true, beneath_);
      read_entry(stack, entry, beneath_);
      for (std::size_t index = 0; index < own_.size(); ++index) {
        if (given_[index].curve != nullptr) {
          own_[index] = beneath_[index];
          blend_towards(own_[index], given_[index], showings[entry].progress, true);
        } else if (own_[index].curve != nullptr) {
          release(own_[index], cells_[index], showings[entry].release);
        }
      }
    }
    merge(own_, weight, 2 * weight >= 1, cells_);
  }

  static void release(Cell& cell, const Cell& below, Fixed progress) {
    if (cell.is_kept && !below.is_driven()) {
      return;
    }
    if (progress == 1) {
      cell = {};
    } else if (below.curve != nullptr && !is_discrete(cell)) {
      cell.numbers = interpolate(*cell.curve, cell.numbers, below.numbers, progress);
    }
  }

  static void merge(const Cells& above, Fixed weight, bool switches, Cells& below) {
    for (std::size_t index = 0; index < above.size(); ++index) {
      if (above[index].curve != nullptr) {
        blend_towards(below[index], above[index], weight, switches);
      }
    }
  }

  void add(const EvaluatedLayer& stack) {
    const Settings& settings = stack.controller->settings;
    beneath_.assign(cells_.size(), {});
    write_resets(beneath_);
    for (std::size_t entry = 0; entry < stack.count; ++entry) {
      const Fixed weight = settings.weight * sample_.showings_of(stack)[entry].share;
      read_entry(stack, entry, beneath_);
      for (std::size_t index = 0; index < cells_.size(); ++index) {
        if (given_[index].curve != nullptr) {
          add_cell(given_[index], reference_of(index, settings.mixing), weight, cells_[index]);
        }
      }
    }
  }

  [[nodiscard]] Numbers reference_of(std::size_t index, Mixing mixing) const {
    const PropertyCurve& curve = *given_[index].curve;
    if (mixing == Mixing::add_motion) {
      return curve.at(0, 0);
    }
    if (beneath_[index].curve != nullptr) {
      return beneath_[index].numbers;
    }
    return curve.type == ValueType::rotation ? to_numbers(Quat()) : Numbers();
  }

  static void add_cell(const Cell& given, const Numbers& reference, Fixed weight, Cell& cell) {
    if (is_discrete(given)) {
      cell = 2 * weight >= 1 ? given : cell;
      return;
    }
    const Numbers& value = cell.curve != nullptr ? cell.numbers : reference;
    const Numbers sum = add_difference(*given.curve, value, reference, given.numbers, weight);
    cell = given;
    cell.numbers = sum;
  }

  SampleData& sample_;
  const LibraryData& library_;

  /// The result so far.
  Cells& cells_;

  /// What lies beneath the entry in hand.
  Cells& beneath_;
  Cells& own_;
  Cells& given_;
  std::uint32_t given_count_ = 0;
};

}  // namespace

void blend_properties(SampleData& sample) {
  if (sample.library && !std::exchange(sample.has_cells, true)) {
    PropertyBlender(sample).run();
  }
}

std::uint32_t stamp_of(const PropertyCurve& curve, Fixed position, std::uint32_t lap_stamp) {
  if (curve.update != Update::discrete || lap_stamp == 0) {
    return 0;
  }
  // Before its first key, it still has the last one of the lap before.
  const KeyTimes& times = curve.keys.times;
  const bool is_carried = position < times.front();
  const auto key = static_cast<std::uint32_t>(is_carried ? times.size() - 1 : times.find(position));
  return lap_stamp + 2 * key - (is_carried ? stamp_of_a_lap : 0);
}

void add_property_value(std::size_t index, const Cell& cell, std::vector<PropertyValue>& values) {
  PropertyValue& added = values.emplace_back();
  added.index = index;
  added.name = cell.curve->name;
  added.origin = cell.origin;
  added.stamp = cell.stamp;
  assign_value(cell.curve->type, cell.numbers, cell.tracks->texts, added.value);
}

}  // namespace tactus::detail
