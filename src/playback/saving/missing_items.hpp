#pragma once

#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// Takes out of a state whatever the next library lacks. A controller stops at once if its present
/// clip or its mask has gone. The indices stay those of `library`.
void drop_missing_items(EntityState& state, const LibraryData& library, const LibraryData& next,
                        Tick now);

}  // namespace tactus::detail
