#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tactus/crowd/crowd_model.hpp"
#include "tactus/playback/world.hpp"
#include "tactus/pose/simd.hpp"

namespace tactus {
namespace detail {
struct CrowdData;
}

/// Where a crowd is seen from, in the space of its members' transforms.
struct CrowdView {
  /// A unit normal that points out of the view, and an offset: a point is outside if
  /// dot(normal, point) + offset is above zero. A plane of zeros culls nothing.
  std::array<Float4, 6> planes{};
  Float3 eye{};

  /// Where the second level of detail begins, in sizes of the member. Each further level begins at
  /// twice the distance of the one before. Zero keeps the first level everywhere.
  float detail_distance = 7;

  /// The longest shadow. Members that are out of view by less are drawn for their shadows.
  float shadow_reach = 0;

  /// Added to every member's bounds, for whatever moves vertices beyond what was baked.
  float extra_cull_margin = 0;

  /// In bone mode, members that blend, have layers or read Molang get exact poses from the CPU, and
  /// so do any within this distance. If they are more than the maximum, the nearest do.
  float exact_distance = 0;
  std::size_t max_exact_members = 8192;

  friend bool operator==(const CrowdView&, const CrowdView&) = default;
};

/// One instanced draw of each surface.
struct CrowdBatch {
  std::size_t level = 0;
  bool is_shadow_only = false;
  std::size_t count = 0;

  /// For each instance, its entity's index.
  CrowdTexture members;
};

/// What a renderer needs besides the model.
struct CrowdDrawing {
  /// The one uniform that changes with time.
  std::uint32_t clock = 0;
  CrowdTexture placements;
  CrowdTexture records;
  CrowdTexture palettes;

  /// One for each level, and then the same again for shadows.
  std::vector<CrowdBatch> batches;

  /// It holds every member, and only grows.
  Bounds bounds;
  std::size_t exact_count = 0;

  /// Whether any member has ever been mirrored, which turns its faces inside out.
  bool has_mirrored = false;
};

/// A World's saved state, together with what a Crowd adds to its entities.
struct SavedCrowd {
  struct Member {
    Entity entity;
    Matrix3x4<float> transform{};
    Float4 color{};
  };

  /// Checks that a Crowd would take each member. The World checks its own part when it loads it.
  static Result<SavedCrowd> from_bytes(std::span<const std::byte> bytes);
  [[nodiscard]] std::vector<std::byte> to_bytes() const;

  std::vector<std::byte> world;
  std::vector<Member> members;
};

/// Draws entities of one model, by keeping the textures that a vertex shader animates them from.
///
/// It only reads their state, so they are commanded, rolled back and replicated like any others.
/// A member whose entity does not exist is not drawn, and comes back if a rewind restores it.
class Crowd {
 public:
  static constexpr std::size_t max_members = std::size_t{1} << 22;

  /// Samples an entity at a time within the present tick, or returns false if it does not exist.
  /// It may call anything but update(). It may move the Crowd, or destroy it and so hear no more.
  using Sampler = std::function<bool(Entity entity, Fixed time, Sample& out)>;

  /// A path that this machine cannot run falls back to scalar.
  static Result<Crowd> create(const Pack& pack, SimdPath path = best_simd_path());

  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  [[nodiscard]] const CrowdModel& model() const;

  /// Whether a transform or a color may have these numbers: finite, and at most 1e12.
  static bool accepts(std::span<const float> numbers);

  /// Moves a member, or makes the entity one, in place of any other with its index.
  Result<void> place(Entity entity, const Matrix3x4<float>& transform);

  /// The shader gets it as it is. A new member is white.
  Result<void> set_color(Entity entity, const Float4& color);
  Result<void> remove(Entity entity);

  /// Both give nothing if it is not a member.
  [[nodiscard]] std::optional<Matrix3x4<float>> transform(Entity entity) const;
  [[nodiscard]] std::optional<Float4> color(Entity entity) const;

  /// The members whose hit shapes a ray might touch, in order of index. The margin, in the model's
  /// units, is for shapes that reach far beyond the mesh.
  [[nodiscard]] std::vector<Entity> members_along(const Float3& origin, const Float3& direction,
                                                  float margin = 0) const;

  /// Brings drawing() up to the World's tick, and `ahead` of it by less than one more. It finds for
  /// itself which entities have changed.
  Result<void> update(World& world, const CrowdView& view, Fixed ahead = 0);

  /// The same for entities from elsewhere, such as a Client. Call touch() for each that changes.
  Result<void> update(const Sampler& sampler, Fixed time, const CrowdView& view);
  void touch(Entity entity);

  [[nodiscard]] const CrowdDrawing& drawing() const;

  /// Call it once the changed layers of drawing() have been uploaded.
  void forget_changes();

 private:
  explicit Crowd(std::unique_ptr<detail::CrowdData> data);

  std::unique_ptr<detail::CrowdData> data_;
};

}  // namespace tactus
