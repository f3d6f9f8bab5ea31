#pragma once

#include "pose/modifiers/pose_editor.hpp"

// Each turns joints as if its weight were 1. Targets are in the model's space, in stored units.
namespace tactus::detail {

void look_at(PoseEditor& pose, const LookAtData& look, const q28::Vector& target);

void solve_limb(PoseEditor& pose, const LimbData& limb, const q28::Vector& target,
                const std::optional<q28::Vector>& pole);

void solve_chain(PoseEditor& pose, const ChainData& chain, const q28::Vector& target);

void solve_turned_limb(PoseEditor& pose, LimbData limb, const q28::Vector& target,
                       const std::optional<q28::Vector>& pole, const q28::Rotation& end_rotation);
void solve_godot_limb(PoseEditor& pose, const GodotTwoBoneData& ik, const q28::Vector& target,
                      const q28::Vector& pole);

void solve_godot_chain(PoseEditor& pose, const GodotChainData& ik, const q28::Vector& target);

}  // namespace tactus::detail
