#pragma once

#include "bind/engine.hpp"
#include "tactus/playback/placement.hpp"
#include "tactus/source/geometry.hpp"

// The transforms of nodes, in double precision and as placements.
namespace tactus::godot {

source::Matrix to_matrix(const gd::Transform3D& transform);
source::Matrix to_matrix(const Placement& placement);
gd::Transform3D to_engine(const source::Matrix& matrix);

/// With its turn as a rotation, so that it can be interpolated and takes few bytes to replicate.
Placement split_into_placement(const source::Matrix& matrix);

/// From a node's own space to the world's. Unlike the engine's global transform, it is exact enough
/// that two nodes which move together stay still to one another.
source::Matrix world_matrix_of(const gd::Node3D& node);

/// From the world's space to a node's own. It has no effect if the node is scaled to nothing.
source::Matrix inverse_world_matrix_of(const gd::Node3D& node);

}  // namespace tactus::godot
