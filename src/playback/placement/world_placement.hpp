#pragma once

#include <memory>

#include "playback/world/world_data.hpp"
#include "tactus/playback/entity_source.hpp"

namespace tactus::detail {

/// A World's entities, wherever the World moves to. It has none once the World has gone.
class WorldSource final : public EntitySource {
 public:
  explicit WorldSource(World& world) : owner_(track_owner(world)) {}

  /// Null once it has gone.
  [[nodiscard]] WorldData* world() const {
    return *owner_ != nullptr ? &(*owner_)->data() : nullptr;
  }

  [[nodiscard]] ClientView present() const override;
  [[nodiscard]] Tick oldest() const override;
  void list(const ClientView& view, std::vector<Entity>& out) override;
  bool sample(Entity entity, const ClientView& view, Sample& out) override;

 private:
  std::shared_ptr<World* const> owner_;
};

/// No entity if it is not attached.
Entity parent_of(const WorldData& world, const StateRecord& record);

/// For an attached entity that has come from another World, where its parent had another handle.
Result<void> replace_parent(WorldData& world, Entity entity, Entity parent);

}  // namespace tactus::detail
