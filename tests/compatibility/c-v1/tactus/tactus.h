/* The C interface, for hosts that cannot use C++. It follows the C++ headers, which say more.
 *
 * A call that can fail returns a status, changes nothing if it does, and leaves the cause for
 * tactus_last_error(). No exception leaves the library. Names are UTF-8 and end with a zero.
 *
 * Whatever is created must be freed, in any order, but not from one of its own callbacks. Freeing
 * null does nothing. Any number of threads may share a pack or a library. The rest need one thread
 * at a time.
 */
#ifndef TACTUS_TACTUS_H
#define TACTUS_TACTUS_H

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming) */

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TACTUS_BUILDING_C_INTERFACE)
#define TACTUS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TACTUS_API __attribute__((visibility("default")))
#else
#define TACTUS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

typedef int32_t tactus_status;
enum {
  TACTUS_OK = 0,

  /* A null pointer, an index out of range, or a number that is none of its constants. */
  TACTUS_BAD_ARGUMENT = 1,

  /* Damaged bytes, an unknown name, a stale entity, or anything else that Tactus will not do. */
  TACTUS_REFUSED = 2,

  /* The array that was given is too small. The count says how large it must be. */
  TACTUS_NO_ROOM = 3,
  TACTUS_NO_MEMORY = 4,

  /* A callback threw an exception. Free the object that called it. */
  TACTUS_CALLBACK_THREW = 5
};

/* Why this thread's last failed call failed. It lasts until the next one does. */
TACTUS_API const char* tactus_last_error(void);

/* ---- Values ---- */

typedef int64_t tactus_tick;

/* Q48.16. */
typedef int64_t tactus_fixed;
#define TACTUS_ONE INT64_C(65536)

/* For a field that may be left to its default. */
#define TACTUS_DEFAULT INT64_MIN

/* It may not end with a zero. It lasts as long as the pack, World or client that it came from. */
typedef struct tactus_text {
  const char* data;
  size_t size;
} tactus_text;

typedef struct tactus_vec3 {
  tactus_fixed x, y, z;
} tactus_vec3;

typedef struct tactus_quat {
  tactus_fixed x, y, z, w;
} tactus_quat;

enum {
  TACTUS_VALUE_NONE,
  TACTUS_VALUE_BOOL,
  TACTUS_VALUE_INTEGER,
  TACTUS_VALUE_FIXED,
  TACTUS_VALUE_VEC2,
  TACTUS_VALUE_VEC3,
  TACTUS_VALUE_VEC4,
  TACTUS_VALUE_QUAT,
  TACTUS_VALUE_TEXT,
  TACTUS_VALUE_RESOURCE
};

/* A property's value or an event's argument. The last two types are in `text`. */
typedef struct tactus_value {
  int64_t type;
  int64_t numbers[4];
  tactus_text text;
} tactus_value;

/* ---- Packs and libraries ---- */

typedef struct tactus_pack tactus_pack;
typedef struct tactus_library tactus_library;

/* Any bytes are safe, and they are not needed afterwards. */
TACTUS_API tactus_status tactus_pack_from_bytes(const void* bytes, size_t size, tactus_pack** pack);
TACTUS_API void tactus_pack_free(tactus_pack* pack);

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

TACTUS_API tactus_status tactus_pack_describe(const tactus_pack* pack, tactus_pack_info* info);
TACTUS_API tactus_status tactus_pack_joint(const tactus_pack* pack, size_t joint,
                                           tactus_joint_info* info);
TACTUS_API tactus_status tactus_pack_clip(const tactus_pack* pack, size_t clip,
                                          tactus_clip_info* info);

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
TACTUS_API tactus_status tactus_library_create(const char* name,
                                               const tactus_library_source* sources,
                                               size_t source_count, const tactus_mask* masks,
                                               size_t mask_count, tactus_library** library);
TACTUS_API void tactus_library_free(tactus_library* library);

/* ---- Commands ---- */

enum { TACTUS_LOOP_ONCE, TACTUS_LOOP_HOLD, TACTUS_LOOP_LOOP, TACTUS_LOOP_PINGPONG };
enum { TACTUS_MIXING_REPLACE, TACTUS_MIXING_ADD, TACTUS_MIXING_ADD_MOTION };

/* With the fields that each reads. */
enum {
  TACTUS_PLAY,  /* name of a clip, loop, rate, offset, blend, fade_in, fade_out */
  TACTUS_QUEUE, /* the same */
  TACTUS_CLEAR_QUEUE,
  TACTUS_RUN_MACHINE, /* name */
  TACTUS_SET_RATE,    /* rate */
  TACTUS_SET_SPEED,   /* speed */
  TACTUS_SET_LOOP,    /* loop */
  TACTUS_SEEK,        /* position, events */
  TACTUS_PAUSE,
  TACTUS_RESUME,
  TACTUS_STOP,       /* blend */
  TACTUS_SET_WEIGHT, /* weight */
  TACTUS_CONFIGURE   /* name of a mask or null, weight, order, mixing, transition, blend_out */
};

/* Start with tactus_command_init(), which sets each number to TACTUS_DEFAULT. Times are ticks. */
typedef struct tactus_command {
  int64_t kind;
  const char* name;
  int64_t loop;
  tactus_fixed rate, offset, blend, fade_in, fade_out;
  tactus_fixed speed, position, weight, transition, blend_out;
  int64_t order, mixing, events;
} tactus_command;

TACTUS_API void tactus_command_init(tactus_command* command, int64_t kind, const char* name);

/* ---- Events ---- */

typedef struct tactus_entity {
  uint32_t index, generation;
} tactus_entity;

enum {
  TACTUS_EVENT_KEY,
  TACTUS_EVENT_SOUND,
  TACTUS_EVENT_RESET,
  TACTUS_EVENT_LOOP,
  TACTUS_EVENT_FINISH,
  TACTUS_EVENT_ENTER,
  TACTUS_EVENT_EXIT
};

enum {
  TACTUS_OCCASION_FIRST,
  TACTUS_OCCASION_REPLAY,
  TACTUS_OCCASION_UNDO,
  TACTUS_OCCASION_CANCEL
};

/* It and its list of arguments last for the callback. */
typedef struct tactus_event {
  int64_t kind, occasion, cosmetic;
  tactus_text name, controller, clip;
  const tactus_value* arguments;
  size_t argument_count;
  tactus_tick tick;
  uint64_t id;

  /* From a World, and from a client. */
  tactus_entity entity;
  uint64_t net_id;
} tactus_event;

typedef void (*tactus_event_handler)(void* user, const tactus_event* event);

/* ---- Worlds. Each tick: advance, commands, end_tick. ---- */

typedef struct tactus_world tactus_world;

/* `history` is how many ticks back it can rewind and sample. */
TACTUS_API tactus_status tactus_world_create(int32_t tick_rate, tactus_tick history,
                                             tactus_world** world);
TACTUS_API void tactus_world_free(tactus_world* world);
TACTUS_API tactus_status tactus_world_now(const tactus_world* world, tactus_tick* now);

/* Null for none. */
TACTUS_API tactus_status tactus_world_on_event(tactus_world* world, tactus_event_handler handler,
                                               void* user);

/* Needed only before loading state that uses it. */
TACTUS_API tactus_status tactus_world_add_library(tactus_world* world,
                                                  const tactus_library* library);
TACTUS_API tactus_status tactus_world_spawn(tactus_world* world, const tactus_library* library,
                                            tactus_entity* entity);
TACTUS_API tactus_status tactus_world_destroy(tactus_world* world, tactus_entity entity);
TACTUS_API tactus_status tactus_world_apply(tactus_world* world, tactus_entity entity,
                                            const char* controller, const tactus_command* command);

/* A Molang query or variable, as a number or as a string. */
TACTUS_API tactus_status tactus_world_set_variable(tactus_world* world, tactus_entity entity,
                                                   const char* name, tactus_fixed value);
TACTUS_API tactus_status tactus_world_set_variable_text(tactus_world* world, tactus_entity entity,
                                                        const char* name, const char* value);
TACTUS_API tactus_status tactus_world_end_tick(tactus_world* world);
TACTUS_API tactus_status tactus_world_advance(tactus_world* world, tactus_tick tick);
TACTUS_API tactus_status tactus_world_rewind(tactus_world* world, tactus_tick tick);

/* The bytes last until the World is saved again or freed. */
TACTUS_API tactus_status tactus_world_save(tactus_world* world, const void** bytes, size_t* size);

/* Any bytes are safe. */
TACTUS_API tactus_status tactus_world_load(tactus_world* world, const void* bytes, size_t size);
TACTUS_API tactus_status tactus_world_checksum(tactus_world* world, uint64_t* checksum);

/* ---- Samples: what one entity is doing at one moment ---- */

typedef struct tactus_sample tactus_sample;

TACTUS_API tactus_status tactus_sample_create(tactus_sample** sample);
TACTUS_API void tactus_sample_free(tactus_sample* sample);

/* The time is in ticks, from the oldest in the history to just before the next. */
TACTUS_API tactus_status tactus_world_sample_at(const tactus_world* world, tactus_entity entity,
                                                tactus_fixed time, tactus_sample* sample);

typedef struct tactus_controller_status {
  int64_t playing, paused, finished;
  tactus_text clip, state;
  tactus_fixed position, rate, weight;
} tactus_controller_status;

/* All zeros for a controller that has had no command. */
TACTUS_API tactus_status tactus_sample_controller(const tactus_sample* sample, const char* name,
                                                  tactus_controller_status* status);

/* Its type is TACTUS_VALUE_NONE if it has no value. */
TACTUS_API tactus_status tactus_sample_property(tactus_sample* sample, const char* name,
                                                tactus_value* value);

/* The root motion of the last whole tick. */
TACTUS_API tactus_status tactus_sample_motion_delta(const tactus_sample* sample,
                                                    tactus_vec3* position, tactus_quat* rotation);

/* ---- Poses. One serves any number of a library's entities, in turn. ---- */

typedef struct tactus_pose tactus_pose;

/* For drawing. A matrix is three rows of (x axis, y axis, z axis, translation). */
typedef struct tactus_matrix {
  float rows[3][4];
} tactus_matrix;

typedef struct tactus_transform {
  float rotation[4], translation[3], scale[3];
} tactus_transform;

/* It starts at rest. */
TACTUS_API tactus_status tactus_pose_create(const tactus_library* library, tactus_pose** pose);
TACTUS_API void tactus_pose_free(tactus_pose* pose);
TACTUS_API tactus_status tactus_pose_update(tactus_pose* pose, const tactus_sample* sample);

/* These three are the same on every machine. The position is in the model's space. */
TACTUS_API tactus_status tactus_pose_position(const tactus_pose* pose, size_t joint,
                                              tactus_vec3* position);
TACTUS_API tactus_status tactus_pose_morph_weight(const tactus_pose* pose, size_t morph,
                                                  tactus_fixed* weight);
TACTUS_API tactus_status tactus_pose_checksum(const tactus_pose* pose, uint64_t* checksum);

/* In these, `count` gives the room in the array and is set to the number of items. They write each
 * joint relative to its parent, each joint in the model's space, and each binding of a skin. */
TACTUS_API tactus_status tactus_pose_local_transforms(tactus_pose* pose,
                                                      tactus_transform* transforms, size_t* count);
TACTUS_API tactus_status tactus_pose_model_matrices(const tactus_pose* pose,
                                                    tactus_matrix* matrices, size_t* count);
TACTUS_API tactus_status tactus_pose_skinning_matrices(tactus_pose* pose, const tactus_pack* pack,
                                                       size_t skin, tactus_matrix* matrices,
                                                       size_t* count);

/* ---- Hit shapes ---- */

typedef struct tactus_hit_shapes tactus_hit_shapes;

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

typedef struct tactus_hit_shape {
  const char* joint;
  tactus_shape shape;
} tactus_hit_shape;

typedef struct tactus_hit {
  /* Its index among the shapes, or -1 for a miss. */
  int64_t shape;
  tactus_fixed distance;
  tactus_vec3 point;
} tactus_hit;

TACTUS_API tactus_status tactus_hit_shapes_create(const tactus_library* library,
                                                  const tactus_hit_shape* list, size_t count,
                                                  tactus_hit_shapes** shapes);
TACTUS_API void tactus_hit_shapes_free(tactus_hit_shapes* shapes);

/* Puts them where a sample has them, on a character at a place. A null pointer there is none. */
TACTUS_API tactus_status tactus_hit_shapes_place(tactus_hit_shapes* shapes,
                                                 const tactus_sample* sample,
                                                 const tactus_vec3* position,
                                                 const tactus_quat* rotation, tactus_fixed scale);
TACTUS_API tactus_status tactus_hit_shapes_raycast(const tactus_hit_shapes* shapes,
                                                   const tactus_vec3* origin,
                                                   const tactus_vec3* direction,
                                                   tactus_fixed length, tactus_hit* hit);

/* The indices of those that touch a shape. `count` is as for a pose. */
TACTUS_API tactus_status tactus_hit_shapes_overlapping(tactus_hit_shapes* shapes,
                                                       const tactus_shape* shape, size_t* indices,
                                                       size_t* count);

/* ---- Replication. Packets may be lost, repeated or reordered, and any bytes are safe. ---- */

typedef struct tactus_server tactus_server;
typedef struct tactus_client tactus_client;

/* Every peer must have the same. Other controllers are the server's. */
typedef struct tactus_terms {
  int64_t tick_rate;
  const tactus_library* const* libraries;
  size_t library_count;

  /* Those that an entity's owner plays at once, and those that each client plays for itself. */
  const char* const* predicted_controllers;
  size_t predicted_count;
  const char* const* client_controllers;
  size_t client_count;
} tactus_terms;

enum { TACTUS_LINK_CONNECTING, TACTUS_LINK_CONNECTED, TACTUS_LINK_REFUSED, TACTUS_LINK_TIMED_OUT };

/* It may only pass the packet on, which is at most 1,200 bytes. A client gives 0 for `client`. */
typedef void (*tactus_sender)(void* user, uint32_t client, const void* packet, size_t size);

/* Returns nonzero to grant an owner's prediction. */
typedef int32_t (*tactus_judge)(void* user, uint32_t client, uint32_t net_id,
                                const char* controller, const tactus_command* command);

TACTUS_API tactus_status tactus_server_create(const tactus_terms* terms, tactus_server** server);
TACTUS_API void tactus_server_free(tactus_server* server);
TACTUS_API tactus_status tactus_server_track(tactus_server* server, uint32_t net_id,
                                             tactus_world* world, tactus_entity entity);
TACTUS_API tactus_status tactus_server_untrack(tactus_server* server, uint32_t net_id);
TACTUS_API tactus_status tactus_server_connect(tactus_server* server, uint32_t client);
TACTUS_API tactus_status tactus_server_disconnect(tactus_server* server, uint32_t client);
TACTUS_API tactus_status tactus_server_status(const tactus_server* server, uint32_t client,
                                              int64_t* link);

/* An id starts out of every client's range, and with no owner, which is -1. */
TACTUS_API tactus_status tactus_server_set_visible(tactus_server* server, uint32_t client,
                                                   uint32_t net_id, int32_t is_visible);
TACTUS_API tactus_status tactus_server_set_owner(tactus_server* server, uint32_t net_id,
                                                 int64_t client);

/* Without one, every request is refused. */
TACTUS_API tactus_status tactus_server_on_request(tactus_server* server, tactus_judge judge,
                                                  void* user);
TACTUS_API tactus_status tactus_server_receive(tactus_server* server, uint32_t client,
                                               const void* packet, size_t size);

/* Call once a tick, after its commands. */
TACTUS_API tactus_status tactus_server_update(tactus_server* server, tactus_tick now,
                                              tactus_sender send, void* user);

/* `delay` is how many ticks it runs behind the server. */
TACTUS_API tactus_status tactus_client_create(const tactus_terms* terms, tactus_fixed delay,
                                              tactus_client** client);
TACTUS_API void tactus_client_free(tactus_client* client);
TACTUS_API tactus_status tactus_client_on_event(tactus_client* client, tactus_event_handler handler,
                                                void* user);
TACTUS_API tactus_status tactus_client_receive(tactus_client* client, const void* packet,
                                               size_t size);

/* Call at least once a tick. `local_time` is in ticks, by any steady clock. */
TACTUS_API tactus_status tactus_client_update(tactus_client* client, tactus_fixed local_time,
                                              tactus_sender send, void* user);
TACTUS_API tactus_status tactus_client_status(const tactus_client* client, int64_t* link);

/* Its estimate of the server's clock, less the delay. */
TACTUS_API tactus_status tactus_client_time(const tactus_client* client, tactus_fixed* time);

/* The ids that are in range. `count` is as for a pose. */
TACTUS_API tactus_status tactus_client_entities(const tactus_client* client, uint32_t* net_ids,
                                                size_t* count);

/* `ahead` is from its whole tick, and below 1. */
TACTUS_API tactus_status tactus_client_sample(const tactus_client* client, uint32_t net_id,
                                              tactus_fixed ahead, tactus_sample* sample);

/* For one of its own controllers, or a predicted one. */
TACTUS_API tactus_status tactus_client_apply(tactus_client* client, uint32_t net_id,
                                             const char* controller, const tactus_command* command);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
