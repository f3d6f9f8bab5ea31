#pragma once

#include "pack/bytes.hpp"
#include "playback/library/registry.hpp"

namespace tactus::detail {

/// Games store these with their replays, so it does not follow the saved format: it is the hash of
/// every field in plain bytes. `scratch` keeps its capacity.
std::uint64_t checksum_of_state(const EntityState& state, const Registry& registry, Bytes& scratch);

}  // namespace tactus::detail
