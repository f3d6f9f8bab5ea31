#pragma once

#include "playback/blend/small_vector.hpp"
#include "playback/step/machine.hpp"

namespace tactus::detail {

/// An entity's parameters as one step of a graph sees them. What it writes is kept apart, so that
/// a step can be tried on a state that must not change.
class GraphInputs {
 public:
  GraphInputs(const LibraryData& library, const EntityState& state)
      : library_(library), state_(state) {
    for (const ParameterValue& set : state.parameters) {
      maybe_set_ |= bit_of(set.parameter);
    }
  }

  [[nodiscard]] Fixed read(std::uint32_t parameter) const {
    if ((maybe_set_ & bit_of(parameter)) == 0) {
      return library_.parameters[parameter].initial;
    }
    const ParameterValue* own = std::ranges::find(written_, parameter, &ParameterValue::parameter);
    return own != written_.end() ? own->value : read_parameter(library_, state_, parameter);
  }

  /// For a transition's condition.
  [[nodiscard]] Fixed test(std::uint32_t parameter) const {
    if (tested != nullptr && std::ranges::count(*tested, parameter) == 0) {
      tested->push_back(parameter);
    }
    return read(parameter);
  }

  void write(std::uint32_t parameter, Fixed value) {
    if (read(parameter) != value) {
      ParameterValue* own = std::ranges::find(written_, parameter, &ParameterValue::parameter);
      (own != written_.end() ? *own : written_.add(ParameterValue{parameter})).value = value;
      maybe_set_ |= bit_of(parameter);
    }
  }

  /// Sets a request or a trigger back, and returns what it was.
  Fixed take(std::uint32_t parameter) {
    const Fixed value = read(parameter);
    if (const Fixed initial = library_.parameters[parameter].initial; value != initial) {
      write(parameter, initial);
    }
    return value;
  }

  [[nodiscard]] std::span<const ParameterValue> written() const {
    return {written_.begin(), written_.end()};
  }

  /// If it is set, it gets each parameter that a condition tests.
  std::vector<std::uint32_t>* tested = nullptr;

 private:
  static std::uint64_t bit_of(std::uint32_t parameter) {
    return std::uint64_t{1} << parameter % 64;
  }

  const LibraryData& library_;
  const EntityState& state_;
  SmallVector<ParameterValue, 32> written_;

  /// Most reads are of requests that nobody has made, and this spares them a search.
  std::uint64_t maybe_set_ = 0;
};

/// The index that a request stands for, whatever its sign, or `none`.
inline std::uint32_t choice_in(Fixed request, std::size_t count) {
  const std::int64_t number = round(abs(request));
  return number != 0 && std::cmp_less_equal(number, count) ? static_cast<std::uint32_t>(number - 1)
                                                           : none;
}

}  // namespace tactus::detail
