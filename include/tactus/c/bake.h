/* Baking models, crowds and tiles into packs.
 * These functions are in libtactus_bake, which tactus/tactus.h does without. */
#ifndef TACTUS_C_BAKE_H
#define TACTUS_C_BAKE_H

#include "tactus/c/model.h"
#include "tactus/tactus.h"

/* ---- Models ---- */

/* Gives the clip that is being baked, and how much of the whole bake is done, from 0 to 1. It must
 * not change or free the model. */
typedef void (*tactus_bake_progress)(void* user, tactus_text clip, double done);

typedef struct tactus_bake_options {
  size_t struct_size, init_mark;
  tactus_bake_progress on_progress;
  void* user;
  int64_t tick_rate;

  /* How far a joint may stray from the source's curve, in mm per 2 m of rig. */
  double tolerance_mm;

  /* Whether every key within 0.01 tick of a whole tick moves onto it, as events always do. */
  int64_t snap_all_keys;
} tactus_bake_options;

TACTUS_API void tactus_bake_options_init(tactus_bake_options* options, size_t struct_size);

/* It gives the same pack on every machine, and fails rather than miss the tolerance. A model from a
 * character file gives a pack with that character. The options may be null. */
TACTUS_TRY tactus_status tactus_bake(tactus_model* model, const tactus_bake_options* options,
                                     tactus_pack** pack);

/* From its last bake: the length that counts as 2 m, and each clip's worst error in mm. */
TACTUS_TRY tactus_status tactus_bake_errors(const tactus_model* model, double* rig_size,
                                            double* errors_mm, size_t* count);

/* Where a bake puts an event that is this far into its clip. */
TACTUS_TRY tactus_status tactus_event_tick(double seconds, int32_t tick_rate, tactus_fixed* tick);

/* ---- Crowds ---- */

/* A deformation that no bone or morph gives, such as cloth. It needs vertex mode. */
typedef struct tactus_supplied_frames {
  const char* clip;

  /* Meshes count in the order that they are in the scene, or were added. Surfaces count within the
   * mesh. */
  size_t mesh, surface;

  /* For each frame in turn, three floats for each vertex. The frames span the clip evenly. */
  const float* positions;
  size_t frame_count, vertex_count;
} tactus_supplied_frames;

typedef struct tactus_crowd_options {
  size_t struct_size, init_mark;

  /* The most levels of detail. */
  size_t levels;
  const tactus_supplied_frames* supplied;
  size_t supplied_count;
  int64_t mode;

  /* How far a vertex may stray, in mm per 2 m of model. */
  double tolerance_mm;

  /* Unless it is zero, evenly spaced frames a second, in place of the tolerance. */
  double frame_rate;
} tactus_crowd_options;

TACTUS_API void tactus_crowd_options_init(tactus_crowd_options* options, size_t struct_size);

/* A new pack, which adds a model's meshes and frames to the one that was baked from it. The options
 * may be null. */
TACTUS_TRY tactus_status tactus_bake_crowd(tactus_model* model, const tactus_pack* pack,
                                           const tactus_crowd_options* options,
                                           tactus_pack** result);

/* ---- Packs from packs ---- */

typedef struct tactus_chosen_clip {
  const tactus_pack* pack;
  const char* clip;

  /* What the new pack calls it, or null for the same. */
  const char* name;
} tactus_chosen_clip;

/* A pack with the rig and skins of `base`, and clips that are already baked. */
TACTUS_TRY tactus_status tactus_gather_clips(const tactus_pack* base,
                                             const tactus_chosen_clip* clips, size_t clip_count,
                                             tactus_pack** result);

/* How a joint of another skeleton differs from the baked one. */
typedef struct tactus_joint_fit {
  size_t joint;
  tactus_transform rest;

  /* Multiplies the translations that clips give it. */
  double motion_scale;
} tactus_joint_fit;

/* A pack's clips and skins, on a skeleton with the same joints and other rests. */
TACTUS_TRY tactus_status tactus_retarget(const tactus_pack* pack, const tactus_joint_fit* joints,
                                         size_t joint_count, tactus_pack** result);

/* ---- Tiles ---- */

/* Tiles before they are baked. */
typedef struct tactus_source_tiles tactus_source_tiles;

/* An empty set. */
TACTUS_TRY tactus_status tactus_source_tiles_create(tactus_source_tiles** tiles);
TACTUS_API void tactus_source_tiles_free(tactus_source_tiles* tiles);

typedef struct tactus_tile_import_options {
  size_t struct_size;

  /* All but the last field say how to cut a picture that no file describes. Give one time for all
   * frames, or one for each. With none, the whole picture is a still tile. */
  const uint32_t* frame_ms;
  size_t frame_ms_count;

  /* A grid or a frame size. With neither, the cells are squares of the picture's shorter side. */
  uint32_t columns, rows;
  tactus_size frame_size;

  /* Fewer than the cells, for a sheet that is not full. */
  int64_t frames;
  int64_t interpolates;

  /* For all tiles: whether interpolation leaves alpha alone, as Minecraft did up to 1.18. */
  int64_t mixes_only_color;
} tactus_tile_import_options;

/* Reads descriptions and pictures, and the descriptions in folders. The options may be null. */
TACTUS_TRY tactus_status tactus_source_tiles_import(const char* const* paths, size_t path_count,
                                                    const tactus_tile_import_options* options,
                                                    tactus_source_tiles** tiles);

typedef struct tactus_memory_file {
  const char* name;
  const void* bytes;
  size_t size;

  /* Whether it is a picture that no file describes, which the options cut into a tile. */
  int64_t is_strip;
} tactus_memory_file;

/* The same for files that are in memory. */
TACTUS_TRY tactus_status tactus_source_tiles_import_memory(
    const tactus_memory_file* files, size_t file_count, const tactus_tile_import_options* options,
    tactus_source_tiles** tiles);

/* `list` is a TACTUS_LIST. They last until the tiles are changed or freed. */
TACTUS_TRY tactus_status tactus_source_tiles_list(const tactus_source_tiles* tiles, int64_t list,
                                                  tactus_text* texts, size_t* count);

typedef struct tactus_source_frame {
  size_t struct_size;

  /* By TACTUS_MAP. The color has the same size in all frames, and the others may have none. */
  tactus_picture pictures[3];
  uint32_t ms;

  /* The game's own number for what it is made of, up to 255. */
  uint32_t material_class;
} tactus_source_frame;

/* The playback and the look may be null. */
TACTUS_TRY tactus_status tactus_source_tiles_add(tactus_source_tiles* tiles, const char* name,
                                                 const tactus_source_frame* frames,
                                                 size_t frame_count,
                                                 const tactus_flipbook_options* playback,
                                                 const tactus_tile_look* look);

/* What no format says of a tile. */
typedef struct tactus_tile_settings {
  size_t struct_size;

  /* One for all frames, or one for each. With none, they stay as they are. */
  const uint32_t* classes;
  size_t class_count;
  int64_t sets_phase, phase_ms;

  /* Keeps it off the array path. */
  int64_t single_image;
} tactus_tile_settings;

TACTUS_TRY tactus_status tactus_source_tiles_configure(tactus_source_tiles* tiles, const char* name,
                                                       const tactus_tile_settings* settings);

/* `layers_per_array` is from 2 to 2048. Every graphics card allows 256. */
TACTUS_TRY tactus_status tactus_bake_tiles(const tactus_source_tiles* tiles, int32_t tick_rate,
                                           uint32_t layers_per_array, tactus_pack** pack);

#endif
