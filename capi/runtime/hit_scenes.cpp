#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"
#include "tactus/pose/hit_scene.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_hit_scene {
  HitScene scene;
};

namespace {

template <typename Handle>
auto& scene_of(Handle* handle) {
  return require(handle, "the scene").scene;
}

HitQuery query_from_c(const tactus_view* view, tactus_entity ignore = {}) {
  return {view != nullptr ? std::optional(from_c(*view)) : std::nullopt, from_c(ignore)};
}

}  // namespace

tactus_status tactus_hit_scene_create(tactus_world* world, tactus_tick max_rewind,
                                      tactus_hit_scene** scene) {
  return create(scene, [&] { return tactus_hit_scene{HitScene(world_of(world), {max_rewind})}; });
}

tactus_status tactus_hit_scene_create_for_client(tactus_client* client, tactus_hit_scene** scene) {
  return create(scene,
                [&] { return tactus_hit_scene{HitScene(client_of(client).entity_source())}; });
}

void tactus_hit_scene_free(tactus_hit_scene* scene) {
  delete scene;
}

tactus_status tactus_hit_scene_set_shapes(tactus_hit_scene* scene, const tactus_library* library,
                                          const tactus_hit_shape* list, size_t count) {
  return guard([&] {
    take(scene_of(scene).set_shapes(library_of(library), hit_shapes_from_c(list, count)));
  });
}

tactus_status tactus_hit_scene_update(tactus_hit_scene* scene) {
  return guard([&] { scene_of(scene).update(); });
}

tactus_status tactus_hit_scene_raycast(tactus_hit_scene* scene, const tactus_vec3* origin,
                                       const tactus_vec3* direction, tactus_fixed length,
                                       const tactus_view* view, tactus_entity ignore,
                                       tactus_scene_hit* hit) {
  return guard([&] {
    result(hit) = hit_to_c(
        scene_of(scene).raycast(ray_from_c(origin, direction, length), query_from_c(view, ignore)));
  });
}

tactus_status tactus_hit_scene_sweep(tactus_hit_scene* scene, const tactus_shape* shape,
                                     const tactus_vec3* motion, const tactus_view* view,
                                     tactus_entity ignore, tactus_scene_hit* hit) {
  return guard([&] {
    result(hit) = hit_to_c(scene_of(scene).sweep(
        shape_from_c(shape), from_c(require(motion, "the motion")), query_from_c(view, ignore)));
  });
}

tactus_status tactus_hit_scene_swing(tactus_hit_scene* scene, tactus_entity blade, size_t shape,
                                     const tactus_view* view, tactus_entity ignore,
                                     tactus_scene_hit* hits, size_t* count) {
  return guard([&] {
    const std::span found =
        take(scene_of(scene).swing(from_c(blade), shape, query_from_c(view, ignore)));
    write_list(hits, count, found, hit_to_c);
  });
}

tactus_status tactus_hit_scene_placement(tactus_hit_scene* scene, tactus_entity entity,
                                         const tactus_view* view, tactus_placement* placement) {
  return guard([&] {
    result(placement) =
        to_c(take(scene_of(scene).placement_of(from_c(entity), query_from_c(view).view),
                  "the entity is nowhere, or was not there at that time"));
  });
}

tactus_status tactus_hit_scene_pose_count(const tactus_hit_scene* scene, uint64_t* count) {
  return guard([&] { result(count) = scene_of(scene).pose_count(); });
}
