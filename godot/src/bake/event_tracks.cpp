#include "bake/event_tracks.hpp"

#include <algorithm>

#include "errors.hpp"

namespace tactus::godot {
namespace {

/// Each kind of stream has its own way to say so.
bool loops(const gd::AudioStream& stream) {
  return stream.get("loop").as<bool>() || stream.get("loop_mode").as<bool>();
}

}  // namespace

double length_of(const gd::AudioStream& stream) {
  // It would give the length of whatever it chose last.
  return stream.is_class("AudioStreamRandomizer") ? 0 : stream.get_length();
}

source::Event to_event(const EngineTrack& track, std::int64_t key, const gd::Node& top,
                       const ResetPattern& resets, ConstantWriter& constants) {
  const std::string prefix = track.path.text() + ':';
  const std::string method = track.animation.method_track_get_name(track.index, key).text();
  if (method.empty()) {
    refuse("a key names no method");
  }
  source::Event event{
      track.keys[static_cast<std::size_t>(key)].time, prefix + method,
      constants.add_arguments(track.animation.method_track_get_params(track.index, key))};

  const gd::Object target = Target::find(top, track.path.text()).object;
  const auto has = [&](const std::string& name) {
    return target && !name.empty() && target.has_method(name);
  };
  if (const std::string undone = resets.undone_by(method); has(undone)) {
    event.undo = prefix + undone;
  } else if (const std::string reset = resets.reset_of(method); has(reset)) {
    event.undo = prefix + reset;
    event.undo_on_stop = true;
  }
  return event;
}

std::optional<source::Sound> to_sound(const EngineTrack& track, std::int64_t key,
                                      ConstantWriter& constants) {
  const gd::Animation& animation = track.animation;
  const auto stream = animation.audio_track_get_key_stream(track.index, key).as<gd::AudioStream>();
  if (!stream) {
    return std::nullopt;
  }
  const double time = track.keys[static_cast<std::size_t>(key)].time;
  const double start_offset = animation.audio_track_get_key_start_offset(track.index, key);
  const double end_offset = animation.audio_track_get_key_end_offset(track.index, key);
  const double whole_length = length_of(stream);
  const bool has_length = whole_length > 0;
  const bool is_endless = loops(stream) && end_offset == 0;
  const double length =
      has_length && !is_endless ? whole_length - start_offset - end_offset : track.length - time;
  const bool is_cut_short = is_endless || (has_length && end_offset > 0);
  return source::Sound{
      time,
      track.path.text(),
      std::max(length, 0.0),
      start_offset,
      {constants.add(stream), animation.audio_track_is_use_blend(track.index), is_cut_short}};
}

}  // namespace tactus::godot
