#pragma once

#include "import/bedrock/geometry/geometry.hpp"
#include "import/bedrock/geometry/pictures.hpp"

namespace tactus::detail::bedrock {

/// Gathers a geometry's shapes into a surface for each texture, and another for its blended faces.
class SurfaceBuilder {
 public:
  explicit SurfaceBuilder(const BedrockGeometry& geometry);

  void add_bone(std::size_t bone);

  /// Leaves out the empty ones, and adds the materials of the rest.
  std::vector<source::Surface> finish(std::vector<Material>& materials) &&;

 private:
  struct Batch {
    /// Of all the frames together.
    source::Vector2 uv_size{};
    double frames = 1;

    // Each is made when it is first needed.
    std::optional<TranslucentTexels> translucent;
    std::vector<Polygon> extruded;

    source::Surface cut_out;
    source::Surface blended;
  };

  [[nodiscard]] Picture picture_of(std::size_t texture) const;
  const std::vector<Polygon>& extruded(std::size_t texture);
  bool is_blended(const Polygon& polygon);
  void add_polygon(Polygon polygon, std::size_t bone, const source::Matrix& turn);

  const BedrockGeometry& geometry_;
  std::vector<std::size_t> joints_;

  /// By texture.
  std::vector<Batch> batches_;
  std::size_t extruded_count_ = 0;
};

}  // namespace tactus::detail::bedrock
