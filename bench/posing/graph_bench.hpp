#pragma once

#include "report.hpp"
#include "tactus/bake/bake.hpp"

namespace tactus::bench {

/// Adds the figures of 1,000 steered graphs: posing, saving, replicating and rolling back.
void measure_graphs(const std::string& rig, const source::Model& model, const Baked& baked,
                    Report& report);

}  // namespace tactus::bench
