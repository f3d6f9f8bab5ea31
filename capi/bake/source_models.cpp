#include "bake/handles.hpp"

using namespace tactus;
using namespace tactus::capi;

namespace {

source::Surface surface_from_c(const tactus_source_surface& given) {
  const std::size_t vertices = given.vertex_count;
  require_list(given.positions, vertices, "the list of positions");
  require_list(given.indices, given.triangle_count, "the list of indices");
  require_list(given.morph_offsets, given.morph_count, "the list of morph offsets");
  source::Surface surface{
      .positions = groups_from_c<3, double>(given.positions, vertices),
      .triangles = groups_from_c<3, std::uint32_t>(given.indices, given.triangle_count),
      .morph_offsets = runs_from_c(given.morph_offsets, given.morph_count, vertices),
      .normals = groups_from_c<3, double>(given.normals, vertices),
      .uvs = groups_from_c<2, double>(given.uvs, vertices),
      .tangents = groups_from_c<4, double>(given.tangents, vertices),
      .colors = groups_from_c<4, double>(given.colors, vertices),
      .morph_normals = runs_from_c(given.morph_normals, given.morph_count, vertices),
      .material = index_from_c(given.material, "a material"),
      .second_uvs = groups_from_c<2, double>(given.second_uvs, vertices)};
  for (const auto& [vertex, binding, weight] :
       require_list(given.influences, given.influence_count, "the list of influences")) {
    surface.influences.push_back({vertex, binding, static_cast<double>(weight)});
  }
  return surface;
}

std::string name_from_c(const char* name) {
  return std::string(require_text(name, "the name"));
}

}  // namespace

tactus_status tactus_model_add_joint(tactus_model* model, const char* name, int64_t parent,
                                     const tactus_transform* rest) {
  return guard([&] {
    source_of(model).joints.push_back({name_from_c(name), index_from_c(parent, "a parent"),
                                       rest != nullptr ? from_c(*rest) : source::Transform()});
  });
}

tactus_status tactus_model_add_morph(tactus_model* model, const char* name, size_t joint,
                                     double rest) {
  return guard([&] { source_of(model).morphs.push_back({name_from_c(name), joint, rest}); });
}

tactus_status tactus_model_add_skin(tactus_model* model, const char* name,
                                    const tactus_binding* bindings, size_t binding_count) {
  return guard([&] {
    source::Skin skin{name_from_c(name)};
    for (const auto& [joint, inverse_bind] :
         require_list(bindings, binding_count, "the list of bindings")) {
      source::Matrix matrix{};
      for (std::size_t row = 0; row < matrix.size(); ++row) {
        std::ranges::copy(inverse_bind.rows[row], matrix[row].begin());
      }
      skin.bindings.push_back({joint, matrix});
    }
    source_of(model).skins.push_back(std::move(skin));
  });
}

tactus_status tactus_model_add_image(tactus_model* model, const char* name, const void* bytes,
                                     size_t size) {
  return guard([&] {
    const std::span file = require_bytes(bytes, size);
    source_of(model).images.push_back({name_from_c(name), {file.begin(), file.end()}});
  });
}

tactus_status tactus_model_add_material(tactus_model* model, const tactus_material* material) {
  return guard([&] {
    source_of(model).materials.push_back(from_c(read(material, "the material", to_c(Material()))));
  });
}

tactus_status tactus_model_add_mesh(tactus_model* model, const char* name,
                                    const tactus_source_surface* surfaces, size_t surface_count,
                                    int64_t skin, size_t joint, size_t first_morph) {
  return guard([&] {
    source::Model& own = source_of(model);
    source::Mesh mesh{name_from_c(name)};
    std::ranges::transform(read_list(surfaces, surface_count, "the list of surfaces"),
                           std::back_inserter(mesh.surfaces), surface_from_c);
    own.instances.push_back({own.meshes.size(), index_from_c(skin, "a skin"), joint, first_morph});
    own.meshes.push_back(std::move(mesh));
  });
}
