#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tactus/math/result.hpp"
#include "tactus/math/shapes.hpp"
#include "tactus/playback/character.hpp"
#include "tactus/playback/library.hpp"
#include "tactus/playback/sample.hpp"
#include "tactus/pose/simd.hpp"

namespace tactus {

/// Where the game has put a character.
struct Placement {
  Vec3 position;
  Quat rotation;
  Fixed scale = 1;

  /// Where the character's x, y and z axes go, before the rest. They may mirror, stretch or shear.
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

struct Hit {
  /// Its index among the shapes.
  std::size_t shape = 0;
  Fixed distance;
  Vec3 point;
};

/// Shapes on the joints of one library's entities. It poses only the joints that carry a shape and
/// those above them, with the same bits as a whole pose.
///
/// One serves any number of entities, one after another, and does not allocate. Give each thread a
/// copy: copies share the clips.
class HitShapes {
 public:
  static Result<HitShapes> create(const Library& library, std::span<const HitShape> shapes,
                                  SimdPath path = best_simd_path());

  /// The same for an engine that moves the upper joints itself: a placement is then that of the
  /// joint named `origin`, which must be above every shape's.
  static Result<HitShapes> create(const Library& library, std::span<const HitShape> shapes,
                                  std::string_view origin, SimdPath path = best_simd_path());

  HitShapes(const HitShapes& other);
  HitShapes(HitShapes&& other) noexcept;
  HitShapes& operator=(HitShapes other) noexcept;
  ~HitShapes();

  /// How many of the rig's joints it poses.
  [[nodiscard]] std::size_t joint_count() const;

  /// Puts the shapes where a sample has them, for the functions below. To compensate for lag, give
  /// it a sample of a past tick, and the character's placement at that tick.
  Result<void> place(const Sample& sample, const Placement& placement = {});

  /// Empty until place() has succeeded.
  [[nodiscard]] std::span<const Shape> placed() const;

  /// The nearest hit, and of equals the first shape.
  [[nodiscard]] std::optional<Hit> raycast(const Ray& ray) const;

  /// The indices of the shapes that touch another. They last until the next call.
  std::span<const std::size_t> overlapping(const Shape& shape);

 private:
  struct Workspace;

  explicit HitShapes(std::unique_ptr<Workspace> workspace);

  std::unique_ptr<Workspace> workspace_;
};

}  // namespace tactus
