#pragma once

#include "import/mods/file_index.hpp"
#include "import/warnings.hpp"
#include "tactus/source/model.hpp"

namespace tactus::detail::bedrock {

inline constexpr const char* choose_texture =
    "; to choose, bake it alone with --texture, or set the Texture import option";

/// The pictures that a path such as "textures/entity/bat" could mean, with or without its
/// extension. If none lies there, they are the nearest with that file name.
Files find_pictures(const FileIndex& index, const std::string& path, const SourceFile& near);

/// The texture of a model that no entity describes: the likeliest by its name, its size, and how
/// well the mesh's faces cover what is painted. `size` is the geometry's, or zero. It warns where
/// there is doubt, and gives null if nothing fits.
const SourceFile* find_texture(const FileIndex& index, const SourceFile& model,
                               const std::string& geometry, const source::Mesh& mesh,
                               PictureSize size, Warnings& warnings);

}  // namespace tactus::detail::bedrock
