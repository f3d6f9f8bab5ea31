#pragma once

#include <string>

#include "import/tiles/read_context.hpp"

namespace tactus::detail::tiles {

/// The maps of a Bedrock texture set, as LabPBR has them. Each may be empty.
struct TextureSet {
  Picture normal;
  Picture specular;
};

/// Reads the NAME.texture_set.json beside a picture, if there is one. A fault is a warning.
TextureSet read_texture_set(ReadContext& context, const std::string& picture);

/// Bedrock's paths have no extension. If nothing fits, this is the name that the error will show.
std::string bedrock_picture(ReadContext& context, const std::string& path);

}  // namespace tactus::detail::tiles
