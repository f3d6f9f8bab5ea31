#include "import/gltf/mesh/meshes.hpp"

#include "import/gltf/extensions.hpp"
#include "import/gltf/mesh/appearance.hpp"
#include "import/gltf/mesh/primitive.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::gltf {
namespace {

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
