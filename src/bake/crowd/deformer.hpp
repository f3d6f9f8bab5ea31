#pragma once

#include <optional>
#include <vector>

#include "bake/crowd/clip_times.hpp"
#include "bake/crowd/mesh/unique_positions.hpp"
#include "tactus/playback/world.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::detail {

/// Puts a mesh where the runtime's own pose has it, so that hit shapes are where members are drawn.
class Deformer {
 public:
  Deformer(const WeldedMesh& mesh, const Pack& pack);

  /// A null clip is the rest pose. The functions below then describe it.
  void pose(const Clip* clip, Fixed position);

  [[nodiscard]] const LocalPose& joints() const { return local_; }
  [[nodiscard]] std::span<const Matrix3x4<float>> bones() const { return bones_; }
  [[nodiscard]] std::vector<PosedVertex> vertices() const;

  /// One for each unique position.
  [[nodiscard]] std::vector<Float3> positions() const { return unique_.skin(bones_, shaped_); }
  [[nodiscard]] const UniquePositions& unique_positions() const { return unique_; }

  /// With the morphs, but not yet moved by any bone.
  [[nodiscard]] std::vector<PosedVertex> unskinned() const;

  /// Whether the clip takes any of the mesh's morphs from its weight at rest. This changes the
  /// pose.
  bool moves_morphs(const Pack& pack, const Clip& clip);

 private:
  void blend(const Clip* clip, Fixed position);
  [[nodiscard]] float weight_of(const WeldedMesh::Shape& shape, const Clip* clip,
                                Fixed position) const;
  void light(std::vector<PosedVertex>& vertices) const;

  const WeldedMesh& mesh_;
  UniquePositions unique_;
  Poser poser_;
  LocalPose local_;
  ModelPose model_;

  /// Only an entity has nested clips and the RESET pose. A Bedrock one would run its scripts.
  World world_;
  std::optional<Entity> entity_;
  const Clip* playing_ = nullptr;
  Sample sample_;

  std::vector<Matrix3x4<float>> bones_;
  std::vector<PosedVertex> shaped_;
  bool is_displaced_ = true;
};

/// Whether its pose depends on more than the position within its length.
bool is_live(const Pack& pack, const Clip& clip);

}  // namespace tactus::detail
