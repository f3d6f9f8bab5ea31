#pragma once

#include "playback/state/controller_clock.hpp"
#include "playback/step/step.hpp"

namespace tactus::detail {

/// Fires the events of a controller's present clip.
class EventEmitter {
 public:
  /// `seams` are the wraps and turns since the anchor.
  EventEmitter(const EventContext& context, const ControllerCore& controller, std::uint32_t clip,
               std::uint64_t seams = 0)
      : context_(context),
        controller_(controller),
        data_(context.library.clips[clip]),
        clip_(clip),
        pass_(controller.play.pass + static_cast<std::uint32_t>(seams)) {}

  /// For a clip whose passes are not its controller's.
  [[nodiscard]] EventEmitter in_passes_from(std::uint32_t pass, std::uint32_t stride) const {
    EventEmitter other = *this;
    other.pass_ = pass;
    other.stride_ = stride;
    return other;
  }

  void fire(EventKind kind, std::uint32_t key, std::uint32_t pass) const {
    const PlayInstance& play = controller_.play;
    EventRecord& record = context_.events.emplace_back();
    record.tick = context_.tick;
    record.played_at = play.played_at;
    record.entity = context_.entity;
    record.library = context_.library_index;
    record.controller = controller_.name;
    record.subject = clip_;
    record.key = key;
    record.ordinal = play.ordinal;
    record.pass = pass;
    record.kind = kind;
  }

  void fire_key(std::uint32_t key) const {
    fire(data_.events[key].kind == EventKey::Kind::sound ? EventKind::sound : EventKind::key, key,
         pass_);
  }

  void fire_seam() { fire(EventKind::loop, 0, std::exchange(pass_, pass_ + stride_)); }

  void cross(const Stretch& stretch) const {
    for_each_key(data_.key_times, stretch, [&](std::uint32_t key) { fire_key(key); });
  }

  /// Fires the keys that lie exactly at a playhead.
  void start_at(const Playhead& playhead) const {
    const Stretch ahead = stretch_ahead(playhead, controller_.play.backwards);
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

  void start() const { fire(EventKind::start, 0, pass_); }
  void finish() const { fire(EventKind::finish, 0, pass_); }

 private:
  const EventContext& context_;
  const ControllerCore& controller_;
  const LibraryClip& data_;
  std::uint32_t clip_;
  std::uint32_t pass_;
  std::uint32_t stride_ = 1;
};

/// The ticks until a moving playhead reaches an end or a seam or, if they are given, a key.
inline Tick ticks_to_event(const Playhead& playhead, Fixed velocity, const EventTimes* keys) {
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
