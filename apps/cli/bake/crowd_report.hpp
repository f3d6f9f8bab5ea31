#pragma once

#include <iosfwd>

#include <nlohmann/json_fwd.hpp>

#include "tactus/pack/pack.hpp"

// What "tactus bake" and "tactus info" say of a pack's crowd data.
namespace tactus::apps {

/// It prints nothing for a pack that has none.
void print_crowd(std::ostream& out, const Pack& pack);

nlohmann::ordered_json crowd_to_json(const Pack& pack);

}  // namespace tactus::apps
