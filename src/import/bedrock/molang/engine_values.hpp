#pragma once

#include <vector>

#include "import/json.hpp"
#include "tactus/molang/program.hpp"

namespace tactus::detail::bedrock {

/// What the game or GeckoLib gives queries and variables for a living entity at rest, where that is
/// not 0. It takes the entity's "description", or null.
std::vector<molang::Default> engine_defaults(const Json& description);

}  // namespace tactus::detail::bedrock
