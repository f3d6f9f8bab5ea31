#include "playback/modifiers/pose_inputs.hpp"

#include <algorithm>

#include "playback/library/parameters.hpp"

namespace tactus::detail {

bool has_pose_inputs(const LibraryData& library, const EntityState& state) {
  const auto is_placement = [&](const ParameterValue& set) {
    return set.parameter >= library.first_placement_input;
  };
  return library.modifiers.size() != 0 || std::ranges::any_of(state.parameters, is_placement);
}

const WeightFade* find_fade(const EntityState& state, std::uint32_t parameter) {
  const auto found = std::ranges::find(state.fades, parameter, &WeightFade::parameter);
  return found != state.fades.end() ? &*found : nullptr;
}

void write_fade(const LibraryData& library, const WeightFade& fade, EntityState& state) {
  const auto id_of = [&](const WeightFade& one) { return library.parameters[one.parameter].id; };
  std::erase_if(state.fades,
                [&](const WeightFade& old) { return old.parameter == fade.parameter; });
  state.fades.insert(std::ranges::lower_bound(state.fades, id_of(fade), {}, id_of), fade);
}

Fixed faded_weight(const LibraryData& library, const WeightFade& fade, Fixed to, Fixed time) {
  const Fixed length = library.parameters[fade.parameter].fade;
  const Fixed most = length != 0 ? std::max<Fixed>(time - fade.since, 0) / length : 1;
  return fade.from + std::clamp(to - fade.from, -most, most);
}

void PoseInputs::read(const LibraryData& library, const EntityState& state, Fixed time,
                      const NextInputs& next) {
  first_ = library.first_modifier_input;
  fill(library, state.parameters, values_);
  if (const Fixed share = time - floor(time); share != 0 && next.is_known) {
    fill(library, next.parameters, next_);
    move_towards_next(library, share);
  }
  for (const WeightFade& fade : state.fades) {
    if (fade.parameter - first_ < values_.size()) {
      values_[fade.parameter - first_] = faded_weight(library, fade, number(fade.parameter), time);
    }
  }
}

void PoseInputs::fill(const LibraryData& library, std::span<const ParameterValue> given,
                      std::vector<Fixed>& values) const {
  values = library.initial_modifier_values;
  for (const auto& [parameter, value] : given) {
    if (parameter - first_ < values.size()) {
      values[parameter - first_] = value;
    }
  }
}

void PoseInputs::move_towards_next(const LibraryData& library, Fixed share) {
  for (std::uint32_t input = first_; input - first_ < values_.size();) {
    const ParameterSpan span = declared_span_of(library, input);
    const std::span now = std::span(values_).subspan(input - first_, span.size);
    const std::span next = std::span(next_).subspan(input - first_, span.size);
    // A rotation and its negative are the same, and the nearer of them is the shorter way.
    const bool is_opposed =
        span.size == 4 && dot(rotation(input), {next[0], next[1], next[2], next[3]}) < 0;
    for (std::size_t axis = 0; axis < span.size && library.parameters[input].fade == 0; ++axis) {
      now[axis] = lerp(now[axis], is_opposed ? -next[axis] : next[axis], share);
    }
    input += span.size;
  }
}

}  // namespace tactus::detail
