#pragma once

#include <cstdint>
#include <vector>

#include "tactus/crowd/crowd.hpp"

// What the vertex shader computes, from the same textures. It is the reference for porting the
// shader to another engine. It describes a member as of the crowd's last update.
namespace tactus {

/// One of the clips that a member is blending.
struct ShaderFrame {
  /// Among all the model's frames, in 4,096ths. A shader must get exactly this.
  std::uint32_t place = 0;
  float weight = 0;
};

/// Empty if the entity is not a member, or has yet to be updated.
std::vector<ShaderFrame> shader_frames(const Crowd& crowd, Entity entity);

/// In the model's space, before the member's transform.
struct ShaderVertex {
  Float3 position{};
  Float3 normal{};
  Float3 tangent{};
};

/// The vertex must be one of the model's. All is zero if shader_frames() is empty.
ShaderVertex shader_vertex(const Crowd& crowd, Entity entity, const CrowdVertex& vertex);

}  // namespace tactus
