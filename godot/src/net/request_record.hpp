#pragma once

#include <string_view>

#include "bind/variant.hpp"
#include "tactus/net/server.hpp"

namespace tactus::godot {

/// Empty unless it is a play or a queue.
std::string_view animation_in(const Command& command);

/// All that an owner has asked for, as TactusSync.get_request() gives it.
gd::Dictionary record_of(const Request& request);

}  // namespace tactus::godot
