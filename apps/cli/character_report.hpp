#pragma once

#include <ostream>

#include <nlohmann/json_fwd.hpp>

#include "tactus/pack/pack.hpp"

// What "tactus info" says of a pack's graphs, parameters, masks and hit shapes.
namespace tactus::apps {

/// Null if it has none.
nlohmann::ordered_json character_to_json(const Pack& pack);
void print_character(std::ostream& out, const Pack& pack);

}  // namespace tactus::apps
