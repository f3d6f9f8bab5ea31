#pragma once

#include <memory>
#include <vector>

#include "math/solids.hpp"
#include "playback/sample/sample_data.hpp"
#include "pose/hit_shapes/carry_shape.hpp"
#include "pose/hit_shapes/pruned_library.hpp"
#include "pose/hit_shapes/reach.hpp"
#include "pose/pose_stages.hpp"

namespace tactus::detail {

/// What copies of a HitShapes share.
struct ShapeSet {
  /// `carriers` has the joint of each shape.
  ShapeSet(Library whole, std::vector<Shape> given, std::span<const std::size_t> carriers,
           std::optional<std::size_t> origin);

  Library library;
  PrunedLibrary pruned;
  std::vector<Shape> shapes;

  /// For each shape, in the pruned rig.
  std::vector<std::size_t> joints;

  /// From the model's origin, whatever joint is the origin of the poses.
  ReachMeter reach;
  bool has_own_origin;
};

/// The work of a HitShapes.
struct ShapePoser {
  ShapePoser(std::shared_ptr<const ShapeSet> shared, const Kernel& chosen);

  /// The sample must be of its library.
  void pose(const SampleData& sample);

  /// Carries the shapes from that pose into the world.
  void place(const Placement& placement);

  /// The placement of what is attached to the first shape's joint, in that pose.
  [[nodiscard]] Placement carry(const Offset& offset, const Placement& placement) const;

  std::shared_ptr<const ShapeSet> set;
  const RigData& rig;
  const Kernel& kernel;
  BlendPlan plan;
  PoseStages stages;
  AlignedVector<std::int32_t> model;

  std::vector<Shape> placed;

  /// Nothing for one that is hidden.
  std::vector<std::optional<Solid>> solids;
  std::vector<std::size_t> touched;
};

}  // namespace tactus::detail
