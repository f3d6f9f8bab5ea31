/* Samples: what one entity is doing at one moment. Times are in ticks. */
#ifndef TACTUS_C_SAMPLE_H
#define TACTUS_C_SAMPLE_H

#include "tactus/c/command.h"
#include "tactus/c/library.h"

/* A World or a client fills it. One serves any number of entities, in turn. If filling it fails, it
 * keeps what it had. */
typedef struct tactus_sample tactus_sample;

TACTUS_TRY tactus_status tactus_sample_create(tactus_sample** sample);
TACTUS_API void tactus_sample_free(tactus_sample* sample);

/* Whether the pose and the properties will stay as they are until the next command. */
TACTUS_TRY tactus_status tactus_sample_is_still(const tactus_sample* sample, int32_t* is_still);

/* ---- Controllers ---- */

typedef struct tactus_controller_status {
  int64_t playing, paused, finished;
  tactus_text clip, state;
  tactus_fixed position, rate, weight;
} tactus_controller_status;

/* All zeros for a controller that has had no command. */
TACTUS_TRY tactus_status tactus_sample_controller(const tactus_sample* sample, const char* name,
                                                  tactus_controller_status* status);

typedef struct tactus_controller_details {
  size_t struct_size;
  tactus_text name;

  /* The number of clips in its queue. */
  size_t queued;
  tactus_controller_status status;
  int64_t loop;

  /* The section that is playing. */
  tactus_fixed begin, end;
  tactus_fixed speed;

  /* As in an event. Together they tell a restart from the same play going on. */
  tactus_tick played_at;
  int64_t ordinal;

  /* It is waiting if its clip has yet to reach its start tick. */
  int64_t halted, waiting;
} tactus_controller_details;

/* Lowest first. */
TACTUS_TRY tactus_status tactus_sample_controllers(tactus_sample* sample,
                                                   tactus_controller_details* controllers,
                                                   size_t* count);

/* The clips in a controller's queue, next first. */
TACTUS_TRY tactus_status tactus_sample_queue(const tactus_sample* sample, const char* controller,
                                             tactus_text* clips, size_t* count);

/* A clip with a part in the pose. */
typedef struct tactus_shown_clip {
  size_t struct_size;
  tactus_text controller, clip;

  /* The node that plays it, if it is in a graph. */
  tactus_text node;
  tactus_fixed position;

  /* Its share of the controller, from 0 to 1. */
  tactus_fixed share;
} tactus_shown_clip;

/* By controller, oldest first, with those that are fading out. */
TACTUS_TRY tactus_status tactus_sample_clips(tactus_sample* sample, tactus_shown_clip* clips,
                                             size_t* count);

/* Those clips and all that they are nesting. Only what these animate can be moving. */
TACTUS_TRY tactus_status tactus_sample_parts(tactus_sample* sample, const tactus_clip** clips,
                                             size_t* count);

/* ---- Graphs. These are refused unless a graph that is playing has such a node. ---- */

typedef struct tactus_node_status {
  size_t struct_size;

  /* Of a switch or a state machine. The previous one is empty unless it is fading. */
  tactus_text state, previous_state;

  /* Whether a one-shot is showing, or a machine has started and has not been stopped. */
  int64_t is_active;
  int64_t is_fading_out, is_backwards;
  tactus_fixed fade_position, fade_length;

  /* For a one-shot that is waiting to repeat. Otherwise it is -1. */
  tactus_fixed repeats_in;
} tactus_node_status;

TACTUS_TRY tactus_status tactus_sample_node(const tactus_sample* sample, const char* name,
                                            tactus_node_status* status);

/* The states that a machine has yet to travel through. */
TACTUS_TRY tactus_status tactus_sample_node_route(const tactus_sample* sample, const char* name,
                                                  tactus_text* states, size_t* count);

/* Those of a node's clip, or of the heaviest or the present one under it. */
typedef struct tactus_node_times {
  size_t struct_size;
  tactus_fixed position, length;

  /* How far it moves in a tick. */
  tactus_fixed delta;

  /* For the state that a machine is fading from. */
  tactus_fixed previous_position, previous_length;
} tactus_node_times;

/* It costs about as much as a tick of the graph. */
TACTUS_TRY tactus_status tactus_sample_node_times(const tactus_sample* sample, const char* name,
                                                  tactus_node_times* times);

/* ---- Inputs ---- */

/* Gives the values as they are set, except that a 2D vector has a third of zero. Four hold any. */
TACTUS_TRY tactus_status tactus_sample_parameter(const tactus_sample* sample, const char* name,
                                                 tactus_fixed* values, size_t* count);

/* Those that the conditions of its graphs will test in the next tick. */
TACTUS_TRY tactus_status tactus_sample_tested_parameters(tactus_sample* sample, tactus_text* names,
                                                         size_t* count);

/* A Molang query or variable. It is TACTUS_DEFAULT if it is not set. */
TACTUS_TRY tactus_status tactus_sample_variable(const tactus_sample* sample, const char* name,
                                                tactus_fixed* value);

/* ---- Properties and sounds ---- */

/* Its type is TACTUS_VALUE_NONE if it has no value. */
TACTUS_TRY tactus_status tactus_sample_property(tactus_sample* sample, const char* name,
                                                tactus_value* value);

/* What last gave a property its value. */
enum {
  TACTUS_ORIGIN_RESET_CLIP,
  TACTUS_ORIGIN_HELD,
  TACTUS_ORIGIN_RESTING_CLIP,
  TACTUS_ORIGIN_DISCRETE_TRACK,
  TACTUS_ORIGIN_CONTINUOUS_TRACK
};

typedef struct tactus_property {
  size_t struct_size;

  /* The same for this name throughout one library. */
  size_t index;
  tactus_text name;
  tactus_value value;
  int64_t origin;

  /* For a discrete track, it changes each time that a key is reached. */
  int64_t stamp;
} tactus_property;

/* Every property that has a value. */
TACTUS_TRY tactus_status tactus_sample_properties(tactus_sample* sample,
                                                  tactus_property* properties, size_t* count);

typedef struct tactus_sound {
  size_t struct_size;
  tactus_text controller, name;
  size_t argument_count;

  /* Ticks into the sound, ticks that are left of it, and ticks since its key. */
  tactus_fixed position, remaining, elapsed;

  /* It is zero in a pause, and negative if the clip is going backwards. */
  tactus_fixed speed;
  tactus_fixed weight;
} tactus_sound;

/* The sounds of each controller's present clip that span its position. */
TACTUS_TRY tactus_status tactus_sample_sounds(tactus_sample* sample, tactus_sound* sounds,
                                              size_t* count);
TACTUS_TRY tactus_status tactus_sample_sound_arguments(tactus_sample* sample, size_t sound,
                                                       tactus_value* arguments, size_t* count);

/* ---- Root motion and placement ---- */

/* The root motion of the last whole tick. */
TACTUS_TRY tactus_status tactus_sample_motion_delta(const tactus_sample* sample,
                                                    tactus_vec3* position, tactus_quat* rotation);

enum {
  TACTUS_MOTION_DELTA, /* of the last whole tick */
  TACTUS_MOTION_TOTAL, /* of all ticks since the entity was spawned */

  /* Where the clips of its graphs have their root. It goes back when a loop wraps. */
  TACTUS_MOTION_ROOT_POSE
};

/* `which` is one of the constants above. */
TACTUS_TRY tactus_status tactus_sample_motion(tactus_sample* sample, int64_t which,
                                              tactus_motion* motion);

/* Where it was last placed. It is refused if it has been attached since. */
TACTUS_TRY tactus_status tactus_sample_placement(const tactus_sample* sample,
                                                 tactus_placement* placement);

/* What it is attached to, or no entity. On a client, ask tactus_client_parent(). */
TACTUS_TRY tactus_status tactus_sample_parent(const tactus_sample* sample, tactus_entity* parent);

/* Where on its parent it is. It is refused unless it is attached to a joint or a locator that the
 * parent's library has. The offset includes a locator's. */
TACTUS_TRY tactus_status tactus_sample_mount(const tactus_sample* sample,
                                             const tactus_library* parents, size_t* joint,
                                             tactus_placement* offset);

/* ---- Overrides. They last until the sample is filled again, and never reach the entity. ---- */

TACTUS_TRY tactus_status tactus_sample_override_placement(tactus_sample* sample,
                                                          const tactus_placement* placement);
TACTUS_TRY tactus_status tactus_sample_override_variable(tactus_sample* sample, const char* name,
                                                         tactus_fixed value);

/* Has a clip's capture track start from another value, on one controller. */
TACTUS_TRY tactus_status tactus_sample_override_capture(tactus_sample* sample,
                                                        const char* controller, const char* clip,
                                                        const tactus_capture* capture);

#endif
