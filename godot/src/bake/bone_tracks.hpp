#pragma once

#include <map>
#include <span>
#include <string>

#include "bake/engine_track.hpp"
#include "tactus/source/model.hpp"

namespace tactus::godot {

bool is_bone_track(const EngineTrack& track);

/// Makes one rig of the skeletons that a player animates.
///
/// Each skeleton is a joint named by its path and a colon, with its bones below. A bone keeps its
/// name unless an earlier skeleton has used that; then the skeleton's joint goes before it.
class RigBuilder {
 public:
  /// Given the bone tracks of every animation.
  explicit RigBuilder(std::span<const EngineTrack* const> tracks);

  /// With a skin for each skeleton, bound at rest.
  [[nodiscard]] const source::Model& model() const { return model_; }

  /// By the name of each skeleton's joint.
  [[nodiscard]] const gd::Dictionary& motion_scales() const { return motion_scales_; }

  [[nodiscard]] std::size_t joint_of(const EngineTrack& track) const;

  [[nodiscard]] source::Track to_joint_track(const EngineTrack& track, int tick_rate) const;

 private:
  void add_skeleton(const std::string& path, const gd::Skeleton3D& skeleton);

  source::Model model_;
  gd::Dictionary motion_scales_;

  /// By track path.
  std::map<std::string, std::size_t> joints_;
};

/// What the engine multiplies a track's positions by.
double motion_scale_of(const EngineTrack& track);

}  // namespace tactus::godot
