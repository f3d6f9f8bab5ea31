#include "tactus/pose/hit_shapes.hpp"

#include "runtime/entity_values.hpp"
#include "runtime/handles.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_hit_shapes {
  HitShapes shapes;
};

namespace {

template <typename Handle>
auto& shapes_of(Handle* handle) {
  return require(handle, "the set of shapes").shapes;
}

}  // namespace

tactus_status tactus_shape_raycast(const tactus_shape* shape, const tactus_vec3* origin,
                                   const tactus_vec3* direction, tactus_fixed length,
                                   tactus_fixed* distance) {
  return guard([&] {
    const std::optional<Fixed> found =
        raycast(ray_from_c(origin, direction, length), shape_from_c(shape));
    result(distance) = found ? found->raw() : -1;
  });
}

tactus_status tactus_shapes_overlap(const tactus_shape* a, const tactus_shape* b,
                                    int32_t* overlap) {
  return guard([&] { result(overlap) = to_c(overlaps(shape_from_c(a), shape_from_c(b))); });
}

tactus_status tactus_hit_shapes_create(const tactus_library* library, const tactus_hit_shape* list,
                                       size_t count, tactus_hit_shapes** shapes) {
  return create(shapes, [&] {
    const std::vector<HitShape> converted = hit_shapes_from_c(list, count);
    return tactus_hit_shapes{take(HitShapes::create(library_of(library), converted))};
  });
}

tactus_status tactus_hit_shapes_create_below(const tactus_library* library,
                                             const tactus_hit_shape* list, size_t count,
                                             const char* origin, tactus_hit_shapes** shapes) {
  return create(shapes, [&] {
    return tactus_hit_shapes{take(HitShapes::create(
        library_of(library), hit_shapes_from_c(list, count), require_text(origin, "the origin")))};
  });
}

void tactus_hit_shapes_free(tactus_hit_shapes* shapes) {
  delete shapes;
}

tactus_status tactus_hit_shapes_place(tactus_hit_shapes* shapes, const tactus_sample* sample,
                                      const tactus_vec3* position, const tactus_quat* rotation,
                                      tactus_fixed scale) {
  return guard([&] {
    const Placement placement{position != nullptr ? from_c(*position) : Vec3(),
                              rotation != nullptr ? rotation_from_c(*rotation) : Quat(),
                              from_c(scale)};
    take(shapes_of(shapes).place(sample_of(sample), placement));
  });
}

tactus_status tactus_hit_shapes_place_at(tactus_hit_shapes* shapes, const tactus_sample* sample,
                                         const tactus_placement* placement) {
  return guard(
      [&] { take(shapes_of(shapes).place(sample_of(sample), placement_from_c(placement))); });
}

tactus_status tactus_hit_shapes_placed(const tactus_hit_shapes* shapes, tactus_shape* list,
                                       size_t* count) {
  return guard([&] { write_list(list, count, shapes_of(shapes).placed(), shape_to_c); });
}

tactus_status tactus_hit_shapes_raycast(const tactus_hit_shapes* shapes, const tactus_vec3* origin,
                                        const tactus_vec3* direction, tactus_fixed length,
                                        tactus_hit* hit) {
  return guard([&] {
    const std::optional<Hit> found =
        shapes_of(shapes).raycast(ray_from_c(origin, direction, length));
    result(hit) = found ? tactus_hit{static_cast<std::int64_t>(found->shape), found->distance.raw(),
                                     to_c(found->point)}
                        : tactus_hit{-1};
  });
}

tactus_status tactus_hit_shapes_sweep(const tactus_hit_shapes* shapes, const tactus_shape* shape,
                                      const tactus_vec3* motion, tactus_scene_hit* hit) {
  return guard([&] {
    const std::optional<Hit> found =
        shapes_of(shapes).sweep(shape_from_c(shape), from_c(require(motion, "the motion")));
    result(hit) = hit_to_c(found ? std::optional(SceneHit{*found}) : std::nullopt);
  });
}

tactus_status tactus_hit_shapes_overlapping(tactus_hit_shapes* shapes, const tactus_shape* shape,
                                            size_t* indices, size_t* count) {
  return guard(
      [&] { write_list(indices, count, shapes_of(shapes).overlapping(shape_from_c(shape))); });
}
