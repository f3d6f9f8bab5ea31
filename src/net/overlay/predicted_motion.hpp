#pragma once

#include <optional>

#include "net/shadow_simulator.hpp"
#include "tactus/playback/motion.hpp"

namespace tactus::detail {

/// The root motion that an owner has been shown.
///
/// The server does all that the owner does, but later. So while the entity moves, the owner's total
/// leads the server's, and that is no error. The two must meet once it is at rest.
class PredictedMotion {
 public:
  /// Nothing while they are the server's.
  [[nodiscard]] const std::optional<MotionTotals>& totals() const { return totals_; }

  /// From the server's total to the owner's.
  [[nodiscard]] FineMotion lead_over(const MotionTotals& servers) const;

  /// Keeps totals of its own from now on, if it was not.
  void begin(const MotionTotals& servers);

  /// The state that moves it from that tick on.
  void follow(const EntityState& state, Tick now);
  void advance(const ShadowSimulator& simulator, Tick now, bool is_frozen);

  /// Moves the total to have that lead, and returns the move.
  Motion take_back_to(const FineMotion& lead, const MotionTotals& servers);

  /// For when nothing is being predicted. It returns what must be taken back, if anything.
  std::optional<Motion> settle(const MotionTotals& servers);

 private:
  std::optional<MotionTotals> totals_;
  Timeline moving_;
};

}  // namespace tactus::detail
