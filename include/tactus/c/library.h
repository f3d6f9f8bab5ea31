/* Libraries: all that one kind of entity can play. */
#ifndef TACTUS_C_LIBRARY_H
#define TACTUS_C_LIBRARY_H

#include "tactus/c/pack.h"

typedef struct tactus_library tactus_library;

typedef struct tactus_library_source {
  const tactus_pack* pack;

  /* Goes before each of its clips' names. It may be null. */
  const char* prefix;
} tactus_library_source;

/* Covers a joint and all below it. Those with one name join, in order. */
typedef struct tactus_mask {
  const char* name;
  const char* joint;
  tactus_fixed weight;
} tactus_mask;

/* Saved state refers to a library by its name. Those in one World need different ones. */
TACTUS_TRY tactus_status tactus_library_create(const char* name,
                                               const tactus_library_source* sources,
                                               size_t source_count, const tactus_mask* masks,
                                               size_t mask_count, tactus_library** library);

/* The same with the "masks", "parameters", "graphs", "modifiers", "locators", "machines", "chains"
 * and "next" of a JSON object. docs/c-interface.md has the fields. Times are in seconds, and angles
 * in degrees. */
TACTUS_TRY tactus_status tactus_library_create_from_json(const char* name,
                                                         const tactus_library_source* sources,
                                                         size_t source_count, const char* json,
                                                         tactus_library** library);
TACTUS_API void tactus_library_free(tactus_library* library);

typedef struct tactus_library_info {
  size_t struct_size;
  tactus_text name;
  size_t joint_count, morph_count;
  int64_t tick_rate;

  /* Covers its packs and the rest of its definition. Peers must agree on it. */
  uint64_t simulation_hash;
} tactus_library_info;

TACTUS_TRY tactus_status tactus_library_describe(const tactus_library* library,
                                                 tactus_library_info* info);

/* A morph's name is unique within the joint that carries its mesh. */
typedef struct tactus_morph_info {
  tactus_text name;
  size_t joint;
} tactus_morph_info;

TACTUS_TRY tactus_status tactus_library_joint(const tactus_library* library, size_t joint,
                                              tactus_joint_info* info);
TACTUS_TRY tactus_status tactus_library_morph(const tactus_library* library, size_t morph,
                                              tactus_morph_info* info);

/* These two give -1 if there is none. */
TACTUS_TRY tactus_status tactus_library_find_joint(const tactus_library* library, const char* name,
                                                   int64_t* joint);
TACTUS_TRY tactus_status tactus_library_find_morph(const tactus_library* library, size_t joint,
                                                   const char* name, int64_t* morph);

/* Null if there is none. The name includes its pack's prefix. */
TACTUS_TRY tactus_status tactus_library_find_clip(const tactus_library* library, const char* name,
                                                  const tactus_clip** clip);
TACTUS_TRY tactus_status tactus_library_clip_names(const tactus_library* library,
                                                   tactus_text* names, size_t* count);

/* Play a graph by its name, as you would a clip. */
TACTUS_TRY tactus_status tactus_library_graph_names(const tactus_library* library,
                                                    tactus_text* names, size_t* count);

/* What a request to a node of a graph can ask for. */
TACTUS_TRY tactus_status tactus_library_choices(const tactus_library* library, const char* name,
                                                tactus_text* choices, size_t* count);

enum {
  TACTUS_PARAMETER_NUMBER,
  TACTUS_PARAMETER_VECTOR2,
  TACTUS_PARAMETER_VECTOR3,
  TACTUS_PARAMETER_ANGLE,
  TACTUS_PARAMETER_ROTATION
};

typedef struct tactus_parameter_info {
  tactus_text name;
  int64_t type;
} tactus_parameter_info;

/* The parameters of its modifiers, such as "aim.target". */
TACTUS_TRY tactus_status tactus_library_modifier_inputs(const tactus_library* library,
                                                        tactus_parameter_info* inputs,
                                                        size_t* count);

/* The bits of a set of channels. */
enum { TACTUS_MOVES_TRANSLATION = 1, TACTUS_MOVES_ROTATION = 2, TACTUS_MOVES_SCALE = 4 };

/* The parts of a joint that one of its clips animates. With a null clip, those that its modifiers
 * can change. */
TACTUS_TRY tactus_status tactus_library_joint_channels(const tactus_library* library,
                                                       const tactus_clip* clip, size_t joint,
                                                       int32_t* channels);
TACTUS_TRY tactus_status tactus_library_animates_morph(const tactus_library* library,
                                                       const tactus_clip* clip, size_t morph,
                                                       int32_t* is_animated);

#endif
