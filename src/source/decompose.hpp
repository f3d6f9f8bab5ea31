#pragma once

#include <optional>

#include "tactus/source/model.hpp"

namespace tactus::source {

/// matrix = outer * inner. One Transform cannot hold a shear, but two can.
struct Decomposition {
  Transform outer;

  /// A pure rotation, needed only if the matrix shears.
  std::optional<Transform> inner;
};

/// Takes any finite matrix, mirrored and flattened ones too.
Decomposition decompose(const Matrix& matrix);

}  // namespace tactus::source
