#pragma once

#include <map>

#include "import/blockbench/outliner.hpp"

namespace tactus::detail::bedrock {

/// One moment of a clip, in pixels, which IK changes as the editor's does.
class IkPose {
 public:
  /// Takes each bone's transform from its parent.
  IkPose(const BedrockGeometry& geometry, std::vector<source::Transform> locals)
      : geometry_(geometry), locals_(std::move(locals)) {}

  void solve(const IkHandle& handle);

  /// For each bone that has been turned, what it now adds to its rest angles.
  [[nodiscard]] const std::map<std::size_t, Vector>& turns() const { return turns_; }

 private:
  // In the model's space. With no bone, they give that space's own.
  [[nodiscard]] source::Matrix matrix_of(std::optional<std::size_t> bone) const;
  [[nodiscard]] source::Rotation orientation_of(std::optional<std::size_t> bone) const;

  /// Where a handle is, if it were at that offset from its parent. It takes no scale.
  [[nodiscard]] Vector place_of(const IkHandle& handle, const Vector& offset) const;

  void set_turn(std::size_t bone, const Vector& turn);

  const BedrockGeometry& geometry_;
  std::vector<source::Transform> locals_;
  std::map<std::size_t, Vector> turns_;
};

}  // namespace tactus::detail::bedrock
