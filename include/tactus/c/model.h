/* Models before they are baked: read from files, or built by a host's own importer.
 * Lengths are in the model's own unit, and times in seconds. These are in libtactus_bake. */
#ifndef TACTUS_C_MODEL_H
#define TACTUS_C_MODEL_H

#include "tactus/c/crowd.h"
#include "tactus/c/pose.h"

typedef struct tactus_model tactus_model;

/* An empty one. What is added to it is checked when it is baked. */
TACTUS_TRY tactus_status tactus_model_create(tactus_model** model);
TACTUS_API void tactus_model_free(tactus_model* model);

/* ---- From files ---- */

typedef struct tactus_import_options {
  size_t struct_size;

  /* For a Bedrock model: its geometry, its picture and its animation files. Unless they are given,
   * they are searched for. */
  const char* geometry;
  const char* texture;
  const char* const* animations;
  size_t animation_count;

  /* Whether to look in its resource pack for the files that belong to the one input. */
  int64_t finds_companions;

  /* For a character file, the rate that it will be baked for. Zero is 60. */
  int64_t tick_rate;
} tactus_import_options;

/* Reads glTF, Bedrock and Blockbench files and folders into one model, or else one character file.
 * The options may be null. */
TACTUS_TRY tactus_status tactus_model_import(const char* const* paths, size_t path_count,
                                             const tactus_import_options* options,
                                             tactus_model** model);

/* Lists of text that a model, a folder of models or a set of source tiles has. */
enum {
  TACTUS_LIST_NAMES,    /* of its clips, its models or its tiles */
  TACTUS_LIST_FILES,    /* those that were read, or each model's main file */
  TACTUS_LIST_WARNINGS, /* what was left out or renamed */

  /* What a crowd cannot show as the model has it. A crowd's bake adds to them. */
  TACTUS_LIST_MESH_WARNINGS,

  /* Tiles or files that had to be left out. */
  TACTUS_LIST_ERRORS
};

/* They last until it is changed, baked or freed. */
TACTUS_TRY tactus_status tactus_model_list(const tactus_model* model, int64_t list,
                                           tactus_text* texts, size_t* count);

/* The models of a whole mod, resource pack or folder of glTF files. */
typedef struct tactus_model_folder tactus_model_folder;

/* Called before each file is looked at. */
typedef void (*tactus_scan_progress)(void* user, size_t done, size_t count);

/* `on_progress` may be null. */
TACTUS_TRY tactus_status tactus_model_folder_open(const char* const* paths, size_t path_count,
                                                  tactus_scan_progress on_progress, void* user,
                                                  tactus_model_folder** folder);
TACTUS_API void tactus_model_folder_free(tactus_model_folder* folder);

/* Each name is a relative path with no extension, which is safe to write to. */
TACTUS_TRY tactus_status tactus_model_folder_list(const tactus_model_folder* folder, int64_t list,
                                                  tactus_text* texts, size_t* count);
TACTUS_TRY tactus_status tactus_model_folder_import(const tactus_model_folder* folder, size_t index,
                                                    tactus_model** model);

/* ---- The rig. Each kind of thing is numbered from 0, in the order that it is added. ---- */

/* The parent is an earlier joint, or -1. A null rest pose is no transform. */
TACTUS_TRY tactus_status tactus_model_add_joint(tactus_model* model, const char* name,
                                                int64_t parent, const tactus_transform* rest);

/* The joint is the one that carries the mesh. */
TACTUS_TRY tactus_status tactus_model_add_morph(tactus_model* model, const char* name, size_t joint,
                                                double rest);
TACTUS_TRY tactus_status tactus_model_add_skin(tactus_model* model, const char* name,
                                               const tactus_binding* bindings,
                                               size_t binding_count);

/* ---- Clips. These take a clip by its name, so they can add to one that was imported. ---- */

/* Adds a clip, or changes the one of that name. With a negative length, it ends at its last key. */
TACTUS_TRY tactus_status tactus_model_set_clip(tactus_model* model, const char* clip, double length,
                                               int64_t loop);

/* With the numbers in each key. */
enum {
  TACTUS_CHANNEL_TRANSLATION, /* 3 */
  TACTUS_CHANNEL_ROTATION,    /* 4 */
  TACTUS_CHANNEL_SCALE,       /* 3 */
  TACTUS_CHANNEL_MORPH_WEIGHT /* 1 */
};

/* As glTF defines them. */
enum { TACTUS_KEYS_STEP, TACTUS_KEYS_LINEAR, TACTUS_KEYS_CUBIC };

typedef struct tactus_source_track {
  size_t struct_size;

  /* A joint, or a morph. */
  size_t target;

  /* In order. Two equal times make a jump. */
  const double* times;
  size_t key_count;
  const double* values;

  /* For a cubic track: slopes per second, laid out like the values. */
  const double* in_tangents;
  const double* out_tangents;
  int64_t channel, interpolation;
} tactus_source_track;

TACTUS_TRY tactus_status tactus_model_add_track(tactus_model* model, const char* clip,
                                                const tactus_source_track* track);

typedef struct tactus_source_key {
  size_t struct_size;
  tactus_value value;
  double time;

  /* The shape of the segment that starts here: a TACTUS_EASING and a TACTUS_EASE. */
  int64_t easing, easing_end;

  /* A linear easing raises its progress to this. Zero is 1, and a negative one holds the key. */
  double power;

  /* For a Bezier track: seconds and a value, relative to the key. */
  double in_handle[2], out_handle[2];
} tactus_source_key;

enum {
  TACTUS_CURVE_NEAREST,
  TACTUS_CURVE_LINEAR,
  TACTUS_CURVE_CUBIC,
  TACTUS_CURVE_LINEAR_ANGLE,
  TACTUS_CURVE_CUBIC_ANGLE,
  TACTUS_CURVE_BEZIER
};

enum { TACTUS_UPDATE_CONTINUOUS, TACTUS_UPDATE_DISCRETE, TACTUS_UPDATE_CAPTURE };

typedef struct tactus_source_property {
  size_t struct_size;

  /* All of one type. */
  const tactus_source_key* keys;
  size_t key_count;
  int64_t curve, update;

  /* Whether a loop runs from the last key round to the first. */
  int64_t wraps;
} tactus_source_property;

TACTUS_TRY tactus_status tactus_model_add_property(tactus_model* model, const char* clip,
                                                   const char* name,
                                                   const tactus_source_property* track);

typedef struct tactus_source_event {
  size_t struct_size;
  const char* name;
  const tactus_value* arguments;
  size_t argument_count;

  /* The event that takes this one back after a rollback, or null. */
  const char* undo;
  double time;

  /* Whether it plays once, however often its tick is replayed. */
  int64_t is_cosmetic;

  /* Whether the undo also runs if the clip is left before a key of that name comes. */
  int64_t undo_on_stop;
} tactus_source_event;

TACTUS_TRY tactus_status tactus_model_add_event(tactus_model* model, const char* clip,
                                                const tactus_source_event* event);

typedef struct tactus_source_sound {
  size_t struct_size;
  const char* name;
  const tactus_value* arguments;
  size_t argument_count;

  /* The offset is how far into the sound it starts. */
  double time, length, offset;
} tactus_source_sound;

TACTUS_TRY tactus_status tactus_model_add_sound(tactus_model* model, const char* clip,
                                                const tactus_source_sound* sound);

/* Has a named track of a clip play another clip from a time on, or nothing if that is null. The
 * loop mode may be TACTUS_DEFAULT. */
TACTUS_TRY tactus_status tactus_model_add_nested_key(tactus_model* model, const char* clip,
                                                     const char* track, double time,
                                                     const char* nested_clip, int64_t loop);

/* ---- Root motion ---- */

/* Any track may be null. A mask weighs the motion as it does that joint, unless it is -1. */
TACTUS_TRY tactus_status tactus_model_set_root_motion(tactus_model* model, const char* clip,
                                                      const tactus_source_property* position,
                                                      const tactus_source_property* rotation,
                                                      const tactus_source_property* scale,
                                                      int64_t joint);

/* The bits of what carries the character. For hips that keep their bounce, take x and z. */
enum {
  TACTUS_ROOT_X = 1,
  TACTUS_ROOT_Y = 2,
  TACTUS_ROOT_Z = 4,
  TACTUS_ROOT_YAW = 8,
  TACTUS_ROOT_ANY_TURN = 16,
  TACTUS_ROOT_SCALE = 32,
  TACTUS_ROOT_ALL = 63
};

/* Moves a joint's travel from its tracks into each clip's root motion. */
TACTUS_TRY tactus_status tactus_model_extract_root_motion(tactus_model* model, const char* joint,
                                                          int32_t channels);

/* ---- Meshes, for a crowd ---- */

/* A PNG, JPEG, WebP or TGA file. */
TACTUS_TRY tactus_status tactus_model_add_image(tactus_model* model, const char* name,
                                                const void* bytes, size_t size);
TACTUS_TRY tactus_status tactus_model_add_material(tactus_model* model,
                                                   const tactus_material* material);

typedef struct tactus_influence {
  uint32_t vertex;

  /* Among those of the mesh's skin. */
  uint32_t binding;
  float weight;
} tactus_influence;

typedef struct tactus_source_surface {
  size_t struct_size;
  size_t vertex_count;

  /* Three floats for each vertex. With null normals, faces are flat. */
  const float* positions;
  const float* normals;

  /* Each is null, or has two floats for each vertex. */
  const float* uvs;
  const float* second_uvs;

  /* Each is null, or has four floats for each vertex. */
  const float* tangents;
  const float* colors;

  /* Three for each triangle. */
  const uint32_t* indices;
  size_t triangle_count;
  const tactus_influence* influences;
  size_t influence_count;

  /* For each morph target in turn, three floats for each vertex. The normals may be null. */
  const float* morph_offsets;
  const float* morph_normals;
  size_t morph_count;

  /* Or -1 for none. */
  int64_t material;
} tactus_source_surface;

/* A skin deforms it, or if that is -1, the joint carries it. Its morph targets are the model's
 * morphs from `first_morph` on. */
TACTUS_TRY tactus_status tactus_model_add_mesh(tactus_model* model, const char* name,
                                               const tactus_source_surface* surfaces,
                                               size_t surface_count, int64_t skin, size_t joint,
                                               size_t first_morph);

#endif
