#pragma once

#include "pack/bits.hpp"
#include "playback/library/registry.hpp"
#include "playback/saving/envelope.hpp"

namespace tactus::detail {

/// Rewrites a body of version 1 or 2, which are alike, as one of the present version. Reading that
/// is what checks its ranges.
Result<void> migrate_from_version_2(const Envelope& saved, const Registry& registry,
                                    BitWriter& out);

}  // namespace tactus::detail
