#pragma once

#include <memory>
#include <optional>
#include <span>

#include "tactus/math/result.hpp"
#include "tactus/pack/joint_mask.hpp"
#include "tactus/pack/rig.hpp"
#include "tactus/playback/entity.hpp"
#include "tactus/pose/layer.hpp"
#include "tactus/pose/local_pose.hpp"
#include "tactus/pose/model_pose.hpp"
#include "tactus/pose/simd.hpp"

namespace tactus {

class Sample;
class World;

/// Entities to pose, and where their floats go: one entity's after another's.
struct EntityBatch {
  std::span<const Entity> entities;

  /// As for World::sample_at(). Unless given, it is now.
  std::optional<Fixed> time;

  /// Null for a model matrix for each joint. Otherwise a skinning matrix for each of its bindings.
  const Skin* skin = nullptr;
  std::span<Matrix3x4<float>> matrices;

  /// Empty, or room for each of the rig's morphs.
  std::span<float> morph_weights;
};

/// One entry of a batch of layers: what to play, and where the pose goes.
struct Character {
  std::span<const Layer> layers;
  ModelPose* pose = nullptr;
};

/// Poses any number of characters that share a rig, in four stages:
///
///   1. blend() gives the local pose, with the modifiers of an entity's library.
///   2. The game may edit that, for what is only drawn.
///   3. to_model() applies the hierarchy exactly, for a simulation.
///   4. skinning_matrices() turns that into floats. to_matrices() does 3 and 4, for drawing.
///
/// Each pose() runs several stages in one call, with the same results.
///
/// It holds scratch memory and no history, so a result depends only on the arguments. Give each
/// thread its own Poser; everything that a Poser reads may be shared. A call allocates only if it
/// needs more room than earlier calls did. A call fails, writing nothing, if a clip or pose is
/// missing, a weight is out of range, or an argument belongs to another rig.
class Poser {
 public:
  /// A path that this machine cannot run falls back to scalar.
  explicit Poser(Rig rig, SimdPath path = best_simd_path());

  Poser(Poser&& other) noexcept;
  Poser& operator=(Poser&& other) noexcept;
  ~Poser();

  /// blend() and then to_matrices(), for a World's entities. This is the quickest way to draw them.
  Result<void> pose(const World& world, const EntityBatch& batch);

  /// Samples and blends an entity's clips, or a game's own layers. No layers give the rest pose.
  Result<void> blend(const Sample& sample, LocalPose& out);
  Result<void> blend(std::span<const Layer> layers, LocalPose& out);

  Result<void> to_model(const LocalPose& local, ModelPose& out);

  /// blend() and then to_model().
  Result<void> pose(const Sample& sample, ModelPose& out);
  Result<void> pose(std::span<const Layer> layers, ModelPose& out);
  Result<void> pose(std::span<const Character> characters);

  /// Applies the hierarchy in floats, and writes what EntityBatch::matrices would have. They differ
  /// from a ModelPose's only by rounding, but nothing in a simulation may depend on them.
  Result<void> to_matrices(const LocalPose& local, std::span<Matrix3x4<float>> out,
                           const Skin* skin = nullptr);

  /// Writes joint * inverse bind for each binding of a skin, for a vertex shader.
  /// `out` must have room for them all.
  Result<void> skinning_matrices(const ModelPose& pose, const Skin& skin,
                                 std::span<Matrix3x4<float>> out) const;

 private:
  struct Workspace;

  std::unique_ptr<Workspace> workspace_;
};

}  // namespace tactus
