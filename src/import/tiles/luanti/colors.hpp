#pragma once

#include <string_view>

#include "tactus/flipbook/picture.hpp"

namespace tactus::detail::tiles {

/// #RGB, #RGBA, #RRGGBB, #RRGGBBAA, or a CSS name with an optional #A or #AA. It throws an
/// InputError.
Rgba color_in(std::string_view text);

/// The same, but eight digits are #AARRGGBB.
Rgba color_with_alpha_first(std::string_view text);

}  // namespace tactus::detail::tiles
