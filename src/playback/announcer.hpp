#pragma once

#include <vector>

#include "playback/controller_clock.hpp"
#include "playback/step.hpp"

namespace tactus::detail {

/// Fires the events of a controller's present clip.
class Announcer {
 public:
  /// `seams` are the wraps and turns since the anchor.
  Announcer(const Audience& audience, const ControllerCore& controller, std::uint32_t clip,
            std::uint64_t seams = 0)
      : audience_(audience),
        controller_(controller),
        data_(audience.library.clips[clip]),
        clip_(clip),
        pass_(controller.performance.pass + static_cast<std::uint32_t>(seams)) {}

  void fire(EventKind kind, std::uint32_t key, std::uint32_t pass) const {
    const Performance& performance = controller_.performance;
    Firing& firing = audience_.firings.emplace_back();
    firing.tick = audience_.tick;
    firing.played_at = performance.played_at;
    firing.entity = audience_.entity;
    firing.library = audience_.library_index;
    firing.controller = controller_.name;
    firing.subject = clip_;
    firing.key = key;
    firing.ordinal = performance.ordinal;
    firing.pass = pass;
    firing.kind = kind;
  }

  void fire_key(std::uint32_t key) const {
    fire(data_.events[key].kind == EventKey::Kind::sound ? EventKind::sound : EventKind::key, key,
         pass_);
  }

  void fire_seam() { fire(EventKind::loop, 0, pass_++); }

  void cross(const Stretch& stretch) const {
    for_each_key(data_.key_times, stretch, [&](std::uint32_t key) { fire_key(key); });
  }

  /// Fires the keys that lie exactly at a playhead.
  void start_at(const Playhead& playhead) const {
    const Stretch ahead = stretch_ahead(playhead, controller_.performance.backwards);
    cross({ahead.from, ahead.from, ahead.descends, true});
  }

  /// Fires all that a move passes, and returns how far past an end it would have gone.
  Fixed travel(const Playhead& playhead, Fixed distance) {
    return walk(playhead, distance, [&](const Stretch& stretch) {
      cross(stretch);
      if (stretch.ends_at_seam) {
        fire_seam();
      }
    });
  }

  void finish() const { fire(EventKind::finish, 0, pass_); }

 private:
  const Audience& audience_;
  const ControllerCore& controller_;
  const LibraryClip& data_;
  std::uint32_t clip_;
  std::uint32_t pass_;
};

/// The ticks until a moving playhead reaches an end or a seam or, if they are given, a key.
inline Tick ticks_to_event(const Playhead& playhead, Fixed velocity, const KeyLadder* keys) {
  const Stretch ahead = stretch_ahead(playhead, velocity < 0);
  const std::int64_t from = ahead.from.raw();
  std::int64_t target = ahead.to.raw();
  if (ahead.descends) {
    // A loop wraps only on leaving its start.
    target -= playhead.loop == LoopMode::loop ? 1 : 0;
    if (const std::uint32_t before = keys != nullptr ? keys->count_through(from - 1) : 0) {
      target = std::max(target, (*keys)[before - 1]);
    }
  } else if (keys != nullptr) {
    target = std::min(target, (*keys)[keys->count_through(from)]);
  }
  return ticks_to_cover(Fixed::from_raw(std::abs(target - from)), abs(velocity));
}

}  // namespace tactus::detail
