// A player's life, its session and its commands.

#include "player/player.hpp"

#include "errors.hpp"
#include "project_settings.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::godot {

void Player::on_notification(int what) {
  switch (what) {
    case gd::Node::notification_internal_physics_process:
      if (settings.active && find_session()) {
        step();
      }
      break;
    case gd::Node::notification_internal_process:
      // This comes after every node's _process(), where some rollback addons run their ticks.
      self().call_deferred("_end_frame");
      break;
    case gd::Node::notification_ready:
      on_ready();
      break;
    case gd::Node::notification_exit_tree:
      if (const std::shared_ptr<Session> held = session_) {
        put_back();
        held->sounds().stop_all();
      }
      forget_targets();
      break;
    default:
      break;
  }
}

void Player::on_ready() {
  update_processing();
  if (is_in_editor()) {
    return;
  }
  if (settings.frees_source) {
    if (const auto source = self().get_node_or_null(settings.source).as<gd::AnimationPlayer>()) {
      source.set_active(false);
      source.queue_free();
    }
  }
  awaits_autoplay_ = true;
  start_autoplay();
}

void Player::start_autoplay() {
  // With nothing baked yet, it waits: a parent may bake in its own _ready().
  if (!awaits_autoplay_ || !find_session()) {
    return;
  }
  awaits_autoplay_ = false;
  if (!settings.autoplay.empty()) {
    play(base_controller, {settings.autoplay});
    advance(0);
  }
}

void Player::on_definitions_changed() {
  compiled_revision_ = 0;
  on_settings_changed();
}

void Player::on_settings_changed() {
  update_processing();
  if (is_in_editor()) {
    self().update_configuration_warnings();
  }
}

void Player::on_baked() {
  forget_targets();
  on_settings_changed();
  emit("animation_libraries_updated");
  emit("animation_list_changed");
  start_autoplay();
}

void Player::forget_targets() {
  scene.forget_reports();
  if (session_) {
    session_->unbind();
  }
}

Fixed Player::speed_scale() const {
  return session_ ? session_->status(base_controller).speed : first_speed_;
}

void Player::set_speed_scale(Fixed speed) {
  if (abs(speed) > limits::rate) {
    refuse("the speed can be at most ", limits::rate, " times 65536, either way");
  }
  first_speed_ = speed;
  if (has_session() && find_session()) {
    command(base_controller, [&](Transport& /*transport*/) {
      for (const std::string_view controller : session_->controllers()) {
        session_->apply(controller, SetSpeed{speed});
      }
    });
  }
}

void Player::update_processing() {
  if (!is_freed() && !is_in_editor()) {
    self().set_physics_process_internal(settings.stepping == Stepping::physics);
    self().set_process_internal(settings.draws_smoothly || are_sounds_waiting_);
  }
}

std::shared_ptr<Session> Player::find_session() {
  if (compiled_revision_ != Definition::latest_revision()) {
    recompile();
  }
  return session_;
}

std::shared_ptr<Session> Player::session() {
  std::shared_ptr<Session> found = find_session();
  if (!found) {
    // Again, for the reason that there is none.
    Repertoire::of(definitions);
    refuse("it has no baked animations; call bake_from(), or press Bake All");
  }
  return found;
}

void Player::recompile() {
  // First, so that a fault is printed once and not on every tick.
  compiled_revision_ = Definition::latest_revision();
  const std::shared_ptr<const Repertoire> repertoire = Repertoire::of(definitions);
  if (session_ ? repertoire == session_->repertoire() && settings.history == session_->history()
               : repertoire == nullptr) {
    return;
  }
  if (session_) {
    run_undos();
    put_back();
  }
  const std::shared_ptr<Session> old = std::exchange(
      session_,
      repertoire ? std::make_shared<Session>(repertoire, scene, settings.history) : nullptr);
  hits.shapes.reset();
  motion_before_.reset();
  if (old && session_ && session_->take_over_from(*old)) {
    return;
  }
  if (session_) {
    session_->apply(base_controller,
                    Configure{.keeps_properties = !settings.resets_missing_tracks});
    session_->apply(base_controller, SetSpeed{first_speed_});
  }
  if (old) {
    old->close();
    deliver(*old);
  }
}

ControllerStatus Player::status(std::string_view controller) {
  const std::shared_ptr<Session> held = find_session();
  return held ? held->status(controller) : ControllerStatus{.speed = first_speed_, .weight = 1};
}

std::shared_ptr<Session> Player::begin_commands(std::string_view controller) {
  if (occasion_ == Occasion::undo) {
    refuse(
        "a reset function that is undoing a call cannot control the player, since a replay "
        "would not repeat it");
  }
  run_undos();
  put_back();
  std::shared_ptr<Session> held = session();
  if (controller != base_controller && held->status(controller).name.empty()) {
    held->apply(controller, SetSpeed{held->status(base_controller).speed});
  }
  return held;
}

void Player::play(std::string_view controller, PlayRequest request) {
  request.captures &= settings.captures;
  bool has_started = false;
  std::string before;
  command(controller, [&](Transport& transport) {
    before = transport.before().clip;
    has_started = transport.play(request);
  });
  if (has_started && controller == base_controller && session_ && session_->remote() == nullptr) {
    const std::string name = request.animation.empty() ? before : request.animation;
    if (name != before) {
      emit("current_animation_changed", name);
    }
    emit("animation_started", name);
  }
}

void Player::queue(std::string_view controller, const std::string& animation) {
  if (is_running(status(controller))) {
    command(controller, [&](Transport& transport) { transport.queue(animation); });
  } else {
    play(controller, {animation});
  }
}

void Player::check_not_in_callback() const {
  if (occasion_ || (session_ && session_->is_writing())) {
    refuse("it cannot move its clock from one of its own method keys, signals or setters");
  }
}

void Player::load_state(std::span<const std::byte> bytes) {
  look_ahead();
  check_not_in_callback();
  const std::shared_ptr<Session> held = session();
  put_back();
  held->load(bytes);
  motion_before_.reset();
  loaded_in_frame_ = gd::Engine::singleton().get_process_frames();
  show(*held, detail.is_every_tick());
}

void Player::run_undos() {
  if (session_ && session_->has_undos_waiting()) {
    const std::shared_ptr<Session> held = session_;
    held->run_undos();
    deliver(*held);
  }
}

}  // namespace tactus::godot
