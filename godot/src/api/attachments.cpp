#include "api/api.hpp"
#include "errors.hpp"

namespace tactus::godot {
namespace {

bool attach_to(Player& player, const gd::Instance<Player>& parent, const std::string& bone,
               const gd::Transform3D& offset) {
  if (!parent) {
    refuse("it was given no TactusPlayer");
  }
  player.with_inputs([&](PlayerInstance& instance) {
    player.placement.attach(instance, *parent, bone, offset);
    player.start_reading_scene();
    player.follow_parent(instance);
  });
  return true;
}

void detach(Player& player) {
  player.with_inputs([&](PlayerInstance& instance) {
    // It is left where its parent has it now.
    player.placement.move_node(instance);
    player.placement.detach(instance);
  });
}

gd::Variant get_attachment_parent(Player& player) {
  const std::shared_ptr<PlayerInstance> instance = player.find_instance();
  const Player* parent = instance ? player.placement.find_parent(*instance) : nullptr;
  return parent != nullptr ? gd::Variant(parent->self()) : gd::Variant();
}

}  // namespace

void bind_attachments(gd::ClassBinder& binder) {
  binder.method<&attach_to>(
      "attach_to", {"parent", "bone", {"offset", gd::Transform3D()}},
      "Attaches [member root_node] and the hit shapes to a bone or locator of another player. "
      "Returns whether it succeeded. Like any command, it is saved, rolled back and replicated. It "
      "fails if it would make a cycle. If the parent leaves the tree or its node path changes, the "
      "next tick detaches this player.");
  binder.method<&detach>("detach", {}, "Ends an attachment. The node stays where it is.");
  binder.method<&get_attachment_parent>(
      "get_attachment_parent", {}, "Returns the [TactusPlayer] that it is attached to, or null.");
  binder.method<&Player::follow_parent_again>("_follow_parent_again", {}, "");
}

}  // namespace tactus::godot
