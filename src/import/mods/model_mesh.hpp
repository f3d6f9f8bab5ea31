#pragma once

#include "import/bedrock/bbmodel.hpp"
#include "import/mods/assembly.hpp"

// Giving a model its rig, its mesh and its materials.
namespace tactus::detail::bedrock {

/// From its geometry, as its entity's render controllers draw it if it has any. Returns the clip
/// that shows and hides its parts, if it needs one.
std::optional<source::Clip> build_from_geometry(Assembly& assembly);

/// It takes the project's geometry.
void build_from_project(Assembly& assembly, Project& project);

}  // namespace tactus::detail::bedrock
