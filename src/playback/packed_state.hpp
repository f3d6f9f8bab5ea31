#pragma once

#include <cstddef>

#include "playback/state.hpp"

// A state as one run of memory, for this process alone. saved_state.hpp has the portable form.
namespace tactus::detail {

std::size_t packed_size(const EntityState& state);

/// Both take memory aligned to 8 bytes.
void pack_state(const EntityState& state, std::byte* out);
void unpack_state(const std::byte* packed, EntityState& state);

}  // namespace tactus::detail
