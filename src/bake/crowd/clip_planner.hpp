#pragma once

#include <vector>

#include "bake/crowd/frame_spacing.hpp"

namespace tactus::detail {

/// The frames chosen for one clip.
struct ClipPlan {
  /// What kept it from the extra frames that it needs.
  enum class Obstacle : std::uint8_t { nothing, clip_limit, crowd_limit };

  /// What straight lines between its frames may stray by.
  float allowance = 0;
  FrameSpacing spacing;
  Obstacle obstacle = Obstacle::nothing;
};

/// Chooses each clip's frames, within what a crowd can hold.
class ClipPlanner {
 public:
  ClipPlanner(const WeldedMesh& mesh, const Pack& pack, CrowdMode mode, Deformer& deformer);

  /// One for each of the pack's clips.
  [[nodiscard]] std::span<const ClipPlan> plans() const { return plans_; }

  void plan_by_rate(double frame_rate);

  /// There is an allowance for each clip. One that has not changed keeps its plan.
  void plan_by_error(std::span<const float> allowances);

 private:
  void check_room(std::size_t frames) const;
  void replace(ClipPlan& plan, FrameSpacing spacing);
  void add_extra_frames(const Clip& clip, ClipPlan& plan);

  const Pack& pack_;
  Deformer& deformer_;
  std::size_t words_per_frame_;
  std::vector<ClipPlan> plans_;

  /// Of all the plans, and the rest pose.
  std::size_t frame_count_;
};

}  // namespace tactus::detail
