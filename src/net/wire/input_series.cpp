#include "net/wire/input_series.hpp"

#include "net/wire/finer_bits.hpp"
#include "pack/bytes.hpp"
#include "playback/saving/state_schema.hpp"

namespace tactus::detail {

std::optional<InputSample> InputSample::of(const ResolvedCommand& command, std::uint32_t controller,
                                           const LibraryData& library) {
  if (const auto* weight = std::get_if<SetWeight>(&command)) {
    return InputSample{Kind::weight, controller, weight->weight.raw()};
  }
  if (const auto* rate = std::get_if<SetRate>(&command)) {
    return InputSample{Kind::rate, controller, rate->rate.raw()};
  }
  if (const auto* speed = std::get_if<SetSpeed>(&command)) {
    return InputSample{Kind::speed, controller, speed->speed.raw()};
  }
  if (const auto* set = std::get_if<ParameterValue>(&command)) {
    const ParameterGrid& grid = library.parameters[set->parameter].grid;
    return InputSample{Kind::parameter, set->parameter, grid.index_of(set->value)};
  }
  if (const auto* set = std::get_if<VariableValue>(&command)) {
    const auto [coarse, finer] = VariableBits::of(set->value);
    return InputSample{Kind::variable, set->slot, coarse.raw(), finer};
  }
  return std::nullopt;
}

std::optional<ResolvedCommand> InputSample::command(const LibraryData& library) const {
  const Fixed value = Fixed::from_raw(number);
  if (has_controller() && abs(value) > (kind == Kind::weight ? 1 : limits::rate)) {
    return std::nullopt;
  }
  switch (kind) {
    case Kind::weight:
      return SetWeight{value};
    case Kind::rate:
      return SetRate{value};
    case Kind::speed:
      return SetSpeed{value};
    case Kind::parameter:
      return ParameterValue{subject, library.parameters[subject].grid.value_at(number)};
    case Kind::variable:
      break;
  }
  return VariableValue{subject, VariableBits{value, finer_bits}.value()};
}

void InputSeries::write_next(BitWriter& out, const InputSample& next, const LibraryData& library) {
  const std::int64_t step =
      last.kind == InputSample::Kind::parameter
          ? library.parameters[last.subject].grid.distance(last.number, next.number)
          : wrapping_subtract(next.number, last.number);
  const std::uint64_t folded = fold_sign(wrapping_subtract(step, slope));
  out.number(folded >> low_bit_count());
  out.put(folded, low_bit_count());
  last.finer_bits = next.finer_bits;
  if (last.kind == InputSample::Kind::variable) {
    transfer_finer_bits(out, last.finer_bits);
  }
  note_error(folded);
}

void InputSeries::read_next(BitReader& in) {
  const std::uint64_t high = in.take_number() << low_bit_count();
  const std::uint64_t folded = high | in.take(low_bit_count());
  if (last.kind == InputSample::Kind::variable) {
    transfer_finer_bits(in, last.finer_bits);
  }
  note_error(folded);
}

void InputSeries::note_error(std::uint64_t folded) {
  slope = wrapping_add(slope, unfold_sign(folded));
  last.number = wrapping_add(last.number, slope);

  // One jump must not spoil the code for long.
  error_sum += std::min({folded, 4 * error_sum + 16, max_error_sum / 4}) - (error_sum + 3) / 4;
  idle_updates = 0;
}

}  // namespace tactus::detail
