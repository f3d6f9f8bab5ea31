#include "hits/player_placement.hpp"

#include <algorithm>

#include "debug/debug_tools.hpp"
#include "errors.hpp"
#include "player/player.hpp"
#include "values/transforms.hpp"

namespace tactus::godot {
namespace {

/// A node's transform in the space of another.
source::Matrix matrix_in(const gd::Node3D& space, const gd::Node3D& node) {
  return source::multiply(inverse_world_matrix_of(space), world_matrix_of(node));
}

Offset offset_of(const source::Matrix& matrix) {
  const Placement split = split_into_placement(matrix);
  const Fixed size = split.axes[0].x;
  for (std::size_t axis = 0; axis < split.axes.size(); ++axis) {
    if (length(split.axes[axis] - Placement().axes[axis] * size) > Fixed::ratio(1, 1000)) {
      refuse("the offset and the nodes above the skeleton must scale all three axes alike");
    }
  }
  return {split.position, split.rotation, split.scale * size};
}

}  // namespace

void PlayerPlacement::join_group() {
  leave_group();
  const std::uint64_t seed = seed_of(player_.self());
  // A generation of zero would stand for no entity.
  handle_ = {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U) | 1U};
  group_ = PlayerGroup::of(player_.self());
  group_->add(handle_, player_);
  DebugTools::start();
}

void PlayerPlacement::leave_group() {
  if (const std::shared_ptr<PlayerGroup> left = std::exchange(group_, nullptr)) {
    left->remove(handle_, player_);
  }
}

PlayerGroup& PlayerPlacement::group() const {
  if (!group_) {
    refuse("it must be in the tree of a running game");
  }
  return *group_;
}

void PlayerPlacement::forget_drawing() const {
  if (group_) {
    group_->drawn_ahead = 0;
  }
}

gd::Node3D PlayerPlacement::model() {
  if (gd::Node3D known(model_); known || !player_.has_instance()) {
    return known;
  }
  const gd::Node root = player_.scene.root();
  const std::vector<JointTarget> targets =
      find_joint_targets(player_.present_instance()->compiled()->animated().rigged_pack, root);
  const auto first = std::ranges::find_if(
      targets, [](const JointTarget& target) { return target.object != gd::ObjectId(); });
  gd::Node found = first == targets.end() ? root : gd::Node(first->object);
  if (first != targets.end() && first->bone < 0) {
    found = found.get_parent();
  }
  model_ = found.as<gd::Node3D>().id();
  return gd::Node3D(model_);
}

gd::Transform3D PlayerPlacement::present_transform() {
  const gd::Node3D node = model();
  return node && node.is_inside_tree() ? node.get_global_transform() : gd::Transform3D();
}

void PlayerPlacement::record(PlayerInstance& instance, bool is_new_tick) {
  TransformHistory::Entry& entry = history_.at(instance.now(), instance.history());
  entry.transform = present_transform();
  entry.has_teleported = is_teleporting_ || (entry.has_teleported && !is_new_tick);
  if (std::exchange(is_teleporting_, false)) {
    // The state counts jumps, so that a blade is not swept along one.
    instance.place(instance.replication.sends_placement() ? at(instance.now()) : Placement(),
                   Arrival::teleported);
  }
}

void PlayerPlacement::publish(PlayerInstance& instance) {
  if (instance.replication.sends_placement()) {
    instance.place(at(instance.now()), Arrival::moved);
  }
}

bool PlayerPlacement::is_in_state(const PlayerInstance& instance, Fixed time) {
  const PlayerInstance::Replication& replication = instance.replication;
  // A server publishes at the end of its tick, and an owner moves its node itself.
  return replication.sends_placement() &&
         (instance.remote() != nullptr ? !replication.is_owner : time <= instance.now() - 1);
}

Placement PlayerPlacement::at(Fixed time) {
  const Tick now = player_.present_instance()->now();
  const auto on_tick = [&](Tick tick) {
    const TransformHistory::Entry* entry = history_.find(tick, now);
    return split_into_placement(
        to_matrix(entry != nullptr ? entry->transform : present_transform()));
  };
  const Tick tick = floor(time);
  const TransformHistory::Entry* next = history_.find(tick + 1, tick + 2);
  const bool is_on_tick = time == tick || tick >= now || (next != nullptr && next->has_teleported);
  return is_on_tick ? on_tick(tick) : lerp(on_tick(tick), on_tick(tick + 1), time - tick);
}

void PlayerPlacement::attach(PlayerInstance& instance, Player& parent, const std::string& bone,
                             const gd::Transform3D& offset) {
  const auto root = player_.scene.root().as<gd::Node3D>();
  if (!root) {
    refuse("its root_node must be a Node3D");
  }
  if (&parent.placement.group() != &group()) {
    refuse(parent.describe(), " has another MultiplayerAPI or World3D");
  }
  const std::shared_ptr<const CompiledLibrary> compiled = parent.instance()->compiled();
  if (const gd::Node3D carrier = parent.placement.model();
      carrier && &parent != &player_ && root.is_ancestor_of(carrier)) {
    refuse(parent.describe(), " is under its root_node, and so cannot carry it");
  }
  const std::string joint = compiled->joint_name_for(
      bone, find_joint_targets(compiled->animated().rigged_pack, parent.scene.root()));
  const Offset own = offset_of(source::multiply(to_matrix(offset), matrix_in(root, model())));
  group_->look_from({.now = instance.now()});
  instance.attach({parent.placement.handle(), joint, own}, *group_, handle_);
}

void PlayerPlacement::detach(PlayerInstance& instance) {
  if (instance.is_attached()) {
    instance.detach(instance.replication.sends_placement() ? at(instance.now()) : Placement());
  }
}

Player* PlayerPlacement::find_parent(PlayerInstance& instance) const {
  const Scratch scratch;
  const std::optional<Entity> parent = instance.sample(scratch).parent();
  Player* found = parent && group_ ? group_->find(*parent) : nullptr;
  const bool has_gone =
      found != nullptr && found->has_instance() && found->present_instance()->is_out_of_range();
  return has_gone ? nullptr : found;
}

void PlayerPlacement::move_node(PlayerInstance& instance, Fixed ahead) {
  const Tick now = instance.now();
  Player* parent = instance.is_attached() ? find_parent(instance) : nullptr;
  gd::Node3D node;
  if (parent != nullptr) {
    parent->start_reading_scene();
    node = player_.scene.root().as<gd::Node3D>();
  } else if (group_ && instance.remote() != nullptr && is_in_state(instance, now)) {
    node = gd::Node3D(instance.replication.moved_node);
  }
  take_node(node);
  if (!node || !node.is_inside_tree()) {
    return;
  }
  HitScene& scene =
      group_->look_from({.now = now, .max_rewind = instance.history(), .drawn_tick = now});
  if (const std::optional<Placement> place = scene.placement_of(handle_, ClientView{now + ahead})) {
    node.set_global_transform(
        to_engine(source::multiply(to_matrix(*place), matrix_in(model(), node))));
  }
}

void PlayerPlacement::take_node(const gd::Node3D& node) {
  constexpr const char* mode = "physics_interpolation_mode";
  constexpr std::int64_t off = 2;
  const gd::Node3D old(std::exchange(moved_, node.id()));
  if (old.id() != moved_ || !player_.settings.draws_smoothly) {
    if (const std::optional<std::int64_t> own = std::exchange(interpolation_mode_, {});
        own && old) {
      old.set(mode, *own);
    }
  }
  // Smooth drawing moves it on every frame, which the engine would otherwise delay.
  if (player_.settings.draws_smoothly && is_interpolated_by_engine(node)) {
    interpolation_mode_ = node.get(mode).as<std::int64_t>();
    node.set(mode, off);
  }
}

}  // namespace tactus::godot
