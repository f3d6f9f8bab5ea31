#include "hits/player_group.hpp"

#include <algorithm>

#include "errors.hpp"
#include "player/player.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::godot {
namespace {

/// By MultiplayerAPI and World3D.
auto& known_groups() {
  static std::map<std::pair<gd::ObjectId, gd::ObjectId>, std::weak_ptr<PlayerGroup>> known;
  return known;
}

}  // namespace

std::shared_ptr<PlayerGroup> PlayerGroup::of(const gd::Node& node) {
  auto& known = known_groups();
  const std::pair key(node.get_multiplayer().id(),
                      node.get_viewport().call("find_world_3d").as<gd::Object>().id());
  std::shared_ptr<PlayerGroup> group = known[key].lock();
  if (!group) {
    std::erase_if(known, [](const auto& entry) { return entry.second.expired(); });
    group = std::make_shared<PlayerGroup>();
    known[key] = group;
  }
  return group;
}

std::vector<std::shared_ptr<PlayerGroup>> PlayerGroup::all() {
  std::vector<std::shared_ptr<PlayerGroup>> groups;
  for (const auto& [key, known] : known_groups()) {
    if (std::shared_ptr<PlayerGroup> group = known.lock()) {
      groups.push_back(std::move(group));
    }
  }
  return groups;
}

void PlayerGroup::remove(Entity handle, const Player& player) {
  if (find(handle) == &player) {
    players_.erase(handle);
  }
}

Player* PlayerGroup::find(Entity handle) const {
  const auto found = players_.find(handle);
  return found != players_.end() ? found->second : nullptr;
}

HitScene& PlayerGroup::look_from(const Viewpoint& viewpoint) {
  viewpoint_ = viewpoint;
  const auto has_gone = [](const auto& library) { return library.second.expired(); };
  if (!scene_ || std::ranges::any_of(libraries_, has_gone)) {
    libraries_.clear();
    // The scene is this group's own, so it must not keep the group alive.
    const std::shared_ptr<EntitySource> unowned(std::shared_ptr<EntitySource>(), this);
    scene_.emplace(unowned, HitSceneOptions{.max_rewind = limits::tick});
  }
  return *scene_;
}

void PlayerGroup::list(const ClientView& /*view*/, std::vector<Entity>& out) {
  for (const auto& [handle, player] : players_) {
    if (player->has_shapes()) {
      out.push_back(handle);
    }
  }
}

bool PlayerGroup::sample(Entity entity, const ClientView& view, Sample& out) {
  Player* player = find(entity);
  if (player == nullptr || !player->has_instance() || player->is_freed() ||
      player->present_instance()->is_out_of_range()) {
    return false;
  }
  PlayerInstance& instance = *player->present_instance();
  libraries_.try_emplace(instance.compiled().get(), instance.compiled());

  const Tick lead =
      viewpoint_.is_shared && instance.is_replicated() ? 0 : instance.now() - viewpoint_.now;
  const bool skips_fraction = viewpoint_.drawn_tick && !player->settings.draws_smoothly;
  const ClientView own{
      (skips_fraction ? Fixed(*viewpoint_.drawn_tick) : view.time) + lead,
      view.is_of_client() ? std::min(view.confirmed, viewpoint_.now + 1) + lead : view.confirmed};
  if (!instance.sample(own, out)) {
    return false;
  }
  if (!PlayerPlacement::is_in_state(instance, own.time)) {
    const bool stays_on_tick = viewpoint_.drawn_tick && !player->placement.is_drawn_between_ticks();
    out.override_placement(
        player->placement.at((stays_on_tick ? Fixed(*viewpoint_.drawn_tick) : view.time) + lead));
  }
  return true;
}

HitShapes* PlayerGroup::own_shapes(Entity entity) {
  Player& player = *find(entity);
  HitShapes* shapes = nullptr;
  // One player's fault must not stop every query.
  const std::optional<std::string> fault = fault_of([&] {
    if (!player.shapes.is_empty()) {
      shapes = &player.shapes.compile(*player.present_instance()->compiled(), player.scene,
                                      PlayerShapes::Space::model);
    }
  });
  if (fault) {
    player.scene.report_once("it cannot be hit: " + *fault);
  }
  return shapes;
}

}  // namespace tactus::godot
