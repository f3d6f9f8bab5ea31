#include "import/bedrock/geometry/shape_fields.hpp"

#include "import/bedrock/geometry/shapes.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

Face read_face_uv(const Json& given, std::size_t side, const Vector& size) {
  if (!given["uv"]) {
    refuse("it has no \"uv\"");
  }
  const bool is_level = side >= 4;
  const auto [left, top] = read_pair(given["uv"]);
  const auto [width, height] = read_pair(
      given["uv_size"], {size[!is_level && side % 2 == 1 ? 2 : 0], size[is_level ? 2 : 1]});

  // The editor has the top and the bottom the other way up.
  return {is_level ? source::Vector4{left + width, top + height, left, top}
                   : source::Vector4{left, top, left + width, top + height},
          to_quarter_turns(given["uv_rotation"].number())};
}

Faces read_face_uvs(const Json& sides, const Vector& size, Warnings& warnings) {
  Faces faces;
  for (std::size_t side = 0; side < faces.size(); ++side) {
    if (const Json given = sides[side_names[side]]) {
      warnings.attempt(side_names[side], [&] { faces[side] = read_face_uv(given, side, size); });
    }
  }
  return faces;
}

class PolyMeshReader {
 public:
  PolyMeshReader(const Json& given, const source::Vector2& uv_size)
      : positions_(given["positions"].items()),
        normals_(given["normals"].items()),
        uvs_(given["uvs"].items()),
        uv_size_(uv_size),
        uv_unit_(given["normalized_uvs"].flag() ? uv_size : source::Vector2{1, 1}) {}

  /// From lists of a position's, a normal's and a UV's index.
  [[nodiscard]] Polygon indexed(const Json& corners) const {
    Polygon polygon;
    for (const Json& corner : corners.items()) {
      // A triangle is often a quad that repeats a corner.
      Polygon::Corner made = corner_at(corner.vector());
      const auto is_at = [&](const Polygon::Corner& other) {
        return other.position == made.position;
      };
      if (polygon.corners.empty() ||
          !(is_at(polygon.corners.front()) || is_at(polygon.corners.back()))) {
        polygon.corners.push_back(std::move(made));
      }
    }
    return polygon;
  }

  [[nodiscard]] std::vector<Polygon> listed(std::size_t corners) const {
    std::vector<Polygon> polygons(positions_.size() / corners);
    for (std::size_t index = 0; index < polygons.size() * corners; ++index) {
      const auto place = static_cast<double>(index);
      polygons[index / corners].corners.push_back(corner_at({place, place, place}));
    }
    return polygons;
  }

 private:
  static Json item_at(const std::vector<Json>& list, double index, const char* what) {
    if (index < 0 || index >= static_cast<double>(list.size())) {
      refuse("there is no ", what, ' ', index);
    }
    return list[static_cast<std::size_t>(index)];
  }

  [[nodiscard]] Polygon::Corner corner_at(const Vector& indices) const {
    Polygon::Corner corner{mirror_point(read_triple(item_at(positions_, indices[0], "position")))};
    if (!normals_.empty()) {
      corner.normal = mirror_point(read_triple(item_at(normals_, indices[1], "normal")));
    }
    if (!uvs_.empty()) {
      // Unlike a cube's, these count from the bottom.
      const auto [u, v] = read_pair(item_at(uvs_, indices[2], "UV"));
      corner.uv = {u * uv_unit_[0], uv_size_[1] - v * uv_unit_[1]};
    }
    return corner;
  }

  std::vector<Json> positions_;
  std::vector<Json> normals_;
  std::vector<Json> uvs_;
  source::Vector2 uv_size_;
  source::Vector2 uv_unit_;
};

/// Exporters mirror x for positions, but not all do for normals or for the order of corners.
void face_as_the_normals_do(Polygon& polygon) {
  Vector given{};
  for (const Polygon::Corner& corner : polygon.corners) {
    given = plus(given, corner.normal);
  }
  if (source::dot(given, normal_of(polygon)) < 0) {
    std::ranges::reverse(polygon.corners);
  }
}

}  // namespace

Cube read_geometry_cube(const Json& given, double inflate, bool is_mirrored, Warnings& warnings) {
  if (given.type() != Json::Type::object) {
    given.refuse_as_not("an object");
  }
  const Vector size = read_triple(given["size"]);
  const Vector origin = read_triple(given["origin"]);
  const Vector from{-(origin[0] + size[0]), origin[1], origin[2]};
  const Vector center = source::weighted_sum(1, origin, 0.5, size);
  Cube cube{from, plus(from, size), read_measure(given["inflate"], inflate),
            mirror_point(given["pivot"] ? read_triple(given["pivot"]) : center),
            mirror_angles(read_triple(given["rotation"]))};
  const Json uv = given["uv"];
  cube.faces = uv.type() == Json::Type::object ? read_face_uvs(uv, size, warnings)
                                               : unfold_box(whole_size_of(cube), read_pair(uv),
                                                            given["mirror"].flag(is_mirrored));
  return cube;
}

std::vector<Polygon> read_poly_mesh(const Json& given, const source::Vector2& uv_size,
                                    Warnings& warnings) {
  const PolyMeshReader reader(given, uv_size);
  const Json polys = given["polys"];
  std::vector<Polygon> polygons;
  if (polys.type() == Json::Type::array) {
    std::size_t number = 0;
    for (const Json& corners : polys.items()) {
      warnings.attempt(words("polygon ", ++number),
                       [&] { polygons.push_back(reader.indexed(corners)); });
    }
  } else if (polys.text() == "tri_list" || polys.text() == "quad_list") {
    polygons = reader.listed(polys.text() == "tri_list" ? 3 : 4);
  } else if (given["positions"]) {
    refuse(R"("polys" must be a list, "tri_list" or "quad_list")");
  }
  std::erase_if(polygons, [](const Polygon& polygon) { return polygon.corners.size() < 3; });
  std::ranges::for_each(polygons, face_as_the_normals_do);
  return polygons;
}

TextureMesh read_geometry_texture_mesh(const Json& given, const Vector& pivot, double texel) {
  const Vector position = read_triple(given["position"]);
  const Vector local_pivot = read_triple(given["local_pivot"]);
  TextureMesh mesh{{-position[0], pivot[1] - position[1], position[2]},
                   mirror_angles(read_triple(given["rotation"])),
                   {local_pivot[0], local_pivot[1], -local_pivot[2]},
                   read_triple(given["scale"], {1, 1, 1})};
  mesh.scale[1] *= given["use_pixel_depth"].flag(true) ? 1 : texel;
  return mesh;
}

}  // namespace tactus::detail::bedrock
