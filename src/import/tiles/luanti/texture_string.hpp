#pragma once

#include <string>
#include <string_view>

#include "import/tiles/read_context.hpp"

// Luanti's texture names, such as "lava.png^(crust.png^[opacity:128)".
namespace tactus::detail::tiles {

/// What follows this is a PNG file in base64. A FindPicture is asked for both, since hosts decode.
inline constexpr std::string_view inline_png = "[png:";

/// It throws an InputError.
std::vector<std::byte> inline_png_file(std::string_view name);

struct Texture {
  Picture picture;

  /// Whether a modifier has turned or cropped it, so that its companions no longer line up.
  bool has_moved = false;
};

/// A modifier that it does not know is skipped, with a warning. It throws an InputError.
Texture evaluate_texture(ReadContext& context, std::string_view text);

/// The file that a texture starts from. Empty if it starts with a modifier.
std::string first_picture_in(std::string_view text);

}  // namespace tactus::detail::tiles
