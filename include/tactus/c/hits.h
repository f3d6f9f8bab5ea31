/* Hit shapes: rays, sweeps and overlaps against one entity, or against all as a client saw them. */
#ifndef TACTUS_C_HITS_H
#define TACTUS_C_HITS_H

#include "tactus/c/client.h"
#include "tactus/c/world.h"

enum { TACTUS_SPHERE, TACTUS_CAPSULE, TACTUS_BOX };

typedef struct tactus_shape {
  int64_t kind;

  /* A sphere or a box has a center, and a capsule has two ends. */
  tactus_vec3 center, from, to;
  tactus_fixed radius;

  /* For a box. A rotation of all zeros is none. */
  tactus_vec3 half_size;
  tactus_quat rotation;
} tactus_shape;

/* The distance to where a ray first meets a shape, or -1 for a miss. */
TACTUS_TRY tactus_status tactus_shape_raycast(const tactus_shape* shape, const tactus_vec3* origin,
                                              const tactus_vec3* direction, tactus_fixed length,
                                              tactus_fixed* distance);

/* Touching counts. */
TACTUS_TRY tactus_status tactus_shapes_overlap(const tactus_shape* a, const tactus_shape* b,
                                               int32_t* overlap);

/* The shape is in the joint's own space. */
typedef struct tactus_hit_shape {
  const char* joint;
  tactus_shape shape;
} tactus_hit_shape;

/* Those of a pack's character. Their names last as long as the pack. */
TACTUS_TRY tactus_status tactus_pack_hit_shapes(const tactus_pack* pack, tactus_hit_shape* list,
                                                size_t* count);

typedef struct tactus_scene_hit {
  tactus_entity entity;

  /* Its index among the entity's shapes, or -1 for a miss. */
  int64_t shape;
  tactus_fixed distance;
  tactus_vec3 point, normal;
} tactus_scene_hit;

/* ---- One entity ---- */

typedef struct tactus_hit_shapes tactus_hit_shapes;

typedef struct tactus_hit {
  /* Its index among the shapes, or -1 for a miss. */
  int64_t shape;
  tactus_fixed distance;
  tactus_vec3 point;
} tactus_hit;

TACTUS_TRY tactus_status tactus_hit_shapes_create(const tactus_library* library,
                                                  const tactus_hit_shape* list, size_t count,
                                                  tactus_hit_shapes** shapes);

/* The same for an engine that moves the upper joints itself. A placement is then that of the joint
 * named `origin`, which must be above every shape's. */
TACTUS_TRY tactus_status tactus_hit_shapes_create_below(const tactus_library* library,
                                                        const tactus_hit_shape* list, size_t count,
                                                        const char* origin,
                                                        tactus_hit_shapes** shapes);
TACTUS_API void tactus_hit_shapes_free(tactus_hit_shapes* shapes);

/* Puts them where a sample has them, on a character at a place. The position and the rotation may
 * be null. */
TACTUS_TRY tactus_status tactus_hit_shapes_place(tactus_hit_shapes* shapes,
                                                 const tactus_sample* sample,
                                                 const tactus_vec3* position,
                                                 const tactus_quat* rotation, tactus_fixed scale);

/* The same for a character that may be mirrored or stretched. */
TACTUS_TRY tactus_status tactus_hit_shapes_place_at(tactus_hit_shapes* shapes,
                                                    const tactus_sample* sample,
                                                    const tactus_placement* placement);

/* Where they are now, in the world. */
TACTUS_TRY tactus_status tactus_hit_shapes_placed(const tactus_hit_shapes* shapes,
                                                  tactus_shape* list, size_t* count);
TACTUS_TRY tactus_status tactus_hit_shapes_raycast(const tactus_hit_shapes* shapes,
                                                   const tactus_vec3* origin,
                                                   const tactus_vec3* direction,
                                                   tactus_fixed length, tactus_hit* hit);

/* The first that a shape touches as it moves. The hit has no entity. For a ray with a normal, sweep
 * a sphere with no radius. */
TACTUS_TRY tactus_status tactus_hit_shapes_sweep(const tactus_hit_shapes* shapes,
                                                 const tactus_shape* shape,
                                                 const tactus_vec3* motion, tactus_scene_hit* hit);

/* The indices of those that touch a shape. */
TACTUS_TRY tactus_status tactus_hit_shapes_overlapping(tactus_hit_shapes* shapes,
                                                       const tactus_shape* shape, size_t* indices,
                                                       size_t* count);

/* ---- All entities. In the queries, a null view is the present. ---- */

typedef struct tactus_hit_scene tactus_hit_scene;

/* A view more than `max_rewind` ticks back is moved up to that. Entities have their packs' shapes.
 */
TACTUS_TRY tactus_status tactus_hit_scene_create(tactus_world* world, tactus_tick max_rewind,
                                                 tactus_hit_scene** scene);

/* In this one, an entity is {net_id, 1}, or {net_id, 2} for a replacement. */
TACTUS_TRY tactus_status tactus_hit_scene_create_for_client(tactus_client* client,
                                                            tactus_hit_scene** scene);
TACTUS_API void tactus_hit_scene_free(tactus_hit_scene* scene);

/* Other shapes, for all entities of a library. */
TACTUS_TRY tactus_status tactus_hit_scene_set_shapes(tactus_hit_scene* scene,
                                                     const tactus_library* library,
                                                     const tactus_hit_shape* list, size_t count);

/* Call after each tick's commands. It only makes queries quicker. */
TACTUS_TRY tactus_status tactus_hit_scene_update(tactus_hit_scene* scene);

/* The nearest hit. `ignore` is left out, with all that is attached to it. */
TACTUS_TRY tactus_status tactus_hit_scene_raycast(tactus_hit_scene* scene,
                                                  const tactus_vec3* origin,
                                                  const tactus_vec3* direction, tactus_fixed length,
                                                  const tactus_view* view, tactus_entity ignore,
                                                  tactus_scene_hit* hit);

/* The first that a shape touches as it moves. */
TACTUS_TRY tactus_status tactus_hit_scene_sweep(tactus_hit_scene* scene, const tactus_shape* shape,
                                                const tactus_vec3* motion, const tactus_view* view,
                                                tactus_entity ignore, tactus_scene_hit* hit);

/* Sweeps one of an entity's shapes through the last tick. It gives the first touch of each entity,
 * earliest first. A hit's distance is how far through the tick it was, from 0 to 1. */
TACTUS_TRY tactus_status tactus_hit_scene_swing(tactus_hit_scene* scene, tactus_entity blade,
                                                size_t shape, const tactus_view* view,
                                                tactus_entity ignore, tactus_scene_hit* hits,
                                                size_t* count);

/* Where an entity is, by way of its attachments. It is refused if that is nowhere. */
TACTUS_TRY tactus_status tactus_hit_scene_placement(tactus_hit_scene* scene, tactus_entity entity,
                                                    const tactus_view* view,
                                                    tactus_placement* placement);

/* How many poses its queries have taken, for profiling. */
TACTUS_TRY tactus_status tactus_hit_scene_pose_count(const tactus_hit_scene* scene,
                                                     uint64_t* count);

#endif
