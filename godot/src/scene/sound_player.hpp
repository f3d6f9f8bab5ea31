#pragma once

#include <vector>

#include "scene/scene.hpp"
#include "tactus/playback/event.hpp"
#include "tactus/playback/sample.hpp"
#include "values/constants.hpp"

namespace tactus::godot {

/// Keeps audio players in step with a sample's sounds.
///
/// A sound is named by its player's path. Its arguments are the stream, whether its volume follows
/// the blend, and whether it is cut at its length.
class SoundPlayer {
 public:
  /// How many ticks a sound may be out before it is started again.
  static constexpr Tick tolerance = 3;

  SoundPlayer(Scene& scene, const ConstantReader& constants)
      : scene_(scene), constants_(constants) {}
  SoundPlayer(const SoundPlayer&) = delete;
  SoundPlayer& operator=(const SoundPlayer&) = delete;
  ~SoundPlayer();

  [[nodiscard]] bool is_silent() const { return voices_.empty(); }

  /// Starts the sounds that should be playing and are not. Those that the clip has left play on,
  /// unless it has stopped or jumped.
  void follow(Sample& sample, Tick now, int tick_rate);

  void note_seek() { has_jumped_ = true; }
  void note_load() { has_loaded_ = true; }

  /// In place of follow(), when there is nothing to follow.
  void note_silence() { has_jumped_ = has_loaded_ = false; }

  /// Given a sound's event that a replay has gone by.
  void cancel(const Event& event);
  void stop_all();

 private:
  struct Voice {
    /// As it was last seen. The address of its arguments tells one key from another.
    PlayingSound sound;
    Tick seen_at = 0;

    /// When the clip was at the key. One that began well after has no event to cancel it.
    Fixed keyed_at;
    bool is_joined_late = false;
    bool is_matched = false;

    gd::ObjectId node{};
    gd::AudioStreamPlaybackPolyphonic playback;
    std::int64_t stream = 0;
  };

  [[nodiscard]] Voice* find_voice(const PlayingSound& sound, Tick now);
  [[nodiscard]] bool keeps_playing(const Voice& voice, const Sample& sample, Tick now) const;
  void start(const PlayingSound& sound, Tick now, int tick_rate);

  Scene& scene_;
  const ConstantReader& constants_;
  std::vector<Voice> voices_;
  bool has_jumped_ = false;
  bool has_loaded_ = false;
};

}  // namespace tactus::godot
