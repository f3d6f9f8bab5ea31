#pragma once

#include <deque>
#include <optional>

#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// Estimates the server's clock from pings. Times are in ticks.
///
/// It fits a line through the quicker half of the recent pings, since jitter only ever adds to a
/// round trip. The clock then slews towards that line.
class ClockSync {
 public:
  /// The first two are by the local clock.
  void add_ping(Fixed sent, Fixed returned, Tick server_tick);

  [[nodiscard]] std::size_t ping_count() const { return pings_.size(); }

  /// The server's time. It never goes back, and jumps only if it is far behind. There must have
  /// been a ping.
  Fixed read(Fixed local);

 private:
  struct Ping {
    Fixed at;
    Fixed offset;
    Fixed round_trip;
  };

  void fit();
  [[nodiscard]] Fixed offset_at(Fixed local) const {
    return offset_ + (local - center_) * drift_ / drift_scale;
  }

  /// Drift is in ticks for this many, since Fixed is too coarse for it in one.
  static constexpr int drift_scale = 1024;

  std::deque<Ping> pings_;
  Fixed center_;
  Fixed offset_;
  Fixed drift_;

  std::optional<Fixed> last_local_;
  Fixed last_reading_;
};

}  // namespace tactus::detail
