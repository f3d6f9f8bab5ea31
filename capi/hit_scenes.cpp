#include <algorithm>

#include "handles.hpp"
#include "tactus/pose/hit_scene.hpp"
#include "values.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_hit_scene {  // NOLINT(readability-identifier-naming)
  HitScene scene;
};

namespace {

HitScene& scene_of(tactus_hit_scene* handle) {
  return require(handle, "the scene").scene;
}

std::optional<ClientView> view_from_c(const tactus_view* view) {
  return view != nullptr ? std::optional(ClientView{Fixed::from_raw(view->time), view->confirmed})
                         : std::nullopt;
}

tactus_scene_hit hit_to_c(const std::optional<SceneHit>& hit) {
  if (!hit) {
    return {.shape = -1};
  }
  return {{hit->entity.index, hit->entity.generation},
          static_cast<std::int64_t>(hit->shape),
          hit->distance.raw(),
          to_c(hit->point),
          to_c(hit->normal)};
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
    const Ray ray{from_c(require(origin, "the origin")),
                  from_c(require(direction, "the direction")), Fixed::from_raw(length)};
    result(hit) = hit_to_c(scene_of(scene).raycast(ray, {view_from_c(view), from_c(ignore)}));
  });
}

tactus_status tactus_hit_scene_sweep(tactus_hit_scene* scene, const tactus_shape* shape,
                                     const tactus_vec3* motion, const tactus_view* view,
                                     tactus_entity ignore, tactus_scene_hit* hit) {
  return guard([&] {
    result(hit) = hit_to_c(scene_of(scene).sweep(from_c(require(shape, "the shape")),
                                                 from_c(require(motion, "the motion")),
                                                 {view_from_c(view), from_c(ignore)}));
  });
}

tactus_status tactus_hit_scene_swing(tactus_hit_scene* scene, tactus_entity blade, size_t shape,
                                     const tactus_view* view, tactus_entity ignore,
                                     tactus_scene_hit* hits, size_t* count) {
  return guard([&] {
    const std::span found =
        take(scene_of(scene).swing(from_c(blade), shape, {view_from_c(view), from_c(ignore)}));
    std::ranges::transform(found, require_room(hits, count, found.size()).begin(), hit_to_c);
  });
}

tactus_status tactus_hit_scene_placement(tactus_hit_scene* scene, tactus_entity entity,
                                         const tactus_view* view, tactus_placement* placement) {
  return guard([&] {
    const std::optional<Placement> found =
        scene_of(scene).placement_of(from_c(entity), view_from_c(view));
    if (!found) {
      throw Failure{TACTUS_REFUSED, "the entity is nowhere, or was not there at that time"};
    }
    const auto& [x, y, z] = found->axes;
    result(placement) = {to_c(found->position),
                         to_c(found->rotation),
                         found->scale.raw(),
                         {to_c(x), to_c(y), to_c(z)}};
  });
}
