// How a player makes its instance, and replaces it when its definitions or its skeleton change.

#include "errors.hpp"
#include "player/player.hpp"
#include "project_settings.hpp"
#include "scene/rests.hpp"

namespace tactus::godot {

std::shared_ptr<PlayerInstance> Player::find_instance() {
  if (skeletons_.has_new_motion_scale()) {
    forget_rests();
  }
  if (compiled_revision_ != Definition::latest_revision()) {
    recompile();
  }
  return instance_;
}

std::shared_ptr<PlayerInstance> Player::instance() {
  std::shared_ptr<PlayerInstance> found = find_instance();
  if (!found) {
    // Again, for the reason that there is none.
    CompiledLibrary::of(definitions);
    refuse("it has no baked animations; call bake_from(), or press Bake All");
  }
  return found;
}

void Player::recompile() {
  // First, so that a fault is printed once and not on every tick.
  compiled_revision_ = Definition::latest_revision();
  const std::shared_ptr<const CompiledLibrary> compiled = compile_for_scene();
  if (instance_ ? compiled != instance_->compiled() || settings.history != instance_->history()
                : compiled != nullptr) {
    replace_instance(compiled);
  }
}

std::shared_ptr<const CompiledLibrary> Player::compile_for_scene() {
  std::shared_ptr<const CompiledLibrary> baked = CompiledLibrary::of(definitions);
  if (std::exchange(baked_, baked) != baked) {
    fits_.reset();
    stale_check.forget();
  }
  if (!baked || (is_in_editor() && !settings.is_preview) || is_freed()) {
    return baked;
  }
  const Pack& pack = baked->animated().rigged_pack;
  if (!fits_ && pack.molang() == nullptr) {
    const std::vector<JointTarget> targets = find_joint_targets(pack, scene.root());
    skeletons_.watch(targets, gd::Callable(self().pointer(), "_forget_rests"));
    fits_ = find_other_rests(pack.rig(), targets, baked->motion_scales());
  }
  try {
    return fits_ && !fits_->empty() ? CompiledLibrary::of(definitions, *fits_) : baked;
  } catch (const InputError& refusal) {
    fits_->clear();
    gd::print_error(words(describe(), ": it cannot use its skeleton's rests: ", refusal.what()));
    return baked;
  }
}

void Player::replace_instance(const std::shared_ptr<const CompiledLibrary>& compiled) {
  if (instance_) {
    run_undos();
    put_all_back();
  }
  const std::shared_ptr<PlayerInstance> old = std::exchange(
      instance_,
      compiled ? std::make_shared<PlayerInstance>(compiled, scene, settings.history) : nullptr);
  shapes.forget();
  forget_scene();
  settings_check_.forget_settings();
  const std::string_view old_graph = old ? old->compiled()->first_graph() : "";
  const bool was_graph_stopped =
      !old_graph.empty() && old->status(base_controller).clip != old_graph;
  if (!old || !instance_ || !instance_->take_over_from(*old)) {
    motion_before_.reset();
    if (instance_) {
      instance_->apply(base_controller,
                       Configure{.keeps_properties = !settings.resets_missing_tracks});
      instance_->apply(base_controller, SetSpeed{first_speed_});
    }
    if (old) {
      old->close();
    }
  }
  seed_instance();
  if (instance_) {
    use_waiting_values();
    if (!was_graph_stopped && instance_->status(base_controller).clip != compiled->first_graph()) {
      start_graph();
    }
  }
  if (old) {
    deliver(*old);
  }
}

void Player::seed_instance() {
  if (instance_ && instance_->takes_seed() && !is_freed() && self().is_inside_tree() &&
      !is_in_editor()) {
    instance_->set_seed(seed_of(self()));
  }
}

}  // namespace tactus::godot
