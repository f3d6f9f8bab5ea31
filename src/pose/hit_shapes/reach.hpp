#pragma once

#include <span>
#include <vector>

#include "playback/library/library_data.hpp"
#include "tactus/math/shapes.hpp"

namespace tactus::detail {

/// Bounds for some shapes, in the model's space. They are vast if Molang moves the shapes.
struct Reach {
  /// From the origin, to any point of them.
  Fixed distance;

  /// Of any of their joints.
  Fixed scale;
};

/// How far a shape goes from the origin of its own space.
Fixed extent_of(const Shape& shape);

/// Finds a Reach with no pose. It lays the bones end to end, each at its longest, so it holds
/// however clips, aiming and IK turn them.
class ReachMeter {
 public:
  ReachMeter(const LibraryData& library, std::span<const Shape> shapes,
             std::span<const std::size_t> joints);

  /// It holds for as long as the state is given no command.
  [[nodiscard]] Reach of(const EntityState& state) const;

 private:
  /// The length of a joint's translation, or its largest scale.
  struct Size {
    /// In some clips or at rest, and the farthest that those take it from rest.
    Fixed largest;
    Fixed change;

    void include(const Size& other) {
      largest = std::max(largest, other.largest);
      change = std::max(change, other.change);
    }
  };

  struct Sizes {
    Size length;
    Size scale;

    void include(const Sizes& other) {
      length.include(other.length);
      scale.include(other.scale);
    }
  };

  /// A joint that carries a shape, or is above one.
  struct Bone {
    Joint joint = 0;
    std::optional<std::size_t> parent;
    std::optional<Fixed> extent;

    /// The library's overrides of its position or scale, and the most that feet lower it.
    std::vector<const OverrideData*> overrides;
    Fixed drop;

    Sizes at_rest;

    /// For each of the library's clips and graphs, and last for all of them.
    std::vector<Sizes> by_clip;
  };

  void add_modifiers_of(Bone& bone);
  void add_sizes();
  void add_own_sizes(std::size_t clip);
  void add_bedrock_sizes(Bone& bone) const;

  /// When as many as `gain` clips add up.
  [[nodiscard]] Fixed scale_under(const Size& scale, std::int64_t gain) const;

  const LibraryData& library_;

  /// Parents first.
  std::vector<Bone> bones_;
};

}  // namespace tactus::detail
