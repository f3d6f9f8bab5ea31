#pragma once

#include <filesystem>

#include "tactus/bake/bake.hpp"

namespace tactus::test {

/// Imports and bakes a glTF file, and expects every joint, morph weight and skinning matrix to stay
/// within the tolerance of the Oracle: on keys, beside them, between them and past both ends.
/// `rig_size` replaces the Oracle's, for a rig that has no size at rest.
Baked expect_accurate(const std::filesystem::path& file, const BakeOptions& options = {},
                      double rig_size = 0);

}  // namespace tactus::test
