#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "bind/builtins.hpp"
#include "errors.hpp"
#include "tactus/math/real.hpp"

// What the bake of an AnimationTree and its player agree on. Each node and parameter of the graph
// is named by its path in the tree, such as "parameters/Walk/blend_position".
namespace tactus::godot {

/// The engine allows no bracket in an animation's name.
inline constexpr std::string_view tree_graph = "[tree]";
inline constexpr std::string_view tree_root = "parameters";

/// It goes before an advance expression, to name the parameter that holds its result.
inline constexpr std::string_view expression_prefix = "expression/";

/// Rounds towards the nearest whole number. A script that eases a weight to 0 or 1 by reading it
/// back then gets there, and does not stall just short.
inline Fixed to_tree_number(double real) {
  const double whole = std::round(require_finite(real));
  return to_fixed(whole + std::trunc((real - whole) * Fixed::raw_one) / Fixed::raw_one);
}

/// For a blend position. One that is beside a whole number, as a turned vector often is, stays on
/// its side of that, since the side decides which points keep playing.
inline Fixed to_tree_position(double real) {
  const Fixed rounded = to_tree_number(real);
  if (rounded != floor(rounded) || real == to_double(rounded)) {
    return rounded;
  }
  return rounded + Fixed::from_raw(real < to_double(rounded) ? -1 : 1);
}

/// Such a position reads back as approximately equal to the whole number.
inline double from_tree_position(Fixed position) {
  const Fixed whole = round(position);
  if (abs(position - whole).raw() != 1) {
    return to_double(position);
  }
  const double least = 1e-6 * std::max(1.0, std::abs(to_double(whole)));
  return to_double(whole) + (position < whole ? -least : least);
}

inline bool is_blend_position(std::string_view parameter) {
  return parameter.ends_with("/blend_position");
}

inline Vec2 to_tree_vector(const gd::Vector2& vector) {
  return {to_tree_number(static_cast<double>(vector.x)),
          to_tree_number(static_cast<double>(vector.y))};
}

}  // namespace tactus::godot
