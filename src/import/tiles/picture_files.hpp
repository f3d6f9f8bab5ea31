#pragma once

#include <filesystem>
#include <vector>

#include "import/json.hpp"
#include "tactus/import/tiles.hpp"

// Where the pictures of a description lie on disk. Each file that is read is added to `read`.
namespace tactus::detail::tiles {

/// A name is a path from the first of the folders that has it.
FindPicture pictures_in(std::vector<std::filesystem::path> folders,
                        std::vector<std::filesystem::path>& read);

/// A name is a bare file name, anywhere under the folder or the mods that the game lists.
FindPicture pictures_of_game(const std::filesystem::path& folder, const Json& game,
                             std::vector<std::filesystem::path>& read);

}  // namespace tactus::detail::tiles
