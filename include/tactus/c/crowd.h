/* Crowds: the textures that a vertex shader animates from. docs/crowd-layout.md explains them. */
#ifndef TACTUS_C_CROWD_H
#define TACTUS_C_CROWD_H

#include "tactus/c/world.h"

/* Draws the entities of one model. It only reads their state. */
typedef struct tactus_crowd tactus_crowd;

/* Whether it was baked with a crowd. */
TACTUS_TRY tactus_status tactus_pack_has_crowd(const tactus_pack* pack, int32_t* has_crowd);
TACTUS_TRY tactus_status tactus_crowd_create(const tactus_pack* pack, tactus_crowd** crowd);
TACTUS_API void tactus_crowd_free(tactus_crowd* crowd);

/* ---- The model. What these point to lasts as long as the crowd. ---- */

/* Whether each frame holds every vertex or every bone. */
enum { TACTUS_CROWD_VERTEX, TACTUS_CROWD_BONE };

typedef struct tactus_bounds {
  float low[3], high[3];
} tactus_bounds;

typedef struct tactus_crowd_model {
  size_t struct_size;
  size_t level_count, surface_count, image_count;

  /* One for each of the pack's clips, and then one for the rest pose. */
  size_t clip_count;

  /* In bone mode, what each column follows. */
  const tactus_binding* bones;
  size_t bone_count;
  int64_t mode;

  /* The columns in a frame, and the word at which the table of extra frames begins. */
  uint32_t column_count, split_table;

  /* What the frames' integers span: positions, and in bone mode each number of a basis. */
  tactus_bounds range;
  float basis_range;

  /* The longest side of the model at rest, and the farthest that a vertex can be from the origin.
   */
  float size, reach;

  /* In mm per 2 m of model. */
  float worst_error_mm;
} tactus_crowd_model;

TACTUS_TRY tactus_status tactus_crowd_describe(const tactus_crowd* crowd,
                                               tactus_crowd_model* model);

/* At rest. */
typedef struct tactus_crowd_vertex {
  float position[3], normal[3], tangent[4], uv[2], color[4];

  /* The columns of a frame that move it: four bones, or in vertex mode only the first. */
  uint32_t columns[4];
  float weights[4];
} tactus_crowd_vertex;

/* All that has one material, at one level of detail. Every level has the same vertices. */
typedef struct tactus_crowd_surface {
  size_t struct_size;
  const tactus_crowd_vertex* vertices;
  size_t vertex_count;

  /* Null, or two for each vertex. */
  const float* second_uvs;

  /* Three for each triangle, counter-clockwise. */
  const uint32_t* indices;
  size_t index_count;

  /* Its index among the source model's materials, or -1. */
  int64_t source_material;

  /* Whether to light each triangle by its own normal. */
  int64_t is_flat;
  int64_t has_colors;
} tactus_crowd_surface;

TACTUS_TRY tactus_status tactus_crowd_describe_surface(const tactus_crowd* crowd, size_t surface,
                                                       size_t level, tactus_crowd_surface* info);

enum { TACTUS_ALPHA_OPAQUE, TACTUS_ALPHA_MASK, TACTUS_ALPHA_BLEND };
enum { TACTUS_WRAP_REPEAT, TACTUS_WRAP_CLAMP, TACTUS_WRAP_MIRROR };

/* The metal image has roughness in green, and metal in blue. */
enum {
  TACTUS_IMAGE_COLOR,
  TACTUS_IMAGE_METAL,
  TACTUS_IMAGE_NORMAL,
  TACTUS_IMAGE_OCCLUSION,
  TACTUS_IMAGE_EMISSION
};

typedef struct tactus_material_image {
  /* Among the model's, or -1 for none. */
  int64_t image;
  int64_t wrap_u, wrap_v, uses_second_uvs;
} tactus_material_image;

/* glTF's metallic-roughness material. Colors are linear. */
typedef struct tactus_material {
  size_t struct_size, init_mark;

  /* By TACTUS_IMAGE. */
  tactus_material_image images[5];
  int64_t alpha, is_double_sided, is_unlit, is_pixelated;
  float color[4], emission[3];
  float metallic, roughness, normal_scale;
  double alpha_cutoff;
} tactus_material;

TACTUS_API void tactus_material_init(tactus_material* material, size_t struct_size);
TACTUS_TRY tactus_status tactus_crowd_material(const tactus_crowd* crowd, size_t surface,
                                               tactus_material* material);

/* A PNG, JPEG, WebP or TGA file. */
TACTUS_TRY tactus_status tactus_crowd_image(const tactus_crowd* crowd, size_t image,
                                            const void** bytes, size_t* size);

typedef struct tactus_crowd_clip {
  size_t struct_size;

  /* These frames are evenly spaced. It has extra ones where it jumps or moves too fast for those.
   */
  uint32_t first_frame, frame_count, extra_frame_count;

  /* The farthest that a vertex strays, in mm per 2 m of model. */
  float error_mm;
  tactus_bounds bounds;

  /* Whether its Molang reads something that frames cannot know. */
  int64_t is_live;
} tactus_crowd_clip;

TACTUS_TRY tactus_status tactus_crowd_describe_clip(const tactus_crowd* crowd, size_t clip,
                                                    tactus_crowd_clip* info);

/* ---- Members. A call for several stops at the first that it refuses. ---- */

/* Moves them, or makes the entities members. */
TACTUS_TRY tactus_status tactus_crowd_place(tactus_crowd* crowd, const tactus_entity* entities,
                                            const tactus_matrix* transforms, size_t entity_count);

/* Four floats for each, which the shader gets as they are. A new member is white. */
TACTUS_TRY tactus_status tactus_crowd_set_colors(tactus_crowd* crowd, const tactus_entity* entities,
                                                 const float* colors, size_t entity_count);
TACTUS_TRY tactus_status tactus_crowd_remove(tactus_crowd* crowd, tactus_entity entity);

/* Writes its transform and the four floats of its color. It is refused unless it is a member. */
TACTUS_TRY tactus_status tactus_crowd_member(const tactus_crowd* crowd, tactus_entity entity,
                                             tactus_matrix* transform, float* color);

/* Those whose hit shapes a ray might touch. The origin and the direction are three floats each. The
 * margin is for shapes that reach far beyond the mesh. */
TACTUS_TRY tactus_status tactus_crowd_members_along(const tactus_crowd* crowd, const float* origin,
                                                    const float* direction, float margin,
                                                    tactus_entity* members, size_t* count);

/* A World's state, with the transforms and colors of those of its entities that are members. The
 * bytes last until the crowd saves again or is freed. */
TACTUS_TRY tactus_status tactus_crowd_save(tactus_crowd* crowd, tactus_world* world,
                                           const void** bytes, size_t* size);

/* Loads the World, and makes the saved members its only ones. Any bytes are safe. */
TACTUS_TRY tactus_status tactus_crowd_load(tactus_crowd* crowd, tactus_world* world,
                                           const void* bytes, size_t size);

/* ---- Each frame: update, upload the changed layers, forget the changes, draw the batches ---- */

/* Where a crowd is seen from, in the space of its members' transforms. */
typedef struct tactus_crowd_view {
  size_t struct_size, init_mark;

  /* In bone mode, the most that get exact poses from the CPU. */
  size_t max_exact_members;

  /* A unit normal that points out of the view, and an offset. A plane of zeros culls nothing. */
  float planes[6][4];
  float eye[3];

  /* Where the second level of detail begins, in sizes of the member. Zero keeps the first. */
  float detail_distance;

  /* The longest shadow. Members that are out of view by less are drawn for their shadows. */
  float shadow_reach;

  /* Added to every member's bounds. */
  float extra_cull_margin;

  /* In bone mode, members within this distance get exact poses. */
  double exact_distance;
} tactus_crowd_view;

TACTUS_API void tactus_crowd_view_init(tactus_crowd_view* view, size_t struct_size);

/* Brings it up to the World's tick, and `ahead` of that by less than one more. */
TACTUS_TRY tactus_status tactus_crowd_update(tactus_crowd* crowd, tactus_world* world,
                                             const tactus_crowd_view* view, tactus_fixed ahead);

/* Fills the sample for an entity at a time, or returns zero if there is no such entity. The sample
 * lasts for the call, and is not freed. */
typedef int32_t (*tactus_sampler)(void* user, tactus_entity entity, tactus_fixed time,
                                  tactus_sample* sample);

/* The same for entities from elsewhere, such as a client. Touch each one that changes. For a
 * client, make each member {net_id, 1} and pass the client's time. Have the sampler call
 * tactus_client_sample() with an `ahead` of time % TACTUS_ONE. */
TACTUS_TRY tactus_status tactus_crowd_update_with(tactus_crowd* crowd, tactus_sampler sampler,
                                                  void* user, tactus_fixed time,
                                                  const tactus_crowd_view* view);
TACTUS_TRY tactus_status tactus_crowd_touch(tactus_crowd* crowd, const tactus_entity* entities,
                                            size_t entity_count);

typedef struct tactus_crowd_drawing {
  size_t struct_size;

  /* One for each level, and then the same again for shadows. */
  size_t batch_count;
  size_t exact_count;

  /* The one uniform that changes with time. */
  uint32_t clock;

  /* Whether any member has ever been mirrored, which turns its faces inside out. */
  uint32_t has_mirrored;

  /* It holds every member, and only grows. */
  tactus_bounds bounds;
} tactus_crowd_drawing;

TACTUS_TRY tactus_status tactus_crowd_describe_drawing(const tactus_crowd* crowd,
                                                       tactus_crowd_drawing* drawing);

/* One instanced draw of each surface. */
typedef struct tactus_crowd_batch {
  size_t struct_size;
  size_t level, instance_count;
  int64_t is_shadow_only;
} tactus_crowd_batch;

TACTUS_TRY tactus_status tactus_crowd_batches(const tactus_crowd* crowd,
                                              tactus_crowd_batch* batches, size_t* count);

/* A crowd's textures. The members of batch n are in TACTUS_TEXTURE_MEMBERS + n. */
enum {
  TACTUS_TEXTURE_FRAMES,
  TACTUS_TEXTURE_PLACEMENTS,
  TACTUS_TEXTURE_RECORDS,
  TACTUS_TEXTURE_PALETTES,
  TACTUS_TEXTURE_MEMBERS = 16
};

enum { TACTUS_FORMAT_RGBA8, TACTUS_FORMAT_R32F, TACTUS_FORMAT_RGBA32F };

/* A row of texels, wrapped over the rows and layers of a texture array. */
typedef struct tactus_texture {
  size_t struct_size;
  size_t width, rows, layer_count;

  /* Every layer, one after another. They last until the crowd is changed or updated. */
  const void* bytes;
  size_t bytes_per_layer;
  int64_t format;

  /* A texel's layer is its index shifted right by this. */
  int64_t layer_bits;
} tactus_texture;

TACTUS_TRY tactus_status tactus_crowd_texture(const tactus_crowd* crowd, size_t texture,
                                              tactus_texture* info);

/* Since the changes were last forgotten. If the texture has grown, that is all of them. */
TACTUS_TRY tactus_status tactus_crowd_changed_layers(const tactus_crowd* crowd, size_t texture,
                                                     size_t* layers, size_t* count);
TACTUS_TRY tactus_status tactus_crowd_forget_changes(tactus_crowd* crowd);

/* ---- What the vertex shader must compute, for checking a port of it ---- */

/* One of the clips that a member is blending. Its place among the frames is in 4,096ths. */
typedef struct tactus_shader_frame {
  uint32_t place;
  float weight;
} tactus_shader_frame;

TACTUS_TRY tactus_status tactus_crowd_shader_frames(const tactus_crowd* crowd, tactus_entity entity,
                                                    tactus_shader_frame* frames, size_t* count);

/* In the model's space, before the member's transform. */
typedef struct tactus_shader_vertex {
  float position[3], normal[3], tangent[3];
} tactus_shader_vertex;

TACTUS_TRY tactus_status tactus_crowd_shader_vertex(const tactus_crowd* crowd, tactus_entity entity,
                                                    size_t surface, size_t vertex,
                                                    tactus_shader_vertex* moved);

#endif
