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

namespace detail {
struct ShapePoser;
}

struct Hit {
  /// Its index among the shapes.
  std::size_t shape = 0;
  Fixed distance;
  Vec3 point;

  /// Out of the shape. It faces a ray that starts inside.
  Vec3 normal;
};

/// Shapes on the joints of one library's entities. It poses only the joints that those and their
/// modifiers need, with the same bits as a whole pose. A shape that is scaled to nothing is not
/// hit.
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

  /// Puts the shapes where a sample has them, for the functions below. A HitScene does that for
  /// many entities, at their own placements.
  Result<void> place(const Sample& sample, const Placement& placement = {});

  /// Empty until place() has succeeded.
  [[nodiscard]] std::span<const Shape> placed() const;

  /// The nearest hit, and of equals the first shape.
  [[nodiscard]] std::optional<Hit> raycast(const Ray& ray) const;

  /// The first that a shape touches as it moves by `motion`.
  [[nodiscard]] std::optional<Hit> sweep(const Shape& shape, const Vec3& motion) const;

  /// The indices of the shapes that touch another. They last until the next call.
  std::span<const std::size_t> overlapping(const Shape& shape);

  /// For the library's own use.
  [[nodiscard]] detail::ShapePoser& data() { return *data_; }

 private:
  explicit HitShapes(std::unique_ptr<detail::ShapePoser> data);

  std::unique_ptr<detail::ShapePoser> data_;
};

}  // namespace tactus
