// A player's saved state, and the settings that must go with it.

#include "debug/recorder.hpp"
#include "errors.hpp"
#include "player/player.hpp"
#include "tactus/math/hash.hpp"

namespace tactus::godot {

std::span<const std::byte> Player::save_state() {
  const std::shared_ptr<PlayerInstance> held = instance();
  // A rollback addon saves once every node has had its tick.
  record_placement();
  HostData data{settings_check_.digest()};
  if (motion_before_) {
    const Scratch scratch;
    if (root_motion() != held->sample(scratch).motion_delta()) {
      data.motion_before = motion_before_;
    }
  }
  if (Recorder* recorder = Recorder::active()) {
    recorder->note_save(*this, *held);
  }
  return held->save(data);
}

void Player::load_state(std::span<const std::byte> bytes) {
  prefetch_next_player();
  check_not_in_callback();
  const std::shared_ptr<PlayerInstance> held = instance();
  put_back();

  // Before the load, since other settings may be why it fails.
  const std::optional<HostData> data = held->host_data_of(bytes);
  if (data) {
    settings_check_.report(data->settings);
  }
  held->load(bytes);
  if (Recorder* recorder = Recorder::active()) {
    recorder->note_load(*this, *held);
  }
  motion_before_ = data ? data->motion_before : std::nullopt;
  loaded_in_frame_ = gd::Engine::singleton().get_process_frames();
  show(*held, detail.is_every_tick());
  follow_state(*held);
}

void Player::run_undos() {
  if (instance_ && instance_->has_undos_waiting()) {
    const std::shared_ptr<PlayerInstance> held = instance_;
    held->run_undos();
    deliver(*held);
  }
}

std::vector<SharedSetting> Player::shared_settings() {
  using Group = SharedSetting::Group;
  const std::shared_ptr<PlayerInstance> held = instance();
  const std::span<const SharedSetting> compiled = held->compiled()->shared_settings();
  std::vector<SharedSetting> all(compiled.begin(), compiled.end());
  all.push_back({Group::blend_times, "playback_default_blend_time",
                 static_cast<std::uint64_t>(sequencing.default_blend)});
  for (const auto& [pair, ticks] : sequencing.blends) {
    all.push_back({Group::blend_times,
                   words("the blend from ", quote(pair.first), " to ", quote(pair.second)),
                   static_cast<std::uint64_t>(ticks)});
  }
  for (const auto& [from, to] : sequencing.next) {
    if (!to.empty()) {
      all.push_back({Group::next_animations, "what follows " + quote(from), hash_text(to)});
    }
  }
  all.push_back(
      {Group::reset_missing_tracks, "on or off", settings.resets_missing_tracks ? 1U : 0U});
  return all;
}

std::string Player::compare_settings(std::span<const std::byte> state) {
  const std::optional<HostData> data = instance()->host_data_of(state);
  return data ? settings_check_.compare(data->settings) : "";
}

void Player::report_other_settings(std::span<const std::byte> state) {
  if (const std::optional<HostData> data = instance()->host_data_of(state)) {
    settings_check_.report(data->settings);
  }
}

}  // namespace tactus::godot
