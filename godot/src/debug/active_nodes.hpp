#pragma once

#include "instance/compiled_library.hpp"

namespace tactus::godot {

/// A row for each controller, and under it for each node and clip that has a part in the pose. A
/// row has its `depth`, `name`, `detail` and `weight`.
gd::Array list_active_nodes(Sample& sample, const CompiledLibrary& library);

/// The heaviest clip of each controller, such as "run, wave".
std::string summarize_clips(Sample& sample);

}  // namespace tactus::godot
