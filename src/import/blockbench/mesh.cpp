#include "import/blockbench/mesh.hpp"

#include <algorithm>
#include <functional>

#include "import/bedrock/geometry/shapes.hpp"
#include "import/blockbench/elements.hpp"
#include "math/text.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

void keep_heaviest(std::vector<BoneWeight>& weights) {
  constexpr std::size_t most_bones = 4;
  std::ranges::stable_sort(weights, std::greater(), &BoneWeight::weight);
  weights.resize(std::min(weights.size(), most_bones));
}

/// Whether the line through `a` and `b` passes between two points.
bool separates(const Vector& a, const Vector& b, const Vector& one, const Vector& other) {
  const Vector line = minus(b, a);
  return source::dot(source::cross(line, minus(one, a)), source::cross(line, minus(other, a))) < 0;
}

/// A quad's corners may be saved in any order. This is the order that the editor draws them in.
void go_around_quad(std::vector<std::string>& keys, const NamedPoints& points) {
  if (keys.size() != 4) {
    return;
  }
  const std::array at{points.at(keys[0]), points.at(keys[1]), points.at(keys[2]),
                      points.at(keys[3])};
  if (separates(at[1], at[2], at[0], at[3])) {
    keys = {keys[2], keys[0], keys[1], keys[3]};
  } else if (separates(at[0], at[1], at[2], at[3])) {
    keys = {keys[0], keys[2], keys[1], keys[3]};
  }
}

class MeshReader {
 public:
  MeshReader(const Json& given, const VertexWeights* weights, ProjectTextures& textures)
      : id_(id_of(given["uuid"])),
        points_(given["vertices"]),
        weights_(weights),
        textures_(textures) {}

  /// A face of two vertices is an edge, which only the editor shows.
  void add_face(const Json& face) {
    std::vector<std::string> keys;
    for (const Json& key : face["vertices"].items()) {
      keys.push_back(key.text());
    }
    std::erase(keys, "");
    if (keys.size() < 3) {
      return;
    }
    if (keys.size() > 4) {
      refuse("it has ", keys.size(), " corners, and the editor draws only three or four");
    }
    go_around_quad(keys, points_);
    Polygon polygon;
    for (const std::string& key : keys) {
      polygon.corners.push_back(
          {points_.at(key), read_pair(face["uv"][key]), Vector(),
           weights_ != nullptr ? weights_->of(id_, key) : std::vector<BoneWeight>()});
    }
    polygon.texture = textures_.use(face["texture"]);
    polygons_.push_back(std::move(polygon));
    keys_.push_back(std::move(keys));
  }

  /// Each vertex takes the mean of its faces' normals.
  void smooth() {
    std::map<std::string, Vector> sums;
    for (std::size_t face = 0; face < polygons_.size(); ++face) {
      for (const std::string& key : keys_[face]) {
        sums[key] = plus(sums[key], normal_of(polygons_[face]));
      }
    }
    for (std::size_t face = 0; face < polygons_.size(); ++face) {
      for (std::size_t corner = 0; corner < keys_[face].size(); ++corner) {
        polygons_[face].corners[corner].normal = sums[keys_[face][corner]];
      }
    }
  }

  std::vector<Polygon> finish(const source::Matrix& placement) && {
    for (Polygon& polygon : polygons_) {
      transform_polygon(placement, polygon);
    }
    return std::move(polygons_);
  }

 private:
  std::string id_;
  NamedPoints points_;
  const VertexWeights* weights_;
  ProjectTextures& textures_;
  std::vector<Polygon> polygons_;

  /// Of each polygon's vertices.
  std::vector<std::vector<std::string>> keys_;
};

}  // namespace

void VertexWeights::add(std::size_t bone, const Json& given) {
  constexpr double least_weight = 1e-9;
  for (const Json& member : given.members()) {
    if (const double weight = read_measure(member); weight > least_weight) {
      std::vector<BoneWeight>& weights = weights_[member.key()];
      weights.push_back({bone, weight});
      keep_heaviest(weights);
    }
  }
}

std::vector<BoneWeight> VertexWeights::of(const std::string& mesh_id,
                                          const std::string& vertex) const {
  constexpr std::size_t id_letters = 6;
  std::vector<BoneWeight> weights;
  for (const std::string& key : {mesh_id.substr(0, id_letters) + ':' + vertex, vertex}) {
    const auto found = weights_.find(key);
    if (found == weights_.end()) {
      continue;
    }
    for (const BoneWeight& one : found->second) {
      if (std::ranges::count(weights, one.bone, &BoneWeight::bone) == 0) {
        weights.push_back(one);
      }
    }
  }
  keep_heaviest(weights);
  double sum = 0;
  for (const BoneWeight& one : weights) {
    sum += one.weight;
  }
  for (BoneWeight& one : weights) {
    one.weight /= sum;
  }
  return weights;
}

NamedPoints::NamedPoints(const Json& given) {
  for (const Json& point : given.members()) {
    points_[point.key()] = point;
  }
}

Vector NamedPoints::at(const std::string& key) const {
  const auto found = points_.find(key);
  if (found == points_.end()) {
    refuse("there is no vertex ", quote(key));
  }
  return read_triple(found->second);
}

std::vector<Polygon> read_project_mesh(const Json& given, const VertexWeights* weights,
                                       ProjectTextures& textures, Warnings& warnings) {
  const source::Matrix placement = placement_of_mesh(given);
  MeshReader reader(given, weights, textures);
  for (const Json& face : given["faces"].members()) {
    warnings.attempt("face " + quote(face.key()), [&] { reader.add_face(face); });
  }
  if (given["shading"].text() == "smooth") {
    reader.smooth();
  }
  return std::move(reader).finish(placement);
}

}  // namespace tactus::detail::bedrock
