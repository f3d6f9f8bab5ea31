#pragma once

#include "tactus/source/model.hpp"

namespace tactus::detail {

/// Moves the clips of `other` into `model`, so that each poses as it did in its own file. Joints
/// and morphs are matched by name, and added where they are new. Refuses a different skeleton.
void merge_clips(source::Model& model, source::Model other);

}  // namespace tactus::detail
