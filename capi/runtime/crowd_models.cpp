#include "runtime/crowd_handle.hpp"
#include "runtime/entity_values.hpp"
#include "tactus/crowd/shader_twin.hpp"

using namespace tactus;
using namespace tactus::capi;

static_assert(TACTUS_CROWD_BONE == static_cast<int>(CrowdMode::bone));
static_assert(offsetof(tactus_crowd_vertex, columns) == offsetof(CrowdVertex, columns));

namespace {

const CrowdSurface& surface_of(const tactus_crowd* crowd, std::size_t surface) {
  return require_item(crowd_of(crowd).model().surfaces, surface, "surface");
}

}  // namespace

tactus_status tactus_pack_has_crowd(const tactus_pack* pack, int32_t* has_crowd) {
  return guard([&] { result(has_crowd) = to_c(CrowdModel::is_in(pack_of(pack))); });
}

tactus_status tactus_crowd_describe(const tactus_crowd* crowd, tactus_crowd_model* model) {
  return guard([&] {
    const CrowdModel& own = crowd_of(crowd).model();
    write(model, {.level_count = own.level_count,
                  .surface_count = own.surfaces.size(),
                  .image_count = own.images.size(),
                  .clip_count = own.clips.size(),
                  .bones = same_layout<const tactus_binding>(own.bones.bindings.data()),
                  .bone_count = own.bones.bindings.size(),
                  .mode = to_c(own.mode),
                  .column_count = own.column_count,
                  .split_table = own.split_table,
                  .range = to_c(own.range),
                  .basis_range = own.basis_range,
                  .size = own.size,
                  .reach = own.reach,
                  .worst_error_mm = static_cast<float>(own.worst_error_mm())});
  });
}

tactus_status tactus_crowd_describe_surface(const tactus_crowd* crowd, size_t surface, size_t level,
                                            tactus_crowd_surface* info) {
  return guard([&] {
    const CrowdSurface& own = surface_of(crowd, surface);
    const std::vector<std::uint32_t>& indices = require_item(own.levels, level, "level");
    write(info, {.vertices = same_layout<const tactus_crowd_vertex>(own.vertices.data()),
                 .vertex_count = own.vertices.size(),
                 .second_uvs = own.second_uvs.empty() ? nullptr : own.second_uvs.front().data(),
                 .indices = indices.data(),
                 .index_count = indices.size(),
                 .source_material = index_to_c(own.source_material),
                 .is_flat = to_c(own.is_flat),
                 .has_colors = to_c(own.has_colors)});
  });
}

void tactus_material_init(tactus_material* material, size_t struct_size) {
  initialize(material, struct_size, to_c(Material()));
}

tactus_status tactus_crowd_material(const tactus_crowd* crowd, size_t surface,
                                    tactus_material* material) {
  return guard([&] { write(material, to_c(surface_of(crowd, surface).material)); });
}

tactus_status tactus_crowd_image(const tactus_crowd* crowd, size_t image, const void** bytes,
                                 size_t* size) {
  return guard(
      [&] { lend(require_item(crowd_of(crowd).model().images, image, "image"), bytes, size); });
}

tactus_status tactus_crowd_describe_clip(const tactus_crowd* crowd, size_t clip,
                                         tactus_crowd_clip* info) {
  return guard([&] {
    const CrowdModel& model = crowd_of(crowd).model();
    const CrowdClip& own = require_item(model.clips, clip, "clip");
    write(info, {.first_frame = own.first_frame,
                 .frame_count = own.frame_count,
                 .extra_frame_count = own.extra_frame_count,
                 .error_mm = static_cast<float>(model.error_mm(own)),
                 .bounds = to_c(own.bounds),
                 .is_live = to_c(own.is_live)});
  });
}

tactus_status tactus_crowd_shader_frames(const tactus_crowd* crowd, tactus_entity entity,
                                         tactus_shader_frame* frames, size_t* count) {
  return guard([&] {
    write_list(frames, count, shader_frames(crowd_of(crowd), from_c(entity)),
               [](const ShaderFrame& frame) {
                 return tactus_shader_frame{frame.place, frame.weight};
               });
  });
}

tactus_status tactus_crowd_shader_vertex(const tactus_crowd* crowd, tactus_entity entity,
                                         size_t surface, size_t vertex,
                                         tactus_shader_vertex* moved) {
  return guard([&] {
    const CrowdVertex& own = require_item(surface_of(crowd, surface).vertices, vertex, "vertex");
    const ShaderVertex found = shader_vertex(crowd_of(crowd), from_c(entity), own);
    tactus_shader_vertex& place = result(moved);
    std::ranges::copy(found.position, place.position);
    std::ranges::copy(found.normal, place.normal);
    std::ranges::copy(found.tangent, place.tangent);
  });
}
