#pragma once

#include <optional>

#include "pack/bits.hpp"
#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// One value of one input, as the wire has it.
struct InputSample {
  enum class Kind : std::uint8_t { weight, rate, speed, parameter, variable };

  Kind kind = Kind::weight;

  /// A controller's name, a parameter or a variable's slot.
  std::uint32_t subject = 0;

  /// A raw Fixed, or an index in a parameter's grid.
  std::int64_t number = 0;

  /// A variable's bits below those of a Fixed.
  std::uint64_t finer_bits = 0;

  /// Nothing unless the command sets an input.
  static std::optional<InputSample> of(const ResolvedCommand& command, std::uint32_t controller,
                                       const LibraryData& library);

  [[nodiscard]] bool has_controller() const { return kind < Kind::parameter; }
  [[nodiscard]] bool is_same_input(const InputSample& other) const {
    return kind == other.kind && subject == other.subject;
  }

  /// Nothing if the number is out of range for its kind.
  [[nodiscard]] std::optional<ResolvedCommand> command(const LibraryData& library) const;
};

/// The values that one input takes, tick after tick. A stick moves smoothly, so each is coded by
/// how far it is from a straight line through the two before.
struct InputSeries {
  static constexpr std::uint64_t max_error_sum = std::uint64_t{1} << 56;

  InputSample last;
  std::int64_t slope = 0;

  /// Four times the recent size of those errors, from which their code is chosen.
  std::uint64_t error_sum = 0;

  /// How many ticks before its update the value was set.
  Tick age = 0;

  /// Updates since it was last set.
  std::uint32_t idle_updates = 0;

  void write_next(BitWriter& out, const InputSample& next, const LibraryData& library);
  void read_next(BitReader& in);

 private:
  [[nodiscard]] int low_bit_count() const { return bits_in(error_sum / 8); }
  void note_error(std::uint64_t folded);
};

}  // namespace tactus::detail
