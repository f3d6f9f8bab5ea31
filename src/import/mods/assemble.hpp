#pragma once

#include "import/mods/model_choice.hpp"
#include "tactus/import/import.hpp"

namespace tactus::detail::bedrock {

/// One model, with the clips, controllers and textures among the files that are its own.
/// It throws an InputError.
Imported assemble(const FileIndex& index, const ModelChoice& choice, const ImportOptions& options);

}  // namespace tactus::detail::bedrock
