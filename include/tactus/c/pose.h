/* Poses: joints for drawing, one entity at a time or many in one call. */
#ifndef TACTUS_C_POSE_H
#define TACTUS_C_POSE_H

#include "tactus/c/client.h"
#include "tactus/c/molang.h"
#include "tactus/c/world.h"

/* One serves any number of a library's entities, in turn. Give each thread its own. */
typedef struct tactus_pose tactus_pose;

/* A joint relative to its parent. The rotation is x, y, z and w. */
typedef struct tactus_transform {
  float rotation[4], translation[3], scale[3];
} tactus_transform;

/* It starts at rest. */
TACTUS_TRY tactus_status tactus_pose_create(const tactus_library* library, tactus_pose** pose);
TACTUS_API void tactus_pose_free(tactus_pose* pose);

/* ---- Many entities in one call ---- */

/* Where a batch's floats go: one entity's after another's. An array that is null is left out. */
typedef struct tactus_pose_buffers {
  size_t struct_size;

  /* For each entity, a model matrix for each joint, or a skinning matrix for each binding. */
  tactus_matrix* matrices;
  size_t matrix_count;

  /* For skinning matrices, a pack and one of its skins. For model matrices, null. */
  const tactus_pack* pack;
  size_t skin;

  /* For each entity, a transform for each joint. */
  tactus_transform* transforms;
  size_t transform_count;

  /* For each entity, a weight for each morph. */
  float* morph_weights;
  size_t morph_weight_count;
} tactus_pose_buffers;

/* Poses entities at a time in ticks, or at the present one if that is TACTUS_DEFAULT. This is the
 * quickest way to draw them. It only reads the World, so several threads may call it at once. The
 * pose lends its scratch memory, and stays as it is. A failure may leave the buffers part written.
 */
TACTUS_TRY tactus_status tactus_world_pose(const tactus_world* world, tactus_pose* pose,
                                           const tactus_entity* entities, size_t entity_count,
                                           tactus_fixed time, const tactus_pose_buffers* buffers);

/* The same for what a client shows. `ahead` is as for tactus_client_sample(). */
TACTUS_TRY tactus_status tactus_client_pose(const tactus_client* client, tactus_pose* pose,
                                            const tactus_address* addresses, size_t address_count,
                                            tactus_fixed ahead, const tactus_pose_buffers* buffers);

/* ---- One entity ---- */

TACTUS_TRY tactus_status tactus_pose_update(tactus_pose* pose, const tactus_sample* sample);

/* These five are the same on every machine. The position is in the model's space. */
TACTUS_TRY tactus_status tactus_pose_position(const tactus_pose* pose, size_t joint,
                                              tactus_vec3* position);

/* Writes three vectors: the joint's x, y and z axes in the model's space, with their scale. */
TACTUS_TRY tactus_status tactus_pose_basis(const tactus_pose* pose, size_t joint,
                                           tactus_vec3* axes);

/* Relative to its parent. */
TACTUS_TRY tactus_status tactus_pose_local(const tactus_pose* pose, size_t joint,
                                           tactus_vec3* translation, tactus_quat* rotation,
                                           tactus_vec3* scale);
TACTUS_TRY tactus_status tactus_pose_morph_weight(const tactus_pose* pose, size_t morph,
                                                  tactus_fixed* weight);
TACTUS_TRY tactus_status tactus_pose_checksum(const tactus_pose* pose, uint64_t* checksum);

/* Edits what is only drawn: hit shapes do not follow. A part that is null stays as it is. */
TACTUS_TRY tactus_status tactus_pose_set_local(tactus_pose* pose, size_t joint,
                                               const tactus_vec3* translation,
                                               const tactus_quat* rotation,
                                               const tactus_vec3* scale);

/* Each joint relative to its parent. */
TACTUS_TRY tactus_status tactus_pose_local_transforms(tactus_pose* pose,
                                                      tactus_transform* transforms, size_t* count);

/* Each joint in the model's space. A batch gives the same, but for rounding. */
TACTUS_TRY tactus_status tactus_pose_model_matrices(const tactus_pose* pose,
                                                    tactus_matrix* matrices, size_t* count);

/* One for each binding of a skin. */
TACTUS_TRY tactus_status tactus_pose_skinning_matrices(tactus_pose* pose, const tactus_pack* pack,
                                                       size_t skin, tactus_matrix* matrices,
                                                       size_t* count);

/* ---- A game's own layers, with no World ---- */

/* A weight from 0 to 1 for each joint. */
typedef struct tactus_joint_mask tactus_joint_mask;

/* Every joint starts with that weight. */
TACTUS_TRY tactus_status tactus_joint_mask_create(const tactus_library* library,
                                                  tactus_fixed weight, tactus_joint_mask** mask);
TACTUS_API void tactus_joint_mask_free(tactus_joint_mask* mask);

/* A branch is the joint and all below it. */
TACTUS_TRY tactus_status tactus_joint_mask_set(tactus_joint_mask* mask, size_t joint,
                                               tactus_fixed weight, int32_t is_branch);
TACTUS_TRY tactus_status tactus_joint_mask_weight(const tactus_joint_mask* mask, size_t joint,
                                                  tactus_fixed* weight);

/* How a layer joins those before it: in their average, on top of them, or added to them. */
enum { TACTUS_LAYER_MIX, TACTUS_LAYER_OVER, TACTUS_LAYER_ADD };

/* One clip at one moment. The pointers after the first may be null. */
typedef struct tactus_layer {
  size_t struct_size;
  const tactus_clip* clip;
  const tactus_joint_mask* mask;

  /* What a layer that adds is measured from, in place of the rest pose. */
  const tactus_pose* reference;
  const tactus_molang* variables;
  tactus_fixed position, weight;
  int64_t mode;
} tactus_layer;

/* No layers give the rest pose. */
TACTUS_TRY tactus_status tactus_pose_blend(tactus_pose* pose, const tactus_layer* layers,
                                           size_t layer_count);

/* ---- Level of detail: posing distant entities less often ---- */

typedef struct tactus_detail tactus_detail;

/* From this distance on, there are `interval` frames from one pose to the next. */
typedef struct tactus_detail_band {
  tactus_fixed distance;
  int64_t interval;
} tactus_detail_band;

TACTUS_TRY tactus_status tactus_detail_create(const tactus_detail_band* bands, size_t band_count,
                                              tactus_detail** detail);
TACTUS_API void tactus_detail_free(tactus_detail* detail);

/* Whether an entity is posed in every frame, however far it is. */
TACTUS_TRY tactus_status tactus_detail_set_exempt(tactus_detail* detail, tactus_entity entity,
                                                  int32_t is_exempt);

/* Call once a frame with the entities in view and their distances. It gives those to pose, and
 * needs room for them all. `frame` is any count that rises by one a frame. */
TACTUS_TRY tactus_status tactus_detail_choose(tactus_detail* detail, const tactus_entity* entities,
                                              const tactus_fixed* distances, size_t entity_count,
                                              uint64_t frame, tactus_entity* due, size_t* count);

#endif
