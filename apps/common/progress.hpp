#pragma once

#include "tactus/bake/bake.hpp"

namespace tactus::apps {

/// Shows progress on standard error once the work has gone on for a while: one line that is redrawn
/// on a terminal, and a line now and then in a log.
Result<Baked> bake_with_progress(const source::Model& model, BakeOptions options);

}  // namespace tactus::apps
