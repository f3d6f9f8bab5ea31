// A player's notifications, settings and commands.

#include "player/player.hpp"

#include "errors.hpp"
#include "instance/controller.hpp"
#include "player/source_player.hpp"
#include "project_settings.hpp"
#include "resources/baked_library.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::godot {

void Player::on_notification(int what) {
  switch (what) {
    case gd::Node::notification_internal_physics_process:
      if (settings.active && find_instance()) {
        run_physics_frame();
      }
      break;
    case gd::Node::notification_internal_process:
      // This comes after every node's _process(), where some rollback addons run their ticks.
      self().call_deferred("_end_frame");
      break;
    case gd::Node::notification_enter_tree:
      forget_rests();
      on_new_path();
      break;
    case gd::Node::notification_path_renamed:
      on_new_path();
      break;
    case gd::Node::notification_ready:
      on_ready();
      break;
    case gd::Node::notification_exit_tree:
      if (const std::shared_ptr<PlayerInstance> held = instance_) {
        put_all_back();
        held->sounds().stop_all();
      }
      forget_targets();
      placement.leave_group();
      guards_.clear();
      break;
    case gd::Node::notification_editor_pre_save:
      offer_bakes_for_saving(self());
      break;
    default:
      break;
  }
}

void Player::on_new_path() {
  seed_instance();
  if (!is_in_editor() && self().is_inside_tree()) {
    placement.join_group();
  }
}

void Player::on_ready() {
  update_processing();
  if (is_in_editor()) {
    return;
  }
  forget_rests();
  if (!settings.source.text().empty()) {
    stale_check.look(*this);
    self().call_deferred("_report_stale_bake");
  }
  retire_source();
  // A state that was loaded before the node was ready goes on instead.
  awaits_autoplay_ = loaded_in_frame_ < 0;
  start_autoplay();
}

void Player::retire_source() {
  turn_off_tree(gd::AnimationTree(replaced_tree_));
  const gd::AnimationMixer source = source_of(*this);
  turn_off_tree(source.as<gd::AnimationTree>());
  if (!source || !settings.frees_source) {
    return;
  }
  source.set_active(false);
  if (source.id() != self().get_node_or_null(settings.expression_base).id()) {
    source.queue_free();
  }
}

void Player::start_autoplay() {
  // With nothing baked yet, it waits: a parent may bake in its own _ready().
  if (!awaits_autoplay_ || !find_instance()) {
    return;
  }
  awaits_autoplay_ = false;
  if (!settings.autoplay.empty()) {
    play(base_controller, {settings.autoplay});
    advance(0);
  }
  // A server must have a predicted controller before its owner first plays on it.
  for (const auto& [name, record] : controllers.entries()) {
    try {
      begin_commands(name.text());
    } catch (const InputError& refusal) {
      scene.report_once(refusal.what());
    }
  }
}

void Player::on_definitions_changed() {
  compiled_revision_ = 0;
  stale_check.forget();
  on_settings_changed();
}

void Player::on_libraries_changed() {
  if (is_in_editor()) {
    // A tree has properties of its own. This rebuilds the inspector, so other changes do without.
    self().notify_property_list_changed();
  }
  emit("animation_libraries_updated");
  emit("animation_list_changed");
}

void Player::on_settings_changed() {
  settings_check_.forget_settings();
  update_processing();
  if (is_in_editor()) {
    self().update_configuration_warnings();
  }
}

void Player::on_baked() {
  forget_targets();
  on_settings_changed();
  on_libraries_changed();
  start_autoplay();
}

void Player::forget_targets() {
  scene.forget_reports();
  if (instance_) {
    instance_->unbind();
  }
  forget_rests();
}

void Player::forget_rests() {
  forget_scene();
  fits_.reset();
  compiled_revision_ = 0;
}

Fixed Player::speed_scale() const {
  return instance_ ? instance_->status(base_controller).speed : first_speed_;
}

void Player::set_speed_scale(Fixed speed) {
  if (abs(speed) > limits::rate) {
    refuse("the speed can be at most ", limits::rate, " times 65536, either way");
  }
  first_speed_ = speed;
  if (has_instance() && find_instance()) {
    command(base_controller, [&](PlaybackControls& /*controls*/) {
      for (const std::string_view controller : instance_->controllers()) {
        instance_->apply(controller, SetSpeed{speed});
      }
    });
  }
}

void Player::update_processing() {
  if (!is_freed() && !is_in_editor()) {
    self().set_physics_process_internal(settings.stepping == Stepping::physics);
    self().set_process_internal(settings.draws_smoothly || are_sounds_waiting_ ||
                                frame_clock_.is_between_ticks());
  }
}

ControllerStatus Player::status(std::string_view controller) {
  const std::shared_ptr<PlayerInstance> held = find_instance();
  return held ? held->status(controller) : ControllerStatus{.speed = first_speed_, .weight = 1};
}

std::shared_ptr<PlayerInstance> Player::begin_commands(std::string_view controller) {
  if (occasion_ == Occasion::undo) {
    refuse(
        "a reset function that is undoing a call cannot control the player, since a replay "
        "would not repeat it");
  }
  run_undos();
  put_back();
  std::shared_ptr<PlayerInstance> held = instance();
  // A predicted controller is made by the server, which must not be asked for more than it was.
  const bool is_predicted = held->remote() != nullptr && held->remote()->predicts(controller);
  if (controller != base_controller && !is_predicted && held->status(controller).name.empty()) {
    make_controller(*held, controller);
  }
  return held;
}

void Player::make_controller(PlayerInstance& instance, std::string_view name) const {
  if (const gd::Variant record = controllers.get(std::string(name)); !record.is_nil()) {
    const auto fields = record.as<gd::Dictionary>();
    const std::string mask = fields.has("mask") ? fields.get("mask").text() : "";
    const std::int64_t mixing =
        fields.has("mixing") ? fields.get("mixing").as<std::int64_t>() : usual_mixing;
    within("controller " + quote(name), [&] {
      instance.apply(name,
                     configuration_of(*this, mask, mixing, fields.get("order").as<std::int64_t>()));
    });
  }
  instance.apply(name, SetSpeed{instance.status(base_controller).speed});
}

void Player::play(std::string_view controller, PlayRequest request) {
  request.captures &= settings.captures;
  bool has_started = false;
  std::string before;
  command(controller, [&](PlaybackControls& controls) {
    before = controls.before().clip;
    has_started = controls.play(request);
  });
  if (has_started && controller == base_controller && instance_ && instance_->remote() == nullptr) {
    announce_play(before, request.animation.empty() ? before : request.animation);
  }
}

void Player::announce_play(const std::string& before, const std::string& clip) {
  if (instance_ && instance_->compiled()->is_graph(clip)) {
    return;
  }
  if (clip != before) {
    emit("current_animation_changed", clip);
  }
  emit("animation_started", clip);
}

void Player::queue(std::string_view controller, const std::string& animation) {
  if (is_running(status(controller))) {
    command(controller, [&](PlaybackControls& controls) { controls.queue(animation); });
  } else {
    play(controller, {animation});
  }
}

void Player::check_not_in_callback() const {
  if (occasion_ || (instance_ && instance_->is_writing())) {
    refuse("it cannot move its clock from one of its own method keys, signals or setters");
  }
}

}  // namespace tactus::godot
