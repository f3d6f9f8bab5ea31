#pragma once

#include <string>
#include <vector>

#include "resources/baked_library.hpp"

// Telling when a crowd's bake no longer matches its scene.
namespace tactus::godot {

/// Keeps in a new bake what its animations' fingerprints do not cover.
void record_source_scene(const gd::Node& root, const gd::Instance<BakedLibrary>& library);

/// What differs between a scene's file and a bake of it. Nothing if there is no such file.
std::vector<std::string> find_stale_in_scene(const gd::String& path,
                                             const gd::Instance<BakedLibrary>& library);

}  // namespace tactus::godot
