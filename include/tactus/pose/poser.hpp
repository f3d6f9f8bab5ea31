#pragma once

#include <memory>
#include <span>

#include "tactus/math/result.hpp"
#include "tactus/pack/joint_mask.hpp"
#include "tactus/pack/rig.hpp"
#include "tactus/pose/layer.hpp"
#include "tactus/pose/local_pose.hpp"
#include "tactus/pose/model_pose.hpp"
#include "tactus/pose/simd.hpp"

namespace tactus {

class Sample;

/// One entry of a batch: what to play, and where the pose goes.
struct Character {
  std::span<const Layer> layers;
  ModelPose* pose = nullptr;
};

/// Turns layers or samples into poses, for any number of characters that share a rig.
///
/// It holds scratch memory and no history, so a result depends only on the arguments. Give each
/// thread its own Poser; everything that a Poser reads may be shared. Calls that succeed do not
/// allocate. A call fails, writing nothing, if a clip or pose is missing, a weight is out of range,
/// or an argument belongs to another rig.
class Poser {
 public:
  /// A path that this machine cannot run falls back to scalar.
  explicit Poser(Rig rig, SimdPath path = best_simd_path());

  Poser(Poser&& other) noexcept;
  Poser& operator=(Poser&& other) noexcept;
  ~Poser();

  [[nodiscard]] SimdPath path() const;

  /// Samples and blends the layers. With no layers, it gives the rest pose.
  Result<void> blend(std::span<const Layer> layers, LocalPose& out);

  /// Applies the hierarchy.
  Result<void> to_model(const LocalPose& local, ModelPose& out);

  /// blend() and then to_model().
  Result<void> pose(std::span<const Layer> layers, ModelPose& out);

  /// The same for many characters. It fetches memory ahead, which pays once they outgrow the cache.
  Result<void> pose(std::span<const Character> characters);

  /// The same two for an entity of a World.
  Result<void> blend(const Sample& sample, LocalPose& out);
  Result<void> pose(const Sample& sample, ModelPose& out);

  /// Writes joint * inverse bind for each binding of a skin, for a vertex shader.
  /// `out` must have room for them all.
  Result<void> skinning_matrices(const ModelPose& pose, const Skin& skin,
                                 std::span<Matrix3x4<float>> out) const;

 private:
  struct Workspace;

  std::unique_ptr<Workspace> workspace_;
};

}  // namespace tactus
