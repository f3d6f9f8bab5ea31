#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tactus {

/// An affine transform for a renderer: three rows of (x axis, y axis, z axis, translation).
template <typename Real>
using Matrix3x4 = std::array<std::array<Real, 4>, 3>;

/// How a mesh hangs on a rig. Skins are only for drawing, and no simulation result depends on them.
struct Skin {
  struct Binding {
    std::uint32_t joint = 0;
    Matrix3x4<float> inverse_bind{};
  };

  std::string name;

  /// In the order that the mesh's joint indices refer to.
  std::vector<Binding> bindings;
};

}  // namespace tactus
