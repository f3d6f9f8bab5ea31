#pragma once

#include <optional>

#include "playback/library/registry.hpp"
#include "tactus/playback/world.hpp"

namespace tactus::detail {

/// A state, with the names that its controllers refer to.
struct NamedState {
  const EntityState& state;
  const ControllerNames& names;
};

/// The first field that differs. The caller fills in the entity.
std::optional<Difference> first_difference(const NamedState& saved, const NamedState& present,
                                           const Registry& registry);

}  // namespace tactus::detail
