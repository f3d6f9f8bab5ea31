#pragma once

#include <string>
#include <string_view>

#include "tactus/pack/pack.hpp"

namespace tactus::apps {

/// An error that offers clips whose names contain the one given, or else the first few.
std::string no_such_clip(const Pack& pack, std::string_view name);

}  // namespace tactus::apps
