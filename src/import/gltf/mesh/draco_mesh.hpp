#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "import/gltf/budget.hpp"
#include "import/gltf/buffers.hpp"

namespace draco {
class Mesh;
}

namespace tactus::detail::gltf {

/// The decoded stream of KHR_draco_mesh_compression.
class DracoMesh {
 public:
  DracoMesh(BufferSpan stream, Budget& budget);
  ~DracoMesh();

  /// Three for each triangle.
  [[nodiscard]] std::vector<std::uint32_t> indices() const;

  /// `width` numbers for each vertex.
  std::vector<double> attribute(std::size_t id, std::size_t width, bool is_normalized);

 private:
  std::unique_ptr<draco::Mesh> mesh_;
};

}  // namespace tactus::detail::gltf
