#pragma once

#include <cstddef>
#include <vector>

#include "tactus/source/model.hpp"

// The project's own sample characters, for the benchmarks, the tests and the showcase.
namespace tactus::apps {

/// Adds a joint, and binds the model's one skin to it. `pivot` is in model space.
std::size_t add_skinned_joint(source::Model& model, const std::string& name,
                              std::optional<std::size_t> parent, const source::Vector& pivot);

/// The model must have a joint of that name.
std::size_t find_joint(const source::Model& model, const std::string& name);

/// A skinned character, 1.8 m tall and facing +z, with a rigid visor, a morph target and six clips.
source::Model make_mannequin();

/// The clips for the joints that make_mannequin() names.
std::vector<source::Clip> make_mannequin_clips(const source::Model& model);

/// A painted character for the showcase, with the mannequin's joints and seven clips.
source::Model make_robot();
std::vector<source::Clip> make_robot_clips(const source::Model& model);

/// The robot with the clips of the showcase's duel. It also has a `root` joint for root motion, and
/// `foot_ik.l` and `foot_ik.r`, which go where the feet would on level ground.
source::Model make_fighter();
std::vector<source::Clip> make_fighter_clips(const source::Model& model);

/// The fighter's sword, which points along +z from its grip, and has one clip.
source::Model make_sword();

/// Writes what these characters use of a model as a GLB file.
std::vector<std::byte> to_glb(const source::Model& model);

}  // namespace tactus::apps
