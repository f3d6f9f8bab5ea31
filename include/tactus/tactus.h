/* The C interface, for hosts that cannot use C++. It follows the C++ headers, which say more.
 *
 * A call that can fail returns a status, changes nothing if it does, and leaves the cause for
 * tactus_last_error(). No exception leaves the library. Names are UTF-8 and end with a zero.
 *
 * Whatever is created must be freed, in any order. Freeing null does nothing. A callback may free
 * anything, even the object that is calling it, which then makes no more callbacks. Any number of
 * threads may share a pack or a library. The rest need one thread at a time.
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

/* For a call whose status must be read or cast to void. GCC's own attribute would forbid the cast.
 */
#if defined(__cplusplus) && __cplusplus >= 201703L
#define TACTUS_TRY [[nodiscard]] TACTUS_API
#elif defined(__clang__)
#define TACTUS_TRY __attribute__((warn_unused_result)) TACTUS_API
#elif defined(__GNUC__) && __GNUC__ >= 11 && !defined(__cplusplus)
#define TACTUS_TRY __extension__ [[nodiscard]] TACTUS_API
#else
#define TACTUS_TRY TACTUS_API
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

/* It may not end with a zero. It lasts as long as the pack, World or client that it came from, and
 * in any case for the callback, or until the sample that gave it is filled again or freed. */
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
TACTUS_TRY tactus_status tactus_pack_from_bytes(const void* bytes, size_t size, tactus_pack** pack);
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

TACTUS_TRY tactus_status tactus_pack_describe(const tactus_pack* pack, tactus_pack_info* info);
TACTUS_TRY tactus_status tactus_pack_joint(const tactus_pack* pack, size_t joint,
                                           tactus_joint_info* info);
TACTUS_TRY tactus_status tactus_pack_clip(const tactus_pack* pack, size_t clip,
                                          tactus_clip_info* info);

enum {
  TACTUS_OVERRIDE_POSITION,
  TACTUS_OVERRIDE_ROTATION,
  TACTUS_OVERRIDE_SCALE,
  TACTUS_OVERRIDE_HIDE
};

/* A modifier that sets, adds to or hides a joint. Its weight starts at zero, and takes `fade` ticks
 * to reach 1. The other kinds come from a character file. */
typedef struct tactus_override {
  const char* name;
  const char* joint;
  int64_t kind, adds;
  tactus_fixed fade;
} tactus_override;

/* A new pack, which has them after its own modifiers. */
TACTUS_TRY tactus_status tactus_pack_with_overrides(const tactus_pack* pack,
                                                    const tactus_override* overrides, size_t count,
                                                    tactus_pack** result);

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

enum {
  TACTUS_PARAMETER_NUMBER,
  TACTUS_PARAMETER_VECTOR2,
  TACTUS_PARAMETER_VECTOR3,
  TACTUS_PARAMETER_ANGLE,
  TACTUS_PARAMETER_ROTATION
};

/* A value that the game may set on every tick. It has no range if `low` and `high` are both zero,
 * and stays exact if `step` is. A number or an angle starts at `initial.x`. */
typedef struct tactus_parameter {
  const char* name;
  int64_t type;
  tactus_fixed low, high, step;
  tactus_vec3 initial;
} tactus_parameter;

TACTUS_TRY tactus_status tactus_library_create_with_parameters(
    const char* name, const tactus_library_source* sources, size_t source_count,
    const tactus_mask* masks, size_t mask_count, const tactus_parameter* parameters,
    size_t parameter_count, tactus_library** library);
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
  TACTUS_EVENT_EXIT,
  TACTUS_EVENT_START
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
TACTUS_TRY tactus_status tactus_world_create(int32_t tick_rate, tactus_tick history,
                                             tactus_world** world);
TACTUS_API void tactus_world_free(tactus_world* world);
TACTUS_TRY tactus_status tactus_world_now(const tactus_world* world, tactus_tick* now);

/* Null for none. It is refused from within the World's handler. */
TACTUS_TRY tactus_status tactus_world_on_event(tactus_world* world, tactus_event_handler handler,
                                               void* user);

/* Needed only before loading state that uses it. */
TACTUS_TRY tactus_status tactus_world_add_library(tactus_world* world,
                                                  const tactus_library* library);
TACTUS_TRY tactus_status tactus_world_spawn(tactus_world* world, const tactus_library* library,
                                            tactus_entity* entity);
TACTUS_TRY tactus_status tactus_world_destroy(tactus_world* world, tactus_entity entity);
TACTUS_TRY tactus_status tactus_world_apply(tactus_world* world, tactus_entity entity,
                                            const char* controller, const tactus_command* command);

/* One value for a number or an angle, two or three for a vector, and four for a rotation. A
 * modifier's inputs are parameters, such as "aim.target". */
TACTUS_TRY tactus_status tactus_world_set_parameter(tactus_world* world, tactus_entity entity,
                                                    const char* name, const tactus_fixed* values,
                                                    size_t count);

/* Asks a node of a graph to do something on the next tick, such as a one-shot to "fire". */
TACTUS_TRY tactus_status tactus_world_request(tactus_world* world, tactus_entity entity,
                                              const char* name, const char* choice);

/* A Molang query or variable, as a number or as a string. */
TACTUS_TRY tactus_status tactus_world_set_variable(tactus_world* world, tactus_entity entity,
                                                   const char* name, tactus_fixed value);
TACTUS_TRY tactus_status tactus_world_set_variable_text(tactus_world* world, tactus_entity entity,
                                                        const char* name, const char* value);
/* Where an entity is in the world, or on its parent's joint. A rotation of all zeros is none, and
 * so are axes of all zeros. They say where x, y and z go, if it is mirrored or stretched. */
typedef struct tactus_placement {
  tactus_vec3 position;
  tactus_quat rotation;
  tactus_fixed scale;
  tactus_vec3 axes[3];
} tactus_placement;

/* Takes a point from the world into the model's space, such as a target for a modifier. */
TACTUS_TRY tactus_status tactus_to_model_space(const tactus_placement* placement,
                                               const tactus_vec3* point, tactus_vec3* out);

/* Keeps it in the history, for a hit scene. Nothing lies between the two ends of a teleport. */
TACTUS_TRY tactus_status tactus_world_place(tactus_world* world, tactus_entity entity,
                                            const tactus_placement* placement, int32_t is_teleport);

/* Has it ride on a joint or a locator. The offset may be null, and can have no axes. */
TACTUS_TRY tactus_status tactus_world_attach(tactus_world* world, tactus_entity entity,
                                             tactus_entity parent, const char* joint,
                                             const tactus_placement* offset);
TACTUS_TRY tactus_status tactus_world_detach(tactus_world* world, tactus_entity entity,
                                             const tactus_placement* placement);

TACTUS_TRY tactus_status tactus_world_end_tick(tactus_world* world);
TACTUS_TRY tactus_status tactus_world_advance(tactus_world* world, tactus_tick tick);
TACTUS_TRY tactus_status tactus_world_rewind(tactus_world* world, tactus_tick tick);

/* The bytes last until the World is saved again or freed. */
TACTUS_TRY tactus_status tactus_world_save(tactus_world* world, const void** bytes, size_t* size);

/* Any bytes are safe. */
TACTUS_TRY tactus_status tactus_world_load(tactus_world* world, const void* bytes, size_t size);
TACTUS_TRY tactus_status tactus_world_checksum(tactus_world* world, uint64_t* checksum);

/* ---- Samples: what one entity is doing at one moment ---- */

typedef struct tactus_sample tactus_sample;

TACTUS_TRY tactus_status tactus_sample_create(tactus_sample** sample);
TACTUS_API void tactus_sample_free(tactus_sample* sample);

/* The time is in ticks, from the oldest in the history to just before the next. */
TACTUS_TRY tactus_status tactus_world_sample_at(const tactus_world* world, tactus_entity entity,
                                                tactus_fixed time, tactus_sample* sample);

typedef struct tactus_controller_status {
  int64_t playing, paused, finished;
  tactus_text clip, state;
  tactus_fixed position, rate, weight;
} tactus_controller_status;

/* All zeros for a controller that has had no command. */
TACTUS_TRY tactus_status tactus_sample_controller(const tactus_sample* sample, const char* name,
                                                  tactus_controller_status* status);

/* Its type is TACTUS_VALUE_NONE if it has no value. */
TACTUS_TRY tactus_status tactus_sample_property(tactus_sample* sample, const char* name,
                                                tactus_value* value);

/* A number or an angle is in x. The components that it lacks are zero. */
TACTUS_TRY tactus_status tactus_sample_parameter(const tactus_sample* sample, const char* name,
                                                 tactus_vec3* value);

/* The root motion of the last whole tick, and of all ticks since the entity was spawned. */
TACTUS_TRY tactus_status tactus_sample_motion_delta(const tactus_sample* sample,
                                                    tactus_vec3* position, tactus_quat* rotation);
TACTUS_TRY tactus_status tactus_sample_motion_total(const tactus_sample* sample,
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
TACTUS_TRY tactus_status tactus_pose_create(const tactus_library* library, tactus_pose** pose);
TACTUS_API void tactus_pose_free(tactus_pose* pose);
TACTUS_TRY tactus_status tactus_pose_update(tactus_pose* pose, const tactus_sample* sample);

/* These three are the same on every machine. The position is in the model's space. */
TACTUS_TRY tactus_status tactus_pose_position(const tactus_pose* pose, size_t joint,
                                              tactus_vec3* position);
TACTUS_TRY tactus_status tactus_pose_morph_weight(const tactus_pose* pose, size_t morph,
                                                  tactus_fixed* weight);
TACTUS_TRY tactus_status tactus_pose_checksum(const tactus_pose* pose, uint64_t* checksum);

/* In these, `count` gives the room in the array and is set to the number of items. They write each
 * joint relative to its parent, each joint in the model's space, and each binding of a skin. */
TACTUS_TRY tactus_status tactus_pose_local_transforms(tactus_pose* pose,
                                                      tactus_transform* transforms, size_t* count);
TACTUS_TRY tactus_status tactus_pose_model_matrices(const tactus_pose* pose,
                                                    tactus_matrix* matrices, size_t* count);
TACTUS_TRY tactus_status tactus_pose_skinning_matrices(tactus_pose* pose, const tactus_pack* pack,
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

TACTUS_TRY tactus_status tactus_hit_shapes_create(const tactus_library* library,
                                                  const tactus_hit_shape* list, size_t count,
                                                  tactus_hit_shapes** shapes);
TACTUS_API void tactus_hit_shapes_free(tactus_hit_shapes* shapes);

/* Puts them where a sample has them, on a character at a place. A null pointer there is none. */
TACTUS_TRY tactus_status tactus_hit_shapes_place(tactus_hit_shapes* shapes,
                                                 const tactus_sample* sample,
                                                 const tactus_vec3* position,
                                                 const tactus_quat* rotation, tactus_fixed scale);

/* The same for a character that is mirrored or stretched: `axes` are where its x, y and z go. */
TACTUS_TRY tactus_status tactus_hit_shapes_place_axes(tactus_hit_shapes* shapes,
                                                      const tactus_sample* sample,
                                                      const tactus_vec3* position,
                                                      const tactus_vec3 axes[3]);
TACTUS_TRY tactus_status tactus_hit_shapes_raycast(const tactus_hit_shapes* shapes,
                                                   const tactus_vec3* origin,
                                                   const tactus_vec3* direction,
                                                   tactus_fixed length, tactus_hit* hit);

/* The indices of those that touch a shape. `count` is as for a pose. */
TACTUS_TRY tactus_status tactus_hit_shapes_overlapping(tactus_hit_shapes* shapes,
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

/* Every peer must have the same of these too. Without them, no parameter is sent. */
typedef struct tactus_input_terms {
  /* The parameters that are sent. */
  const char* const* parameters;
  size_t parameter_count;

  /* The parameters and Molang variables that an entity's owner may set. They are sent too. */
  const char* const* predicted_inputs;
  size_t predicted_count;
} tactus_input_terms;

enum { TACTUS_LINK_CONNECTING, TACTUS_LINK_CONNECTED, TACTUS_LINK_REFUSED, TACTUS_LINK_TIMED_OUT };

/* The packet is at most 1,200 bytes, and lasts for the call. A client gives 0 for `client`. */
typedef void (*tactus_sender)(void* user, uint32_t client, const void* packet, size_t size);

/* Returns nonzero to grant an owner's command, rate, speed or seek. */
typedef int32_t (*tactus_judge)(void* user, uint32_t client, uint32_t net_id,
                                const char* controller, const tactus_command* command);

/* The rest of what a judge is being asked. */
typedef struct tactus_request_details {
  /* The tick that the owner was showing, and how many ticks into a play the server will start. */
  tactus_tick tick, backdating;

  /* For a play, and for a stop. An owner in C++ can set these. */
  int64_t freeze_outgoing, reset;
} tactus_request_details;

/* It is refused unless a judge is running on this thread. */
TACTUS_TRY tactus_status tactus_request_describe(tactus_request_details* details);

enum {
  TACTUS_INPUT_WEIGHT,
  TACTUS_INPUT_RATE,
  TACTUS_INPUT_SPEED,
  TACTUS_INPUT_POSITION,
  TACTUS_INPUT_PARAMETER,
  TACTUS_INPUT_VARIABLE
};

/* A value that an owner has set, already in its declared range. */
typedef struct tactus_input {
  uint32_t client, net_id;
  int64_t kind;

  /* Of the controller, the parameter or the variable. */
  tactus_text name;
  tactus_tick tick;
  tactus_fixed values[4];
  size_t count;
} tactus_input;

/* It may change the values, and returns zero to refuse them. */
typedef int32_t (*tactus_limiter)(void* user, tactus_input* input);

TACTUS_TRY tactus_status tactus_server_create(const tactus_terms* terms, tactus_server** server);
TACTUS_TRY tactus_status tactus_server_create_with_inputs(const tactus_terms* terms,
                                                          const tactus_input_terms* inputs,
                                                          tactus_server** server);
TACTUS_API void tactus_server_free(tactus_server* server);
TACTUS_TRY tactus_status tactus_server_track(tactus_server* server, uint32_t net_id,
                                             tactus_world* world, tactus_entity entity);
TACTUS_TRY tactus_status tactus_server_untrack(tactus_server* server, uint32_t net_id);
TACTUS_TRY tactus_status tactus_server_connect(tactus_server* server, uint32_t client);
TACTUS_TRY tactus_status tactus_server_disconnect(tactus_server* server, uint32_t client);
TACTUS_TRY tactus_status tactus_server_status(const tactus_server* server, uint32_t client,
                                              int64_t* link);

/* An id starts out of every client's range, and with no owner, which is -1. */
TACTUS_TRY tactus_status tactus_server_set_visible(tactus_server* server, uint32_t client,
                                                   uint32_t net_id, int32_t is_visible);
TACTUS_TRY tactus_status tactus_server_set_owner(tactus_server* server, uint32_t net_id,
                                                 int64_t client);

/* From 1 to 1,000. It is for every client if `client` is -1. */
TACTUS_TRY tactus_status tactus_server_set_priority(tactus_server* server, uint32_t net_id,
                                                    int32_t priority, int64_t client);

/* It is asked before the judge. Without one, inputs pass. */
TACTUS_TRY tactus_status tactus_server_on_input(tactus_server* server, tactus_limiter limiter,
                                                void* user);

/* Without one, every request is refused. */
TACTUS_TRY tactus_status tactus_server_on_request(tactus_server* server, tactus_judge judge,
                                                  void* user);
TACTUS_TRY tactus_status tactus_server_receive(tactus_server* server, uint32_t client,
                                               const void* packet, size_t size);

/* Call once a tick, after its commands. */
TACTUS_TRY tactus_status tactus_server_update(tactus_server* server, tactus_tick now,
                                              tactus_sender send, void* user);

/* The server has not followed a prediction. It lasts for the callback. */
typedef struct tactus_correction {
  uint64_t net_id;
  tactus_text controller, parameter;
  int64_t is_refusal;

  /* Takes back the root motion that the server did not make. Apply it as you do a tick's. */
  tactus_vec3 position;
  tactus_quat rotation;
} tactus_correction;

typedef void (*tactus_correction_handler)(void* user, const tactus_correction* correction);

/* That many of an entity's game events will never come. */
typedef void (*tactus_loss_handler)(void* user, uint32_t net_id, uint64_t count);

/* `delay` is how many ticks it runs behind the server. Give TACTUS_DEFAULT to have it measured. */
TACTUS_TRY tactus_status tactus_client_create(const tactus_terms* terms, tactus_fixed delay,
                                              tactus_client** client);
TACTUS_TRY tactus_status tactus_client_create_with_inputs(const tactus_terms* terms,
                                                          const tactus_input_terms* inputs,
                                                          tactus_fixed delay,
                                                          tactus_client** client);
TACTUS_API void tactus_client_free(tactus_client* client);
TACTUS_TRY tactus_status tactus_client_on_event(tactus_client* client, tactus_event_handler handler,
                                                void* user);
TACTUS_TRY tactus_status tactus_client_on_correction(tactus_client* client,
                                                     tactus_correction_handler handler, void* user);

/* Without one, an update in which events are lost fails, though the link goes on. */
TACTUS_TRY tactus_status tactus_client_on_events_lost(tactus_client* client,
                                                      tactus_loss_handler handler, void* user);
TACTUS_TRY tactus_status tactus_client_receive(tactus_client* client, const void* packet,
                                               size_t size);

/* Call at least once a tick. `local_time` is in ticks, by any steady clock. */
TACTUS_TRY tactus_status tactus_client_update(tactus_client* client, tactus_fixed local_time,
                                              tactus_sender send, void* user);
TACTUS_TRY tactus_status tactus_client_status(const tactus_client* client, int64_t* link);

/* Its estimate of the server's clock, less the delay. */
TACTUS_TRY tactus_status tactus_client_time(const tactus_client* client, tactus_fixed* time);
TACTUS_TRY tactus_status tactus_client_delay(const tactus_client* client, tactus_fixed* delay);

/* The ids that are in range. `count` is as for a pose. */
TACTUS_TRY tactus_status tactus_client_entities(const tactus_client* client, uint32_t* net_ids,
                                                size_t* count);

/* `ahead` is from its whole tick, and below 1. */
TACTUS_TRY tactus_status tactus_client_sample(const tactus_client* client, uint32_t net_id,
                                              tactus_fixed ahead, tactus_sample* sample);

/* For one of its own controllers, or a predicted one. */
TACTUS_TRY tactus_status tactus_client_apply(tactus_client* client, uint32_t net_id,
                                             const char* controller, const tactus_command* command);

/* For predicted inputs. The values are as for a World. */
TACTUS_TRY tactus_status tactus_client_set_parameter(tactus_client* client, uint32_t net_id,
                                                     const char* name, const tactus_fixed* values,
                                                     size_t count);
TACTUS_TRY tactus_status tactus_client_request(tactus_client* client, uint32_t net_id,
                                               const char* name, const char* choice);
TACTUS_TRY tactus_status tactus_client_set_variable(tactus_client* client, uint32_t net_id,
                                                    const char* name, tactus_fixed value);

/* Ends the link. Every entity leaves range, so the handler gets the resets that are outstanding. */
TACTUS_TRY tactus_status tactus_client_disconnect(tactus_client* client);

/* ---- Hit scenes: queries against all entities, now or as a client saw them ---- */

typedef struct tactus_hit_scene tactus_hit_scene;

/* What a client was showing. Send it with a shot. */
typedef struct tactus_view {
  tactus_fixed time;
  tactus_tick confirmed;
} tactus_view;

TACTUS_TRY tactus_status tactus_client_view(const tactus_client* client, tactus_fixed ahead,
                                            tactus_view* view);

typedef struct tactus_scene_hit {
  /* In a client's scene, its index is the net id and its generation is 1. */
  tactus_entity entity;

  /* -1 for a miss. */
  int64_t shape;
  tactus_fixed distance;
  tactus_vec3 point, normal;
} tactus_scene_hit;

/* A view more than `max_rewind` ticks back is moved up to that. Entities have their packs' shapes.
 */
TACTUS_TRY tactus_status tactus_hit_scene_create(tactus_world* world, tactus_tick max_rewind,
                                                 tactus_hit_scene** scene);
TACTUS_TRY tactus_status tactus_hit_scene_create_for_client(tactus_client* client,
                                                            tactus_hit_scene** scene);
TACTUS_API void tactus_hit_scene_free(tactus_hit_scene* scene);

/* Other shapes, for all entities of a library. */
TACTUS_TRY tactus_status tactus_hit_scene_set_shapes(tactus_hit_scene* scene,
                                                     const tactus_library* library,
                                                     const tactus_hit_shape* list, size_t count);

/* Call after each tick's commands. It only makes queries quicker. */
TACTUS_TRY tactus_status tactus_hit_scene_update(tactus_hit_scene* scene);

/* In these, a null view is the present. `ignore` is left out, with all that is attached to it. */
TACTUS_TRY tactus_status tactus_hit_scene_raycast(tactus_hit_scene* scene,
                                                  const tactus_vec3* origin,
                                                  const tactus_vec3* direction, tactus_fixed length,
                                                  const tactus_view* view, tactus_entity ignore,
                                                  tactus_scene_hit* hit);
TACTUS_TRY tactus_status tactus_hit_scene_sweep(tactus_hit_scene* scene, const tactus_shape* shape,
                                                const tactus_vec3* motion, const tactus_view* view,
                                                tactus_entity ignore, tactus_scene_hit* hit);

/* Sweeps one of an entity's shapes through the last tick. `count` is as for a pose. */
TACTUS_TRY tactus_status tactus_hit_scene_swing(tactus_hit_scene* scene, tactus_entity blade,
                                                size_t shape, const tactus_view* view,
                                                tactus_entity ignore, tactus_scene_hit* hits,
                                                size_t* count);

/* Where an entity is, by way of its attachments. It is refused if that is nowhere. */
TACTUS_TRY tactus_status tactus_hit_scene_placement(tactus_hit_scene* scene, tactus_entity entity,
                                                    const tactus_view* view,
                                                    tactus_placement* placement);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#endif
