#include "scene/sound_player.hpp"

#include <algorithm>
#include <cmath>

#include "errors.hpp"
#include "tactus/math/real.hpp"

namespace tactus::godot {
namespace {

enum Argument : std::size_t { stream_argument, follows_blend_argument, is_cut_argument };

bool has_flag(const PlayingSound& sound, Argument flag) {
  return flag < sound.arguments.size() && sound.arguments[flag] == Value(true);
}

double decibels_of(const PlayingSound& sound) {
  constexpr double silence = 1e-4;
  const double volume = has_flag(sound, follows_blend_argument) ? to_double(sound.weight) : 1;
  return 20 * std::log10(std::max(volume, silence));
}

bool is_running(const Sample& sample, std::string_view controller) {
  const std::optional<ControllerStatus> status = sample.controller(controller);
  return status && status->playing && !status->paused && !status->finished;
}

/// As AnimationPlayer does, it gives the node a stream that can play many at once.
gd::AudioStreamPlaybackPolyphonic open_playback(const gd::Object& player) {
  const auto node = player.as<gd::Node>();
  if (!node || !node.has_method("get_stream_playback") || !node.is_inside_tree()) {
    refuse("it is not an audio player in the scene tree");
  }
  if (!node.get("stream").as<gd::AudioStreamPolyphonic>()) {
    node.set("stream", gd::construct<gd::AudioStreamPolyphonic>());
  }
  if (!node.call("is_playing").as<bool>()) {
    node.call("play");
  }
  return node.call("get_stream_playback").as<gd::AudioStreamPlaybackPolyphonic>();
}

}  // namespace

void SoundPlayer::follow(Sample& sample, Tick now, int tick_rate) {
  std::vector<PlayingSound> to_start;
  for (const PlayingSound& sound : sample.sounds()) {
    if (!is_running(sample, sound.controller)) {
      continue;
    }
    if (Voice* voice = find_voice(sound, now)) {
      voice->sound = sound;
      voice->seen_at = now;
      voice->is_matched = true;
      voice->playback.set_stream_volume(voice->stream, decibels_of(sound));
    } else if (sound.speed > 0) {
      to_start.push_back(sound);
    }
  }
  std::vector<gd::ObjectId> stopped;
  for (auto voice = voices_.begin(); voice != voices_.end();) {
    if (std::exchange(voice->is_matched, false) || keeps_playing(*voice, sample, now)) {
      ++voice;
    } else {
      voice->playback.stop_stream(voice->stream);
      stopped.push_back(voice->node);
      voice = voices_.erase(voice);
    }
  }
  has_jumped_ = false;
  has_loaded_ = false;
  for (const PlayingSound& sound : to_start) {
    start(sound, now, tick_rate);
  }
  for (const gd::ObjectId id : stopped) {
    if (const gd::Object node(id); node && std::ranges::count(voices_, id, &Voice::node) == 0) {
      node.call("stop");
    }
  }
}

SoundPlayer::Voice* SoundPlayer::find_voice(const PlayingSound& sound, Tick now) {
  const auto found = std::ranges::find_if(voices_, [&](const Voice& voice) {
    const PlayingSound& seen = voice.sound;
    const Fixed expected = seen.position + std::max<Tick>(now - voice.seen_at, 0) * seen.speed;
    return !voice.is_matched && seen.arguments.data() == sound.arguments.data() &&
           seen.controller == sound.controller &&
           abs(expected - sound.position) <= tolerance * std::max<Fixed>(seen.speed, 1);
  });
  return found != voices_.end() ? &*found : nullptr;
}

bool SoundPlayer::keeps_playing(const Voice& voice, const Sample& sample, Tick now) const {
  const Tick elapsed = now - voice.seen_at;
  const bool is_cut = has_flag(voice.sound, is_cut_argument) &&
                      elapsed * voice.sound.speed >= voice.sound.remaining;
  const bool is_left_behind =
      has_jumped_ || elapsed < -tolerance || (has_loaded_ && voice.is_joined_late);
  return !is_cut && !is_left_behind && is_running(sample, voice.sound.controller) &&
         voice.playback.is_stream_playing(voice.stream);
}

void SoundPlayer::start(const PlayingSound& sound, Tick now, int tick_rate) {
  try {
    const auto* key =
        sound.arguments.empty() ? nullptr : std::get_if<Resource>(sound.arguments.data());
    const auto stream =
        key != nullptr ? constants_.read(*key).as<gd::AudioStream>() : gd::AudioStream();
    if (!stream) {
      refuse("its first argument is not an audio stream");
    }
    const gd::Object node = scene_.require(sound.name).object;
    const gd::AudioStreamPlaybackPolyphonic playback = open_playback(node);
    if (!playback) {
      refuse("it would not play");
    }
    // A key that has only just been crossed plays from its start, and keeps its attack.
    const bool is_fresh = sound.elapsed <= sound.speed;
    const Fixed position = is_fresh ? sound.position - sound.elapsed : sound.position;
    const std::int64_t id =
        playback.play_stream(stream, to_double(position) / tick_rate, decibels_of(sound));
    const Fixed age = sound.elapsed / sound.speed;
    voices_.push_back(
        {sound, now, now - age, has_jumped_ && !is_fresh, false, node.id(), playback, id});
  } catch (const std::runtime_error& error) {
    scene_.report(std::string(sound.name), error.what());
  }
}

void SoundPlayer::cancel(const Event& event) {
  const auto voice = std::ranges::find_if(voices_, [&](const Voice& playing) {
    return playing.sound.arguments.data() == event.arguments.data() &&
           playing.sound.controller == event.controller && abs(playing.keyed_at - event.tick) <= 1;
  });
  if (voice != voices_.end()) {
    voice->playback.stop_stream(voice->stream);
    voices_.erase(voice);
  }
}

SoundPlayer::~SoundPlayer() {
  try {
    stop_all();
  } catch (const std::exception& error) {
    gd::print_error(error.what());
  }
}

void SoundPlayer::stop_all() {
  for (const Voice& voice : std::exchange(voices_, {})) {
    voice.playback.stop_stream(voice.stream);
  }
}

}  // namespace tactus::godot
