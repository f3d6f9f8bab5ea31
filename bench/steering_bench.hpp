#pragma once

#include <string>
#include <utility>
#include <vector>

namespace tactus::bench {

using Figures = std::vector<std::pair<std::string, double>>;

/// What entities cost that are steered on every tick, and how a server copes with a full link.
Figures measure_steering();

}  // namespace tactus::bench
