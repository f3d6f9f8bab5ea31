// A player's ticks and frames.

#include <algorithm>

#include "errors.hpp"
#include "player/player.hpp"
#include "tactus/math/real.hpp"

namespace tactus::godot {
namespace {

/// Every tick is run in turn, so an absurd count would hang the game.
constexpr Tick longest_advance = Tick{1} << 24;

/// Where an object keeps its signals.
constexpr std::size_t object_head_bytes = 256;

bool has_physics_interpolation(const gd::Node& node) {
  return node.is_inside_tree() && node.get_tree().get("physics_interpolation").as<bool>();
}

}  // namespace

void Player::prefetch_next_player() {
  if (instance_) {
    const auto* cold = reinterpret_cast<const std::byte*>(&settings.history);
    instance_->prefetch_next_player({reinterpret_cast<const std::byte*>(this), cold},
                                    {static_cast<const std::byte*>(owner()), object_head_bytes});
  }
}

void Player::step() {
  prefetch_next_player();
  check_not_in_callback();
  motion_before_.reset();
  run_undos();
  put_back();
  run_tick(*instance());
}

void Player::run_physics_frame() {
  const bool was_between_ticks = frame_clock_.is_between_ticks();
  const Tick ticks = frame_clock_.take_frame(instance_->remote() != nullptr);
  if (was_between_ticks != frame_clock_.is_between_ticks()) {
    update_processing();
  }
  if (ticks == 1) {
    step();
  } else if (ticks == 0) {
    advance(0);
  } else {
    run_undos();
    put_back();
    const std::shared_ptr<PlayerInstance> held = instance();
    mark_motion(*held, ticks);
    run_ticks(held, ticks);
  }
  if (ticks != 1 || frame_clock_.is_between_ticks()) {
    stepped_in_frame_ = gd::Engine::singleton().get_physics_frames();
  }
  if (frame_clock_.is_between_ticks() && !is_freed() && has_physics_interpolation(self())) {
    self().call_deferred("_end_physics_frame");
  }
}

void Player::mark_motion(PlayerInstance& instance, Tick ticks) {
  motion_before_.reset();
  if (ticks != 1) {
    const Scratch scratch;
    motion_before_ = instance.sample(scratch).motion_total();
  }
}

void Player::advance(Tick ticks) {
  prefetch_next_player();
  if (ticks < 0 || ticks > longest_advance) {
    refuse("it can advance by 0 to ", longest_advance, " ticks, not ", ticks);
  }
  if (ticks != 0) {
    check_not_in_callback();
  }
  run_undos();
  put_back();
  std::shared_ptr<PlayerInstance> held = instance();
  if (!occasion_) {
    mark_motion(*held, ticks);
  }
  if (ticks == 0 && !occasion_) {
    evaluate_expressions(*held);
  }
  held->start_now(ticks == 0);
  if (ticks == 0 && reads_scene_) {
    read_scene(*held, false);
  }
  if (ticks == 0 || !held->events.empty()) {
    show(*held, true);
    deliver(*held);
  }
  run_ticks(std::move(held), ticks);
}

void Player::run_ticks(std::shared_ptr<PlayerInstance> held, Tick ticks) {
  for (Tick left = ticks; left > 0 && instance_ && !is_freed(); --left) {
    // A method key may have changed the libraries.
    if (instance_ != held || compiled_revision_ != Definition::latest_revision()) {
      held = instance();
    }
    run_tick(*held, left == 1);
  }
}

void Player::run_tick(PlayerInstance& instance, bool is_last) {
  if (stale_check.is_due()) {
    stale_check.report(*this);
  }
  const bool is_own_tick = instance.remote() == nullptr;
  if (is_own_tick) {
    evaluate_expressions(instance);
    instance.tick();
  }
  if (reads_scene_) {
    read_scene(instance, true);
  }
  if (!is_own_tick) {
    return;
  }
  if (settings.draws_smoothly) {
    stepped_in_frame_ = gd::Engine::singleton().get_physics_frames();
  }
  if (instance.events.empty() && !is_last) {
    return;
  }
  // Methods and signals see the scene as it is in their tick.
  if (!instance.is_at_rest() && !is_freed()) {
    show(instance, detail.next_is_due(self(), scene));
  }
  deliver(instance);
}

void Player::show_replicated(PlayerInstance& instance) {
  put_back();
  if (instance.remote() == nullptr) {
    show(instance, true);
    follow_state(instance);
    deliver(instance);
    return;
  }
  const ControllerStatus base = instance.status(base_controller);
  const std::string before = std::exchange(announced_clip_, base.clip);
  show(instance, detail.next_is_due(self(), scene));
  follow_state(instance);
  const std::pair play(base.played_at, base.ordinal);
  if (is_running(base) && (std::exchange(announced_play_, play) != play || before != base.clip)) {
    announce_play(before, std::string(base.clip));
  }
  deliver(instance);
}

void Player::show() {
  if (const std::shared_ptr<PlayerInstance> held = find_instance()) {
    show(*held, true);
  }
}

void Player::show(PlayerInstance& instance, bool is_pose_due) {
  if (instance.is_at_rest() || settings.is_preview) {
    return;
  }
  if (instance.show(settings.resets_missing_tracks, is_pose_due)) {
    follow_sounds(instance);
  }
  if (std::exchange(scene.has_new_targets, false)) {
    forget_rests();
  }
  reads_scene_ |= instance.is_attached();
  if (!is_freed()) {
    static const gd::ConstantName applied("mixer_applied");
    self().emit_signal(applied);
  }
}

void Player::follow_sounds(PlayerInstance& instance) {
  if (loaded_in_frame_ != gd::Engine::singleton().get_process_frames()) {
    instance.follow_sounds();
  } else if (!std::exchange(are_sounds_waiting_, true)) {
    update_processing();
  }
}

Motion Player::root_motion() {
  const std::shared_ptr<PlayerInstance> held = find_instance();
  if (!held) {
    return {};
  }
  if (held->remote() != nullptr) {
    return held->remote()->motion;
  }
  const Scratch scratch;
  const Sample& sample = held->sample(scratch);
  return motion_before_ ? motion_between(*motion_before_, sample.motion_total())
                        : sample.motion_delta();
}

void Player::end_frame() {
  const std::shared_ptr<PlayerInstance> held = instance_;
  if (std::exchange(are_sounds_waiting_, false)) {
    update_processing();
    if (held) {
      held->follow_sounds();
    }
  }
  const gd::Engine engine = gd::Engine::singleton();
  if (held && settings.draws_smoothly && held->remote() != nullptr) {
    // A client keeps no past, so it draws from this tick towards the next.
    const Fixed fraction = to_fixed(engine.get_physics_interpolation_fraction());
    draw_ahead(held->remote()->is_paused ? Fixed() : fraction);
  } else if (held && stepped_in_frame_ == engine.get_physics_frames()) {
    const FrameClock clock = settings.stepping == Stepping::physics ? frame_clock_ : FrameClock();
    if (settings.draws_smoothly) {
      // From the frame before to this one, as the engine's physics interpolation goes.
      draw_ahead(clock.ahead(engine.get_physics_interpolation_fraction()));
    } else if (clock.is_between_ticks()) {
      draw_ahead(clock.ahead());
    }
  }
}

void Player::end_physics_frame() {
  draw(frame_clock_.ahead(), Frame::physics);
}

void Player::draw_ahead(Fixed ticks) {
  draw(ticks, Frame::process);
}

void Player::draw(Fixed ahead, Frame frame) {
  const std::shared_ptr<PlayerInstance> held = find_instance();
  if (!held || is_freed() || !self().is_inside_tree()) {
    return;
  }
  const Fixed time = held->now() + std::min(ahead, 1 - Fixed::from_raw(1));
  if (!held->remembers(floor(time)) || (held->remote() != nullptr && ahead == 0)) {
    return;
  }
  // These come before any script's turn, and after the engine has taken what it interpolates from.
  connect_once(self(), "process_frame", "_put_back");
  connect_once(self(), "physics_frame", "_put_all_back");
  is_drawn_ |= frame == Frame::process;
  held->draw(time, detail.is_every_tick(), frame);
  if (frame == Frame::process && !is_freed()) {
    if (held->remote() != nullptr) {
      placement.group().drawn_ahead = time - held->now();
    }
    placement.move_node(*held, time - held->now());
    held->finish_drawing();
  }
}

void Player::put_back() {
  if (is_drawn_ && instance_) {
    is_drawn_ = false;
    const std::shared_ptr<PlayerInstance> held = instance_;
    held->put_back(Frame::process);
    if (placement.has_moved_node() && !is_freed()) {
      placement.move_node(*held);
    }
  }
}

void Player::put_all_back() {
  put_back();
  if (const std::shared_ptr<PlayerInstance> held = instance_) {
    held->put_back(Frame::physics);
  }
}

}  // namespace tactus::godot
