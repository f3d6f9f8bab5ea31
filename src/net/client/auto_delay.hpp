#pragma once

#include <deque>
#include <optional>

#include "tactus/math/fixed.hpp"

namespace tactus::detail {

/// Chooses how far to run behind the server, so that nearly every packet comes before its tick is
/// shown. Times are in ticks.
class AutoDelay {
 public:
  /// For the newest packet of an update. `local` is by this machine's clock.
  void note_arrival(Tick server_tick, Fixed local);

  /// A lost packet's copy comes a tick later.
  void note_loss(Fixed local) { lost_at_ = local; }

  /// It changes gently, except at first. There must have been an arrival.
  Fixed read(Fixed local, Fixed server_time);

 private:
  struct Arrival {
    Fixed at;

    /// The local time less the packet's tick.
    Fixed offset;
  };

  [[nodiscard]] Tick needed(Fixed local, Fixed server_time) const;

  std::deque<Arrival> arrivals_;

  /// That of all but the latest few of them.
  Fixed offset_;
  std::optional<Fixed> lost_at_;

  Tick target_ = 0;

  /// When the target was last what is needed, or less.
  Fixed needed_at_;

  Fixed delay_;
  std::optional<Fixed> read_at_;
};

}  // namespace tactus::detail
