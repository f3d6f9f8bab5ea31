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

/// It goes before a port's number, to name the node that stands for nothing being connected there.
inline constexpr std::string_view missing_input_prefix = "input ";

/// The engine takes a weight below this as zero.
inline constexpr double least_weight = 1e-5;

/// Rounds towards the nearest whole number, and onto it where the engine's weights would. A script
/// that eases a weight to 0 or 1 by reading it back then gets there, and does not stall just short.
inline Fixed to_tree_number(double real) {
  const double whole = std::round(require_finite(real));
  const double gap = std::abs(real - whole);
  const double steps = gap < least_weight ? 0 : std::max(std::floor(gap * Fixed::raw_one), 1.0);
  return to_fixed(whole + std::copysign(steps, real - whole) / Fixed::raw_one);
}

/// For a blend position. One that is beside a point stays on its side of it, since the side decides
/// which points keep playing.
inline Fixed to_tree_position(double real) {
  const Fixed rounded = to_tree_number(real);
  constexpr Fixed step = Fixed::from_raw(1);

  // A turned or eased vector is often beside a whole number.
  if (rounded == floor(rounded) && real != to_double(rounded)) {
    return real < to_double(rounded) ? rounded - step : rounded + step;
  }
  // A script's 0.3 is below a point at 0.3, which the engine holds as a float.
  const bool is_typed_in = std::round(real * 1000) / 1000 == real;
  return is_typed_in && real < static_cast<double>(static_cast<float>(real)) ? rounded - step
                                                                             : rounded;
}

/// The least step from a whole number reads back as `gap` from it.
inline double from_tree_number(Fixed number, double gap) {
  const Fixed whole = round(number);
  if (abs(number - whole).raw() != 1) {
    return to_double(number);
  }
  return to_double(whole) + (number < whole ? -gap : gap);
}

/// Setting it again changes nothing, and any easing takes it onto the whole number.
inline double from_tree_number(Fixed number) {
  return from_tree_number(number, least_weight * 1.001);
}

/// It is then approximately equal to the whole number.
inline double from_tree_position(Fixed position) {
  return from_tree_number(position, 1e-6 * std::max(1.0, std::abs(to_double(position))));
}

inline bool is_blend_position(std::string_view parameter) {
  return parameter.ends_with("/blend_position");
}

inline Vec2 to_tree_vector(const gd::Vector2& vector) {
  return {to_tree_number(static_cast<double>(vector.x)),
          to_tree_number(static_cast<double>(vector.y))};
}

}  // namespace tactus::godot
