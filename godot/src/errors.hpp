#pragma once

// The extension throws what goes wrong. The call from the engine catches it, and prints it with the
// node's path and the method's name.

#include <cmath>

#include "tactus/io/input_error.hpp"
#include "tactus/math/text.hpp"

namespace tactus::godot {

inline double require_finite(double real) {
  if (!std::isfinite(real)) {
    refuse("the value is not a finite number");
  }
  return real;
}

}  // namespace tactus::godot
