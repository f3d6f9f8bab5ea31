#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tactus/math/text.hpp"

namespace tactus::detail {

/// "it has 20000 joints; the limit is 16384"
std::string over_limit(std::uint64_t count, std::string_view what, std::uint64_t limit);

}  // namespace tactus::detail
