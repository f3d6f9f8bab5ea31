#pragma once

#include "report.hpp"
#include "tactus/bake/bake.hpp"

namespace tactus::bench {

/// Adds the figures of characters that aim and place their feet: posing them, and shooting at them.
void measure_characters(const std::string& rig, const source::Model& model, const Baked& baked,
                        Report& report);

}  // namespace tactus::bench
