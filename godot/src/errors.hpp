#pragma once

// The extension throws what goes wrong. The call from the engine catches it, and prints it with the
// node's path and the method's name.

#include "tactus/io/input_error.hpp"
#include "tactus/math/text.hpp"
