#pragma once

#include <vector>

#include "import/bedrock/angles.hpp"

namespace tactus::detail::bedrock {

/// Moves the points of a chain so that its last reaches for the goal. Its first point and its
/// lengths stay. The method is Aristidou and Lasenby's FABRIK. It stops where Blockbench's does,
/// within one unit, so that it finds the same one of the many poses that reach.
std::vector<Vector> solve_fabrik(std::vector<Vector> points, const Vector& goal);

}  // namespace tactus::detail::bedrock
