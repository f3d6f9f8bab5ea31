#include "tactus/pose/hit_shapes.hpp"

#include <algorithm>

#include "handles.hpp"
#include "values.hpp"

using namespace tactus;
using namespace tactus::capi;

struct tactus_hit_shapes {  // NOLINT(readability-identifier-naming)
  HitShapes shapes;
};

namespace {

template <typename Handle>
auto& shapes_of(Handle* handle) {
  return require(handle, "the set of shapes").shapes;
}

}  // namespace

tactus_status tactus_hit_shapes_create(const tactus_library* library, const tactus_hit_shape* list,
                                       size_t count, tactus_hit_shapes** shapes) {
  return create(shapes, [&] {
    const std::vector<HitShape> converted = hit_shapes_from_c(list, count);
    return tactus_hit_shapes{take(HitShapes::create(library_of(library), converted))};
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
                              rotation != nullptr ? from_c(*rotation) : Quat(),
                              Fixed::from_raw(scale)};
    take(shapes_of(shapes).place(sample_of(sample), placement));
  });
}

tactus_status tactus_hit_shapes_place_axes(tactus_hit_shapes* shapes, const tactus_sample* sample,
                                           const tactus_vec3* position, const tactus_vec3 axes[3]) {
  return guard([&] {
    const std::span given = require_list(axes, 3, "the axes");
    const Placement placement{.position = position != nullptr ? from_c(*position) : Vec3(),
                              .axes = {from_c(given[0]), from_c(given[1]), from_c(given[2])}};
    take(shapes_of(shapes).place(sample_of(sample), placement));
  });
}

tactus_status tactus_hit_shapes_raycast(const tactus_hit_shapes* shapes, const tactus_vec3* origin,
                                        const tactus_vec3* direction, tactus_fixed length,
                                        tactus_hit* hit) {
  return guard([&] {
    const Ray ray{from_c(require(origin, "the origin")),
                  from_c(require(direction, "the direction")), Fixed::from_raw(length)};
    const std::optional<Hit> found = shapes_of(shapes).raycast(ray);
    result(hit) = found ? tactus_hit{static_cast<std::int64_t>(found->shape), found->distance.raw(),
                                     to_c(found->point)}
                        : tactus_hit{-1};
  });
}

tactus_status tactus_hit_shapes_overlapping(tactus_hit_shapes* shapes, const tactus_shape* shape,
                                            size_t* indices, size_t* count) {
  return guard([&] {
    const std::span found = shapes_of(shapes).overlapping(from_c(require(shape, "the shape")));
    std::ranges::copy(found, require_room(indices, count, found.size()).begin());
  });
}
