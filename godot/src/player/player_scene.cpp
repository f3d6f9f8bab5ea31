// What a player's tick takes from the scene, and how it moves with a parent.

#include <algorithm>

#include "errors.hpp"
#include "modifiers/stock_modifiers.hpp"
#include "player/player.hpp"
#include "project_settings.hpp"

namespace tactus::godot {

void Player::set_shapes(const gd::Array& list) {
  shapes = PlayerShapes(list);
  forget_scene();
  on_settings_changed();
}

bool Player::has_shapes() const {
  return !shapes.is_empty() || (instance_ && !instance_->compiled()->pack_shapes().empty());
}

void Player::forget_scene() {
  placement.forget_model();
  guarded_revision_ = 0;
  reads_scene_ |= has_shapes() || (instance_ && !instance_->compiled()->baked_modifiers().empty());
}

void Player::read_scene(PlayerInstance& instance, bool is_new_tick) {
  const std::span<const BakedModifier> modifiers = instance.compiled()->baked_modifiers();
  const bool reads_targets = settings.reads_modifier_targets && !modifiers.empty();
  if (reads_targets) {
    // A track may move a target, or key an influence.
    instance.show_properties(settings.resets_missing_tracks);
  }
  if (is_new_tick && instance.is_attached() && instance.remote() == nullptr &&
      placement.has_lost_parent(instance)) {
    // Or it would ride on the next node that takes the parent's path.
    placement.detach(instance);
  }
  follow_parent(instance);
  if (is_freed() || &instance != instance_.get()) {
    return;
  }
  update_guards(instance);
  if (instance.remote() == nullptr) {
    placement.record(instance, is_new_tick);
  }
  if (settings.stepping == Stepping::physics && self().is_inside_tree() &&
      !instance.is_replicated()) {
    connect_once(self(), "physics_frame", "_record_last_frame");
  }
  if (reads_targets) {
    const Scratch scratch;
    const Sample& before = instance.sample(scratch);
    for (std::size_t index = 0; index < modifiers.size(); ++index) {
      modifiers[index].read_inputs(gd::Node3D(modifier_nodes_[index]), before, instance);
    }
  }
}

void Player::follow_state(PlayerInstance& instance) {
  if ((reads_scene_ || instance.is_replicated()) && !is_freed()) {
    update_guards(instance);
    follow_parent(instance);
  }
}

void Player::record_placement() {
  if (reads_scene_ && instance_ && instance_->remote() == nullptr) {
    placement.record(*instance_, false);
  }
}

void Player::record_last_frame() {
  // The game may have moved it after its step. A server has recorded the place that it sent.
  if (settings.stepping == Stepping::physics && instance_ && !instance_->is_replicated()) {
    record_placement();
  }
}

void Player::follow_parent(PlayerInstance& instance) {
  if (is_freed()) {
    return;
  }
  placement.move_node(instance);
  if (instance.is_attached() && !is_freed() && !std::exchange(will_follow_parent_, true)) {
    self().call_deferred("_follow_parent_again");
  }
}

void Player::follow_parent_again() {
  will_follow_parent_ = false;
  if (const std::shared_ptr<PlayerInstance> held = instance_) {
    placement.move_node(*held);
  }
}

std::vector<ModifierGuard::Watched> Player::find_watched_skeletons(
    const CompiledLibrary& compiled) const {
  const gd::Node root = scene.root();
  const std::vector<JointTarget> targets =
      find_joint_targets(compiled.animated().rigged_pack, root);
  std::vector<std::string> shape_bones;
  for (const gd::Variant& item : shapes.definitions().items()) {
    if (const auto shape = item.as<gd::Instance<ShapeDefinition>>()) {
      shape_bones.push_back(shape->bone());
    }
  }
  for (const HitShape& shape :
       shapes.is_empty() ? compiled.pack_shapes() : std::span<const HitShape>()) {
    shape_bones.push_back(shape.joint);
  }

  std::vector<ModifierGuard::Watched> all;
  for (const gd::Skeleton3D& skeleton : skeletons_of(targets)) {
    ModifierGuard::Watched& watched =
        all.emplace_back(ModifierGuard::Watched{self().id(), skeleton.id()});
    for (const BakedModifier& modifier : compiled.baked_modifiers()) {
      if (const gd::Node node = modifier.find_node(root);
          node && node.get_parent().id() == skeleton.id()) {
        watched.baked.push_back(node.id());
      }
    }
    for (const std::string& bone : shape_bones) {
      const auto joint =
          compiled.library().rig().find_joint(compiled.joint_name_for(bone, targets));
      if (joint && targets[*joint].object == skeleton.id()) {
        watched.shape_bones.push_back(targets[*joint].bone);
      }
    }
  }
  std::erase_if(all, [](const ModifierGuard::Watched& one) {
    return one.baked.empty() && one.shape_bones.empty();
  });
  return all;
}

bool Player::has_new_modifier_node(std::span<const BakedModifier> modifiers) const {
  for (std::size_t index = 0; index < modifiers.size(); ++index) {
    const bool is_known = index < modifier_nodes_.size();
    if (!is_known ||
        (!gd::Node(modifier_nodes_[index]) && modifiers[index].find_node(scene.root()))) {
      return true;
    }
  }
  return false;
}

void Player::update_guards(const PlayerInstance& instance) {
  const std::uint64_t revision = Definition::latest_revision();
  const std::span<const BakedModifier> modifiers = instance.compiled()->baked_modifiers();
  if (std::exchange(guarded_revision_, revision) == revision && !has_new_modifier_node(modifiers)) {
    return;
  }
  // All at once, as the guards find them, so that the two agree on which nodes are baked.
  modifier_nodes_.clear();
  for (const BakedModifier& modifier : modifiers) {
    modifier_nodes_.push_back(modifier.find_node(scene.root()).id());
  }
  if (is_in_editor()) {
    return;
  }
  std::map<gd::ObjectId, gd::Instance<ModifierGuard>> old = std::exchange(guards_, {});
  for (ModifierGuard::Watched& watched : find_watched_skeletons(*instance.compiled())) {
    gd::Instance<ModifierGuard>& guard = guards_[watched.skeleton];
    guard = old.contains(watched.skeleton) ? old[watched.skeleton]
                                           : gd::construct<gd::Instance<ModifierGuard>>();
    guard->watch(std::move(watched));
  }
}

}  // namespace tactus::godot
