#pragma once

#include <deque>
#include <memory>

#include "playback/placement/world_placement.hpp"
#include "pose/hit_scene/bounds_tree.hpp"
#include "pose/hit_scene/entity_placer.hpp"

namespace tactus::detail {

/// The bounds of a World's entities in its recent ticks. Each tick's are found when they are first
/// asked for, and again if the World has changed that tick.
class BoundsHistory {
 public:
  BoundsHistory(WorldSource& source, EntityPlacer& placer, Tick max_rewind);

  /// Of all that the entities touch on their way from the tick before. The World must be there.
  const BoundsTree& tree_at(Tick tick);

  void forget_all() { *first_change_ = -never; }

 private:
  struct TickBounds {
    /// `never` if it is free.
    Tick tick = never;

    /// In order of index.
    std::vector<EntityBounds> entities;
    bool has_tree = false;
    BoundsTree tree;
  };

  TickBounds& bounds_at(Tick tick);
  void collect(const ClientView& view, std::vector<EntityBounds>& out);

  WorldSource& source_;
  EntityPlacer& placer_;
  Tick max_rewind_;
  std::shared_ptr<Tick> first_change_ = std::make_shared<Tick>(never);
  std::deque<TickBounds> ticks_;

  // Scratch.
  std::vector<Entity> listed_;
  std::vector<EntityBounds> as_sent_;
  std::vector<EntityBounds> merged_;
};

}  // namespace tactus::detail
