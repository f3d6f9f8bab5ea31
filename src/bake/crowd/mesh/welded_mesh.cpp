#include "bake/crowd/mesh/welded_mesh.hpp"

#include <map>

#include "bake/crowd/mesh/surface_merger.hpp"
#include "bake/crowd/mesh/tangents.hpp"
#include "crowd/floats.hpp"
#include "math/text.hpp"
#include "source/geometry.hpp"
#include "tactus/io/input_error.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::detail {
namespace {

using source::Matrix;
using source::Vector;
using WeldKey = std::vector<float>;

void append(WeldKey& key, std::span<const float> numbers) {
  key.insert(key.end(), numbers.begin(), numbers.end());
}

class Welder {
 public:
  Welder(const source::Model& model, const Pack& pack, const std::vector<SuppliedFrames>& supplied)
      : model_(model), supplied_(supplied), rest_(pack.rig()), merger_(model) {
    or_refuse(Poser(pack.rig()).pose(std::span<const Layer>(), rest_));
  }

  WeldedMesh run() && {
    for (std::size_t instance = 0; instance < model_.instances.size(); ++instance) {
      const source::Mesh& mesh = model_.meshes[model_.instances[instance].mesh];
      for (std::size_t surface = 0; surface < mesh.surfaces.size(); ++surface) {
        within("mesh " + quote(mesh.name), [&] { add_surface(instance, surface); });
      }
    }
    mesh_.surfaces = std::move(merger_).finish();
    return std::move(mesh_);
  }

 private:
  /// What a shape does to the vertices of the current surface. Either list may be empty.
  struct Displacement {
    std::size_t shape = 0;
    std::vector<Vector> positions;
    std::vector<Vector> normals;
  };

  /// The current surface.
  struct Piece {
    const source::MeshInstance& instance;
    const source::Surface& surface;

    /// Takes it to the model's space, so that every bone's numbers have about one size.
    Matrix frame = source::identity;
    Matrix frame_inverse = source::identity;
    std::vector<std::array<double, 4>> tangents;
    std::vector<std::vector<WeldedMesh::BoneWeight>> weights;
    std::vector<Displacement> displacements;
    bool has_own_normals = true;
  };

  [[nodiscard]] source::Skin::Binding binding_of(const Piece& piece, std::size_t index) const {
    if (!piece.instance.skin) {
      return {piece.instance.joint};
    }
    const source::Skin& skin = model_.skins[*piece.instance.skin];
    if (index >= skin.bindings.size()) {
      refuse("its skin has no joints");
    }
    return skin.bindings[index];
  }

  std::uint32_t bone_of(const Piece& piece, std::size_t index) {
    const std::optional<std::size_t>& skin = piece.instance.skin;
    std::vector<Skin::Binding>& bones = mesh_.bones.bindings;
    const auto [entry, is_new] =
        bones_.try_emplace({skin, skin ? index : piece.instance.joint}, bones.size());
    if (is_new) {
      const source::Skin::Binding binding = binding_of(piece, index);
      const Matrix bind = source::multiply(binding.inverse_bind, piece.frame_inverse);
      bones.push_back({static_cast<std::uint32_t>(binding.joint),
                       {to_floats(bind[0]), to_floats(bind[1]), to_floats(bind[2])}});
    }
    return entry->second;
  }

  void find_frame(Piece& piece) const {
    const source::Skin::Binding first = binding_of(piece, 0);
    const Matrix at_rest = source::multiply(rest_.matrix(first.joint), first.inverse_bind);
    if (const std::optional<Matrix> inverse = source::inverted(at_rest)) {
      piece.frame = at_rest;
      piece.frame_inverse = *inverse;
    }
  }

  void find_weights(Piece& piece) {
    piece.weights.resize(piece.surface.positions.size());
    for (const auto& [vertex, binding, weight] : piece.surface.influences) {
      if (piece.instance.skin && weight > 1e-6) {
        piece.weights[vertex].push_back({bone_of(piece, binding), to_drawn_float(weight)});
      }
    }
    for (std::vector<WeldedMesh::BoneWeight>& weights : piece.weights) {
      if (weights.empty()) {
        weights.push_back({bone_of(piece, 0), 1});
      }
      std::ranges::sort(weights, {}, [](const WeldedMesh::BoneWeight& influence) {
        return std::pair(-influence.weight, influence.bone);
      });
      normalize_weights(weights);
    }
  }

  std::size_t shape_of(const SuppliedFrames* supplied, std::size_t index) {
    const std::ptrdiff_t owner = supplied == nullptr ? -1 : supplied - supplied_.data();
    const auto [entry, is_new] = shapes_.try_emplace({owner, index}, mesh_.shapes.size());
    if (is_new) {
      mesh_.shapes.push_back({supplied, index});
    }
    return entry->second;
  }

  void add_morphs(Piece& piece) {
    const source::Surface& surface = piece.surface;
    for (std::size_t target = 0; target < surface.morph_offsets.size(); ++target) {
      piece.displacements.push_back(
          {shape_of(nullptr, piece.instance.first_morph + target), surface.morph_offsets[target]});
      if (target < surface.morph_normals.size()) {
        piece.displacements.back().normals = surface.morph_normals[target];
      }
    }
  }

  void add_supplied(Piece& piece, const SuppliedFrames& supplied) {
    const std::vector<Vector>& positions = piece.surface.positions;
    for (std::size_t frame = 0; frame < supplied.frames.size(); ++frame) {
      std::vector<Vector> offsets = supplied.frames[frame];
      if (offsets.size() != positions.size()) {
        refuse("supplied frame ", frame, " of clip ", quote(supplied.clip), " has ", offsets.size(),
               " vertices instead of ", positions.size());
      }
      for (std::size_t vertex = 0; vertex < offsets.size(); ++vertex) {
        offsets[vertex] = source::weighted_sum(1, offsets[vertex], -1, positions[vertex]);
      }
      piece.displacements.push_back({shape_of(&supplied, frame), std::move(offsets)});
    }
    piece.has_own_normals = false;
  }

  static PosedVertex unposed_of(const Piece& piece, std::uint32_t vertex) {
    PosedVertex unposed{
        to_floats(source::transform_point(piece.frame, piece.surface.positions[vertex]))};
    if (!piece.surface.normals.empty()) {
      unposed.normal = to_floats(turn_normal(piece, piece.surface.normals[vertex]));
    }
    if (!piece.tangents.empty()) {
      const auto [x, y, z, side] = piece.tangents[vertex];
      unposed.tangent =
          floats::unit(to_floats(source::transform_direction(piece.frame, {x, y, z})));
    }
    return unposed;
  }

  /// It keeps its length if the frame only turns and scales evenly.
  static Vector turn_normal(const Piece& piece, const Vector& normal) {
    const double scale = source::largest_scale(piece.frame);
    return source::scaled(source::transform_normal(piece.frame, normal), 1 / (scale * scale));
  }

  std::uint32_t point_of(const Piece& piece, std::uint32_t vertex) {
    WeldedMesh::Point point{unposed_of(piece, vertex), piece.weights[vertex]};
    const auto index = static_cast<std::uint32_t>(mesh_.points.size());
    WeldKey key{piece.has_own_normals ? 1.0F : 0.0F, static_cast<float>(point.weights.size())};
    for (const Float3& part :
         {point.unposed.position, point.unposed.normal, point.unposed.tangent}) {
      append(key, part);
    }
    for (const auto& [bone, weight] : point.weights) {
      append(key, std::array{static_cast<float>(bone), weight});
    }
    std::vector<std::pair<std::size_t, WeldedMesh::Shape::Offset>> offsets;
    for (const auto& [shape, positions, normals] : piece.displacements) {
      WeldedMesh::Shape::Offset offset{index};
      if (!positions.empty()) {
        offset.position = to_floats(source::transform_direction(piece.frame, positions[vertex]));
      }
      if (!normals.empty() && piece.has_own_normals) {
        offset.normal = to_floats(turn_normal(piece, normals[vertex]));
      }
      if (offset.position != Float3() || offset.normal != Float3()) {
        offsets.emplace_back(shape, offset);
        key.push_back(static_cast<float>(shape));
        append(key, offset.position);
        append(key, offset.normal);
      }
    }
    const auto [entry, is_new] = points_.try_emplace(std::move(key), index);
    if (is_new) {
      point.unposed.normal = piece.has_own_normals ? point.unposed.normal : Float3();
      mesh_.points.push_back(std::move(point));
      for (const auto& [shape, offset] : offsets) {
        mesh_.shapes[shape].offsets.push_back(offset);
      }
    }
    return entry->second;
  }

  void add_triangles(const Piece& piece) {
    struct Welded {
      std::uint32_t point = 0;
      std::uint32_t drawn_vertex = 0;
    };
    const bool is_mirrored = source::determinant(piece.frame) < 0;
    merger_.begin(piece.surface);
    std::vector<std::optional<Welded>> known(piece.surface.positions.size());
    for (std::array triangle : piece.surface.triangles) {
      if (is_mirrored) {
        std::swap(triangle[1], triangle[2]);
      }
      for (std::uint32_t& corner : triangle) {
        if (!known[corner]) {
          const bool is_left_handed = !piece.tangents.empty() && piece.tangents[corner][3] < 0;
          const float side = is_left_handed == is_mirrored ? 1 : -1;
          const std::uint32_t point = point_of(piece, corner);
          known[corner] = {point, merger_.add_vertex(corner, point, side)};
        }
        merger_.add_corner(known[corner]->drawn_vertex);
        corner = known[corner]->point;
      }
      if (!piece.has_own_normals) {
        mesh_.smoothed_triangles.push_back(triangle);
      }
    }
  }

  void add_surface(std::size_t instance, std::size_t index) {
    const source::Surface& surface = model_.meshes[model_.instances[instance].mesh].surfaces[index];
    if (surface.triangles.empty()) {
      return;
    }
    Piece piece{.instance = model_.instances[instance],
                .surface = surface,
                .tangents = surface.tangents,
                .has_own_normals = !surface.normals.empty()};
    if (piece.tangents.empty()) {
      piece.tangents = tangents_for_normal_map(surface, material_of(surface, model_));
    }
    find_frame(piece);
    find_weights(piece);
    add_morphs(piece);
    for (const SuppliedFrames& supplied : supplied_) {
      if (supplied.instance == instance && supplied.surface == index) {
        add_supplied(piece, supplied);
      }
    }
    add_triangles(piece);
  }

  using Index = std::optional<std::size_t>;

  const source::Model& model_;
  const std::vector<SuppliedFrames>& supplied_;
  ModelPose rest_;
  WeldedMesh mesh_;
  SurfaceMerger merger_;
  std::map<std::pair<Index, std::size_t>, std::uint32_t> bones_;
  std::map<std::pair<std::ptrdiff_t, std::size_t>, std::size_t> shapes_;
  std::map<WeldKey, std::uint32_t> points_;
};

}  // namespace

void normalize_weights(std::vector<WeldedMesh::BoneWeight>& weights) {
  float total = 0;
  for (const WeldedMesh::BoneWeight& influence : weights) {
    total += influence.weight;
  }
  for (WeldedMesh::BoneWeight& influence : weights) {
    influence.weight /= total;
  }
}

Matrix3x4<float> blend_matrices(std::span<const Matrix3x4<float>> bones,
                                const std::vector<WeldedMesh::BoneWeight>& weights) {
  Matrix3x4<float> sum{};
  for (const auto& [bone, weight] : weights) {
    floats::add_scaled(sum, weight, bones[bone]);
  }
  return sum;
}

WeldedMesh weld(const source::Model& model, const Pack& pack,
                const std::vector<SuppliedFrames>& supplied) {
  return Welder(model, pack, supplied).run();
}

}  // namespace tactus::detail
