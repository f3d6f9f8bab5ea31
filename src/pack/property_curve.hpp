#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pack/key_times.hpp"
#include "pack/numbers.hpp"
#include "tactus/math/easing.hpp"

// Baking reduces every kind of interpolation to steps, straight lines and cubic Bezier segments.
namespace tactus::detail {

/// How a segment's progress follows time.
struct Timing {
  enum class Kind : std::uint8_t { penner, power, hold, bezier };

  Kind kind = Kind::penner;
  Easing curve = Easing::linear;
  EaseEnd end = EaseEnd::in;
  std::uint8_t unused = 0;

  /// The power as a raw Fixed, or the times of the two handles as shares in `fine_bits`.
  std::array<std::int32_t, 2> numbers{};

  friend bool operator==(const Timing&, const Timing&) = default;
};

struct Keys {
  KeyTimes times;

  /// width_of(type) numbers for each key.
  std::vector<std::int64_t> values;

  /// Empty for straight lines. Otherwise, for each segment and number, how far the first control
  /// point is from the start and the second from the end, as raw Fixed values.
  std::vector<std::int64_t> handles;

  /// Empty if progress is even, and otherwise one for each segment.
  std::vector<Timing> timings;
};

enum class Update : std::uint8_t { continuous, discrete, capture };

struct PropertyCurve {
  std::string name;
  ValueType type = ValueType::real;
  Update update = Update::continuous;
  bool steps = false;

  /// Whether clips blend the shorter way round. The keys of one clip are already unwrapped.
  bool is_angle = false;

  Keys keys;

  /// What a loop plays around its seam, on the clock of the lap before. Empty if the ends clamp.
  Keys seam;

  /// `lap` is the clip's length while it loops, and otherwise zero.
  [[nodiscard]] Numbers at(Fixed position, Fixed lap) const {
    Numbers numbers{};
    read(position, lap, numbers);
    return numbers;
  }

  /// The same in place. Copying numbers that have only just been stored stalls the processor.
  void read(Fixed position, Fixed lap, Numbers& out) const;

  /// Whether a discrete or capture curve has yet to reach a key.
  [[nodiscard]] bool is_waiting(Fixed position, Fixed lap) const {
    return update != Update::continuous && position < keys.times.front() &&
           (lap == 0 || seam.values.empty());
  }
};

}  // namespace tactus::detail
