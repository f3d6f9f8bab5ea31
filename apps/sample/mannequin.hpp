#pragma once

#include <cstddef>
#include <vector>

#include "tactus/source/model.hpp"

// The project's own sample character, for the demo, the benchmark and the tests.
namespace tactus::apps {

/// A skinned figure, 1.8 m tall and facing +z, with a rigid visor, a morph target and six clips.
source::Model make_mannequin();

/// The clips for the joints that make_mannequin() names.
std::vector<source::Clip> make_mannequin_clips(const source::Model& model);

/// Writes what make_mannequin() uses of a model as a GLB file.
std::vector<std::byte> to_glb(const source::Model& model);

}  // namespace tactus::apps
