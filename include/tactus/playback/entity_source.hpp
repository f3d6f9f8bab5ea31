#pragma once

#include <vector>

#include "tactus/playback/placement.hpp"
#include "tactus/playback/sample.hpp"

namespace tactus {

class HitShapes;

/// Entities that can be attached to one another and be hit. A World and a Client have their own.
/// Only a host that keeps a World for each entity needs to write one. It gives each a handle.
class EntitySource {
 public:
  EntitySource() = default;
  EntitySource(const EntitySource&) = delete;
  EntitySource& operator=(const EntitySource&) = delete;
  virtual ~EntitySource() = default;

  /// What a query sees if it names no view.
  [[nodiscard]] virtual ClientView present() const = 0;

  /// The earliest tick that it can sample.
  [[nodiscard]] virtual Tick oldest() const = 0;

  /// Appends those that may have been there.
  virtual void list(const ClientView& view, std::vector<Entity>& out) = 0;

  /// Returns false if it was not there.
  virtual bool sample(Entity entity, const ClientView& view, Sample& out) = 0;

  /// Null for those of its library.
  virtual HitShapes* own_shapes(Entity /*entity*/) { return nullptr; }
};

}  // namespace tactus
