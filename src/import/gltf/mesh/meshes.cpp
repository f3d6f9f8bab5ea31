#include "import/gltf/mesh/meshes.hpp"

#include <cmath>

#include "import/gltf/extensions.hpp"
#include "import/gltf/mesh/primitive.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::gltf {
namespace {

class AppearanceReader {
 public:
  AppearanceReader(Document& document, Primitive& primitive, const std::string& label)
      : document_(document), primitive_(primitive), label_(label) {}

  /// Empty if it is absent or faulty.
  template <std::size_t Width>
  Attribute<Width> read(const std::string& name) {
    Attribute<Width> items;
    document_.attempt_for_crowd(label_ + ": " + name,
                                [&] { items = primitive_.read<Width>(name); });
    return items;
  }

  Attribute<4> read_colors() {
    Attribute<4> colors = read<4>("COLOR_0");
    for (std::array<double, 4>& color : colors) {
      for (double& channel : color) {
        channel = std::clamp(channel, 0.0, 1.0);
      }
    }
    return colors;
  }

  Attribute<2> read_uvs(const UvSource& from) {
    const std::string name = words("TEXCOORD_", from.set);
    if (!primitive_.has(name)) {
      document_.mesh_warnings.add(label_, ": it has no ", name,
                                  ", which its material's textures need");
    }
    Attribute<2> uvs = read<2>(name);
    const double sine = std::sin(from.rotation);
    const double cosine = std::cos(from.rotation);
    for (source::Vector2& uv : uvs) {
      const double u = uv[0] * from.scale[0];
      const double v = uv[1] * from.scale[1];
      uv = {from.offset[0] + cosine * u + sine * v, from.offset[1] - sine * u + cosine * v};
    }
    const auto is_too_large = [](const source::Vector2& uv) {
      return source::length(uv) > limits::largest_number;
    };
    if (std::ranges::any_of(uvs, is_too_large)) {
      document_.mesh_warnings.add(label_, ": its ", name, " is too large, and is left out");
      uvs.clear();
    }
    return uvs;
  }

  /// `fixed` are the attributes that are drawn, but do not follow a morph target.
  Attribute<3> read_morph_normals(std::size_t index, const std::vector<std::string>& fixed) {
    const Field target = primitive_.listed()["targets"].item(index);
    Attribute<3> offsets;
    document_.attempt_for_crowd(words(label_, ": the NORMAL of morph target ", index),
                                [&] { offsets = primitive_.read_offsets(target, "NORMAL"); });
    for (const std::string& name : fixed) {
      if (target.json().has(name)) {
        document_.mesh_warnings.add(label_, ": its morph targets change ", name,
                                    ", and only positions and normals are morphed");
      }
    }
    return offsets;
  }

 private:
  Document& document_;
  Primitive& primitive_;
  const std::string& label_;
};

/// Adds the parts of a surface that only a crowd draws: its material, normals, tangents, colors and
/// UVs. A fault in one loses just that part.
void read_appearance(Document& document, Materials& materials, Primitive& primitive,
                     const std::string& label, source::Surface& surface) {
  if (primitive.has_no_faces()) {
    document.mesh_warnings.add(label, ": it is of points or lines, and only triangles are drawn");
    return;
  }
  warn_of_drawn_extensions(document, label, primitive.listed());
  MaterialNeeds needs;
  if (const Field material = primitive.listed()["material"]) {
    document.attempt_for_crowd(label + ": its material", [&] {
      surface.material = document.checked(lists::materials, material.whole());
    });
  }
  if (surface.material) {
    needs = materials.use(*surface.material);
  }

  AppearanceReader reader(document, primitive, label);
  surface.normals = reader.read<3>("NORMAL");
  if (!surface.normals.empty()) {
    surface.tangents = reader.read<4>("TANGENT");
  }
  surface.colors = reader.read_colors();

  // A game may give a texture to a surface that has none.
  surface.uvs = needs.uvs.empty() ? reader.read<2>("TEXCOORD_0") : reader.read_uvs(needs.uvs[0]);
  if (needs.uvs.size() > 1) {
    surface.second_uvs = reader.read_uvs(needs.uvs[1]);
  }

  std::vector<std::string> fixed{"COLOR_0"};
  for (const UvSource& uvs : needs.uvs) {
    fixed.push_back(words("TEXCOORD_", uvs.set));
  }
  if (needs.tangents && !surface.tangents.empty()) {
    fixed.emplace_back("TANGENT");
  }
  for (std::size_t target = 0; target < surface.morph_offsets.size(); ++target) {
    surface.morph_normals.push_back(reader.read_morph_normals(target, fixed));
  }
}

constexpr std::size_t influences_per_set = 4;

/// Compression can round a weight to just below zero.
bool is_usable_weight(double weight) {
  return weight > -1e-3 && weight <= limits::largest_number;
}

/// A vertex loses its unusable weights. If that leaves none, it follows the first of those joints.
std::vector<source::Influence> read_influences(Document& document, Primitive& primitive,
                                               std::size_t vertices) {
  std::vector<source::Influence> influences;
  std::vector<bool> is_weighted(vertices);
  std::map<std::uint32_t, std::uint32_t> first_unusable;
  for (int set = 0; primitive.has(words("JOINTS_", set)); ++set) {
    const std::string joints = words("JOINTS_", set);
    const std::vector<std::uint32_t> bindings =
        primitive.accessor(joints).to_indices(primitive.numbers(joints, influences_per_set));
    const std::vector<double> weights =
        primitive.numbers(words("WEIGHTS_", set), influences_per_set);
    for (std::size_t index = 0; index < weights.size(); ++index) {
      const auto vertex = static_cast<std::uint32_t>(index / influences_per_set);
      if (!is_usable_weight(weights[index])) {
        first_unusable.emplace(vertex, bindings[index]);
      } else if (weights[index] != 0) {
        influences.push_back({vertex, bindings[index], weights[index]});
        is_weighted[vertex] = true;
      }
    }
  }
  for (const auto& [vertex, binding] : first_unusable) {
    if (!is_weighted[vertex]) {
      influences.push_back({vertex, binding, 1});
    }
  }
  if (!first_unusable.empty()) {
    const std::size_t others = first_unusable.size() - 1;
    document.warnings.add("vertex ", first_unusable.begin()->first,
                          others != 0 ? words(" and ", others, " more") : "",
                          ": a weight is NaN, infinite or negative, and is ignored");
  }
  return influences;
}

/// The shape is read here, since it also sets where a bake's errors are measured.
source::Surface read_surface(Document& document, Materials& materials, const Field& listed,
                             const std::string& label) {
  source::Surface surface;
  std::optional<Primitive> primitive;
  const bool is_read = document.attempt(label, [&] {
    primitive.emplace(document, listed);
    surface.positions = primitive->read<3>("POSITION");
    document.budget.spend_bytes(listed["targets"].size() * sizeof(Attribute<3>));
    surface.morph_offsets.resize(listed["targets"].size());
    if (!surface.positions.empty()) {
      surface.triangles = primitive->triangles();
    }
  });
  if (!is_read || surface.positions.empty()) {
    return {};
  }
  document.attempt(label + ": its joints and weights", [&] {
    surface.influences = read_influences(document, *primitive, surface.positions.size());
  });
  for (std::size_t target = 0; target < surface.morph_offsets.size(); ++target) {
    document.attempt(words(label, ": morph target ", target), [&] {
      surface.morph_offsets[target] =
          primitive->read_offsets(listed["targets"].item(target), "POSITION");
    });
  }
  read_appearance(document, materials, *primitive, label, surface);
  return surface;
}

}  // namespace

std::vector<source::Surface> read_surfaces(Document& document, Materials& materials,
                                           const Field& mesh, const std::string& label) {
  std::size_t count = 0;
  document.attempt(label, [&] { count = mesh.required("primitives").size(); });
  document.budget.spend_bytes(count * sizeof(source::Surface));
  std::vector<source::Surface> surfaces(count);
  for (std::size_t index = 0; index < count; ++index) {
    surfaces[index] = read_surface(document, materials, mesh["primitives"].item(index),
                                   words(label, ": primitive ", index));
  }
  warn_of_drawn_extensions(document, label, mesh);
  return surfaces;
}

}  // namespace tactus::detail::gltf
