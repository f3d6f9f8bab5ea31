#pragma once

#include <cstdint>
#include <optional>

#include "tactus/math/fixed.hpp"

namespace tactus {

/// A reading of a clock: all that the frame rule needs, here or in a shader.
struct TileTime {
  std::uint64_t ms = 0;

  /// Whether phase offsets apply. They do not on Luanti's clock, or with animation off.
  bool has_phases = true;

  friend bool operator==(const TileTime&, const TileTime&) = default;
};

/// The one clock of all tiles. It keeps both kinds of time, and reads the one that is chosen.
class TileClock {
 public:
  enum class Kind : std::uint8_t {
    /// The game's tick: the same for every player, and it never wraps.
    shared,

    /// The sum of frame times in 32-bit floats, which wraps at 60 s.
    luanti,
  };

  explicit TileClock(Kind kind = Kind::shared) : kind_(kind) {}

  [[nodiscard]] Kind kind() const { return kind_; }
  void set_kind(Kind kind) { kind_ = kind; }

  /// Sets the shared clock, in either direction. A tick before 0 reads as 0.
  void set_tick(Tick tick, int tick_rate);

  /// Adds a rendered frame's time, up to 2.5 s, to Luanti's clock.
  void step(float seconds);

  /// Holds the reading at a time since the start, while the clock runs on underneath.
  void pin(double ms) { pinned_ms_ = ms; }
  void release() { pinned_ms_.reset(); }
  [[nodiscard]] bool is_pinned() const { return pinned_ms_.has_value(); }

  /// While it is off, every tile is on its first frame.
  void set_enabled(bool enabled) { is_enabled_ = enabled; }
  [[nodiscard]] bool is_enabled() const { return is_enabled_; }

  [[nodiscard]] TileTime now() const;

 private:
  Kind kind_;
  bool is_enabled_ = true;
  float luanti_seconds_ = 0;
  std::uint64_t shared_ms_ = 0;
  std::optional<double> pinned_ms_;
};

}  // namespace tactus
