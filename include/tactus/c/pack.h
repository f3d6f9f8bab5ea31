/* Packs: a rig with its clips and skins, baked for one tick rate. */
#ifndef TACTUS_C_PACK_H
#define TACTUS_C_PACK_H

#include "tactus/c/base.h"

typedef struct tactus_pack tactus_pack;

/* Any bytes are safe, and they are not needed afterwards. */
TACTUS_TRY tactus_status tactus_pack_from_bytes(const void* bytes, size_t size, tactus_pack** pack);
TACTUS_API void tactus_pack_free(tactus_pack* pack);

/* The bytes last as long as the pack. */
TACTUS_TRY tactus_status tactus_pack_to_bytes(const tactus_pack* pack, const void** bytes,
                                              size_t* size);

/* A new pack, which has the "masks", "parameters", "graphs", "modifiers", "locators" and
 * "hit_shapes" of a JSON object after its own. They are written as in a character file. */
TACTUS_TRY tactus_status tactus_pack_with_character(const tactus_pack* pack, const char* json,
                                                    tactus_pack** result);

typedef struct tactus_pack_info {
  int64_t tick_rate;
  size_t joint_count, morph_count, clip_count, skin_count;
} tactus_pack_info;

typedef struct tactus_joint_info {
  tactus_text name;

  /* An earlier joint, or -1. */
  int64_t parent;
} tactus_joint_info;

typedef struct tactus_clip_info {
  tactus_text name;
  tactus_fixed length;
} tactus_clip_info;

TACTUS_TRY tactus_status tactus_pack_describe(const tactus_pack* pack, tactus_pack_info* info);
TACTUS_TRY tactus_status tactus_pack_joint(const tactus_pack* pack, size_t joint,
                                           tactus_joint_info* info);
TACTUS_TRY tactus_status tactus_pack_clip(const tactus_pack* pack, size_t clip,
                                          tactus_clip_info* info);

/* Covers all that can change a pose or an event. Peers must agree on it. */
TACTUS_TRY tactus_status tactus_pack_simulation_hash(const tactus_pack* pack, uint64_t* hash);

typedef struct tactus_binding {
  uint32_t joint;
  tactus_matrix inverse_bind;
} tactus_binding;

/* Its bindings are in the order that the mesh's joint indices refer to. They last as long as the
 * handle that gave them. */
typedef struct tactus_skin_info {
  size_t struct_size;
  tactus_text name;
  const tactus_binding* bindings;
  size_t binding_count;
} tactus_skin_info;

TACTUS_TRY tactus_status tactus_pack_skin(const tactus_pack* pack, size_t skin,
                                          tactus_skin_info* info);

/* Molang's names are in full and in lower case. "Assigned" are those that the pack itself sets. */
enum {
  TACTUS_PACK_QUERIES,
  TACTUS_PACK_VARIABLES,
  TACTUS_PACK_ASSIGNED_VARIABLES,

  /* Those of a Bedrock entity. */
  TACTUS_PACK_MACHINES
};

/* `list` is one of the constants above. */
TACTUS_TRY tactus_status tactus_pack_names(const tactus_pack* pack, int64_t list,
                                           tactus_text* names, size_t* count);

/* The states of one of a Bedrock entity's machines. */
TACTUS_TRY tactus_status tactus_pack_machine_states(const tactus_pack* pack, size_t machine,
                                                    tactus_text* names, size_t* count);

/* The expression that a Molang query or variable reads until it is set. It is empty for 0. */
TACTUS_TRY tactus_status tactus_pack_molang_default(const tactus_pack* pack, const char* name,
                                                    tactus_text* expression);

/* ---- Clips ---- */

/* It is not freed. It lasts as long as the pack or the library that gave it. */
typedef struct tactus_clip tactus_clip;

enum { TACTUS_LOOP_ONCE, TACTUS_LOOP_HOLD, TACTUS_LOOP_LOOP, TACTUS_LOOP_PINGPONG };

/* Null if there is none. A null name asks for the clip that plays a whole Bedrock entity. */
TACTUS_TRY tactus_status tactus_pack_find_clip(const tactus_pack* pack, const char* name,
                                               const tactus_clip** clip);

typedef struct tactus_clip_details {
  size_t struct_size;
  tactus_text name;

  /* In ticks. */
  tactus_fixed length;

  /* The mode of a play that names none. */
  int64_t loop;
  uint64_t simulation_hash;
  size_t frame_count, byte_size;
} tactus_clip_details;

TACTUS_TRY tactus_status tactus_clip_describe(const tactus_clip* clip,
                                              tactus_clip_details* details);

/* A capture track, with the value of its first key. */
typedef struct tactus_capture_info {
  tactus_text property;
  tactus_value value;
} tactus_capture_info;

TACTUS_TRY tactus_status tactus_clip_captures(const tactus_clip* clip,
                                              tactus_capture_info* captures, size_t* count);

/* Every text and resource in its keys, for a host that loads what they name. */
TACTUS_TRY tactus_status tactus_clip_texts(const tactus_clip* clip, tactus_text* texts,
                                           size_t* count);

#endif
