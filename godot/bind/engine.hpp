#pragma once

#include "bind/handle.hpp"

// The engine's classes, with the members that engine_calls.txt lists.
namespace tactus::gd {

#include <engine_classes.inl>

}  // namespace tactus::gd
