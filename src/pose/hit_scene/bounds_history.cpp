#include "pose/hit_scene/bounds_history.hpp"

#include <algorithm>

namespace tactus::detail {
namespace {

/// An entity that is in both gets bounds around the two.
void merge(std::span<const EntityBounds> a, std::span<const EntityBounds> b,
           std::vector<EntityBounds>& out) {
  out.clear();
  auto other = b.begin();
  for (const EntityBounds& own : a) {
    for (; other != b.end() && other->entity < own.entity; ++other) {
      out.push_back(*other);
    }
    out.push_back(own);
    if (other != b.end() && other->entity == own.entity) {
      out.back().include(*other++);
    }
  }
  out.insert(out.end(), other, b.end());
}

}  // namespace

BoundsHistory::BoundsHistory(WorldSource& source, EntityPlacer& placer, Tick max_rewind)
    : source_(source), placer_(placer), max_rewind_(max_rewind) {
  std::vector<std::weak_ptr<Tick>>& first_changes = source.world()->first_changes;
  std::erase_if(first_changes, [](const std::weak_ptr<Tick>& one) { return one.expired(); });
  first_changes.emplace_back(first_change_);
}

const BoundsTree& BoundsHistory::tree_at(Tick tick) {
  const WorldData& world = *source_.world();
  const Tick first_change = std::exchange(*first_change_, never);
  const Tick earliest = std::max(world.oldest, world.now - max_rewind_ - 2);
  for (TickBounds& known : ticks_) {
    known.tick = known.tick >= earliest && known.tick < first_change ? known.tick : never;
  }

  TickBounds& own = bounds_at(tick);
  if (std::exchange(own.has_tree, true)) {
    return own.tree;
  }
  merge(own.entities, bounds_at(std::max(tick - 1, world.oldest)).entities, own.tree.leaves);
  own.tree.build();
  return own.tree;
}

BoundsHistory::TickBounds& BoundsHistory::bounds_at(Tick tick) {
  if (const auto known = std::ranges::find(ticks_, tick, &TickBounds::tick);
      known != ticks_.end()) {
    return *known;
  }
  const auto spare = std::ranges::find(ticks_, never, &TickBounds::tick);
  TickBounds& found = spare != ticks_.end() ? *spare : ticks_.emplace_back();
  found.tick = tick;
  found.has_tree = false;
  collect({tick}, found.entities);
  if (source_.world()->history.may_have_late_writes(tick)) {
    collect({tick, tick + 1}, as_sent_);
    merge(found.entities, as_sent_, merged_);
    found.entities.swap(merged_);
  }
  Tick& watched = source_.world()->watched_through;
  watched = std::max(watched, tick);
  return found;
}

void BoundsHistory::collect(const ClientView& view, std::vector<EntityBounds>& out) {
  out.clear();
  listed_.clear();
  source_.list(view, listed_);
  for (const Entity entity : listed_) {
    if (const std::optional<EntityBounds> bounds = placer_.bounds_of(entity, view)) {
      out.push_back(*bounds);
    }
  }
}

}  // namespace tactus::detail
