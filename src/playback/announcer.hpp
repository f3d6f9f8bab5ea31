#pragma once

#include <utility>

#include "playback/step.hpp"

namespace tactus::detail {

/// Fires the events of a controller's present clip, and keeps count of the resets that it owes.
class Announcer {
 public:
  /// `seams` are the wraps and turns since the anchor.
  Announcer(Step& step, Controller& controller, std::uint64_t seams = 0);

  /// Fires the keys that lie exactly at a playhead.
  void start_at(const Playhead& playhead);

  /// Fires all that a move passes, and returns how far past an end it would have gone.
  Fixed travel(const Playhead& playhead, Fixed distance);

  void cross(const Stretch& stretch);
  void finish();

  /// Newest first.
  void pay_resets();

 private:
  void fire(EventKind kind, std::uint32_t key);
  void count_resets(const EventKey& key);

  Step& step_;
  Controller& controller_;
  const LibraryClip& clip_;
  std::uint32_t pass_;
};

/// Beyond these, a key that fires adds nothing to the debt.
inline constexpr std::uint32_t most_resets_per_key = 1024;
inline constexpr std::size_t most_owed_resets = 1024;

/// The nearest keys strictly before and after a position, or null.
std::pair<const EventKey*, const EventKey*> keys_around(std::span<const EventKey> keys,
                                                        Fixed position);

/// The first key that owes this reset, if a new bake has not removed it.
std::optional<std::uint32_t> find_debtor(const LibraryClip& clip, const OwedReset& owed);

}  // namespace tactus::detail
