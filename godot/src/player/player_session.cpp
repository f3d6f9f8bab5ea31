// How a player makes its session, and replaces it when its definitions or its skeleton change.

#include "errors.hpp"
#include "player/player.hpp"
#include "project_settings.hpp"
#include "scene/rests.hpp"

namespace tactus::godot {

std::shared_ptr<Session> Player::find_session() {
  if (skeletons_.has_new_motion_scale()) {
    forget_rests();
  }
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
  const std::shared_ptr<const Repertoire> repertoire = compile_for_scene();
  if (session_ ? repertoire != session_->repertoire() || settings.history != session_->history()
               : repertoire != nullptr) {
    replace_session(repertoire);
  }
}

std::shared_ptr<const Repertoire> Player::compile_for_scene() {
  std::shared_ptr<const Repertoire> baked = Repertoire::of(definitions);
  if (std::exchange(baked_, baked) != baked) {
    fits_.reset();
    stale_check.forget();
  }
  if (!baked || is_in_editor() || is_freed()) {
    return baked;
  }
  const Pack& pack = baked->animated().rigged_pack;
  if (!fits_ && pack.molang() == nullptr) {
    const std::vector<JointTarget> targets = find_joint_targets(pack, scene.root());
    skeletons_.watch(targets, gd::Callable(self().pointer(), "_forget_rests"));
    fits_ = find_other_rests(pack.rig(), targets, baked->motion_scales());
  }
  try {
    return fits_ && !fits_->empty() ? Repertoire::of(definitions, *fits_) : baked;
  } catch (const Refusal& refusal) {
    fits_->clear();
    gd::print_error(words(describe(), ": it cannot use its skeleton's rests: ", refusal.what()));
    return baked;
  }
}

void Player::replace_session(const std::shared_ptr<const Repertoire>& repertoire) {
  if (session_) {
    run_undos();
    put_all_back();
  }
  const std::shared_ptr<Session> old = std::exchange(
      session_,
      repertoire ? std::make_shared<Session>(repertoire, scene, settings.history) : nullptr);
  hits.shapes.reset();
  settings_check_.forget_settings();
  if (!old || !session_ || !session_->take_over_from(*old)) {
    motion_before_.reset();
    if (session_) {
      session_->apply(base_controller,
                      Configure{.keeps_properties = !settings.resets_missing_tracks});
      session_->apply(base_controller, SetSpeed{first_speed_});
    }
    if (old) {
      old->close();
    }
  }
  seed_session();
  if (old) {
    deliver(*old);
  }
}

void Player::seed_session() {
  if (session_ && session_->takes_seed() && !is_freed() && self().is_inside_tree() &&
      !is_in_editor()) {
    session_->set_seed(seed_of(self()));
  }
}

}  // namespace tactus::godot
