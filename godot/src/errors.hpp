#pragma once

#include "math/text.hpp"
#include "source/input_error.hpp"

// The extension throws what goes wrong. The call from the engine catches it, and prints it with the
// node's path and the method's name.
namespace tactus::godot {

using detail::InputError;
using detail::or_refuse;
using detail::quote;
using detail::refuse;
using detail::within;
using detail::words;

}  // namespace tactus::godot
