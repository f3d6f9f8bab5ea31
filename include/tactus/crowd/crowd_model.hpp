#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tactus/crowd/crowd_texture.hpp"
#include "tactus/math/result.hpp"
#include "tactus/pack/material.hpp"
#include "tactus/pack/pack.hpp"

// What a pack holds for drawing crowds. Lengths are in the model's own unit.
namespace tactus {

using Float2 = std::array<float, 2>;
using Float3 = std::array<float, 3>;
using Float4 = std::array<float, 4>;

enum class CrowdMode : std::uint8_t {
  /// Each frame holds every vertex, so any deformation works.
  vertex,

  /// Each frame holds every bone, so the size does not depend on the mesh.
  bone,
};

struct Bounds {
  Float3 low{};
  Float3 high{};
};

struct CrowdVertex {
  /// At rest.
  Float3 position{};
  Float3 normal{};
  Float4 tangent{};
  Float2 uv{};
  Float4 color{};

  /// The columns of a frame that move it: four bones, or in vertex mode only the first.
  std::array<std::uint32_t, 4> columns{};
  Float4 weights{};
};

/// All that has one material.
struct CrowdSurface {
  Material material;

  /// Its index among the source model's materials, if it had one.
  std::optional<std::uint32_t> source_material;

  /// Whether to light each triangle by its own normal, and not by those of its vertices.
  bool is_flat = false;
  bool has_colors = false;
  std::vector<CrowdVertex> vertices;

  /// For each level of detail, three indices a triangle, counter-clockwise.
  std::vector<std::vector<std::uint32_t>> levels;

  /// Empty, which is the same as all zeros, or one for each vertex. The material's `mappings` say
  /// which images use them.
  std::vector<Float2> second_uvs;
};

struct CrowdClip {
  /// These frames are evenly spaced, with one at each end.
  std::uint32_t first_frame = 0;
  std::uint32_t frame_count = 1;
  Bounds bounds;

  /// The farthest that a vertex was found from where the pack's own pose puts it.
  float error = 0;

  /// Whether its Molang reads something that frames cannot know. Only bone mode can follow that.
  bool is_live = false;

  /// Those that it has besides, where it jumps or moves too fast for even frames.
  std::uint32_t extra_frame_count = 0;
};

struct CrowdModel {
  static constexpr std::size_t max_levels = 5;

  /// Whether it was baked with bake_crowd().
  static bool is_in(const Pack& pack);

  /// Checks everything, so an untrusted pack is safe.
  static Result<CrowdModel> read(const Pack& pack);

  [[nodiscard]] std::size_t triangle_count(std::size_t level) const;

  /// In mm per 2 m of model.
  [[nodiscard]] double error_mm(const CrowdClip& clip) const;
  [[nodiscard]] double worst_error_mm() const;

  CrowdMode mode = CrowdMode::vertex;

  /// The same for every surface.
  std::size_t level_count = 1;
  std::vector<CrowdSurface> surfaces;

  /// PNG, JPEG, WebP or TGA files.
  std::vector<std::vector<std::byte>> images;

  /// One for each of the pack's clips, and then one for the rest pose.
  std::vector<CrowdClip> clips;

  /// In bone mode, what each column follows.
  Skin bones;

  /// A frame has this many columns.
  std::uint32_t column_count = 0;
  CrowdTexture frames;

  /// What the frames' integers span: positions, and in bone mode each number of a basis.
  Bounds range;
  float basis_range = 0;

  /// The longest side of the model at rest.
  float size = 0;

  /// In bone mode, no blend of its clips takes a vertex farther than this from the origin.
  float reach = 0;

  /// The word of `frames` at which the table of extra frames begins, or zero if there are none.
  std::uint32_t split_table = 0;
};

}  // namespace tactus
