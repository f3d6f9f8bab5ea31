/* What a controller can be told, and the events that come of it. Times are in ticks. */
#ifndef TACTUS_C_COMMAND_H
#define TACTUS_C_COMMAND_H

#include "tactus/c/numbers.h"
#include "tactus/c/pack.h"

enum { TACTUS_MIXING_REPLACE, TACTUS_MIXING_ADD, TACTUS_MIXING_ADD_MOTION };

/* The kinds of command, with the fields that each reads. It ignores the others. Fields in brackets
 * are in tactus_command_details. A cue is: name of a clip or a graph, loop, rate, offset, blend,
 * fade_in, fade_out (begin, end). */
enum {
  TACTUS_PLAY,  /* a cue (start, freeze_outgoing, captures) */
  TACTUS_QUEUE, /* a cue */
  TACTUS_CLEAR_QUEUE,
  TACTUS_RUN_MACHINE, /* name (state) */
  TACTUS_SET_RATE,    /* rate */
  TACTUS_SET_SPEED,   /* speed */
  TACTUS_SET_LOOP,    /* loop */
  TACTUS_SEEK,        /* position, events */
  TACTUS_PAUSE,
  TACTUS_RESUME,
  TACTUS_STOP,       /* blend (reset) */
  TACTUS_SET_WEIGHT, /* weight */

  /* Name of a mask or null, weight, order, mixing, transition, blend_out (bone_reset, curve,
   * curve_end, keeps_properties). */
  TACTUS_CONFIGURE,
  TACTUS_TRIGGER,     /* name of a chain */
  TACTUS_SET_NEXT,    /* a cue, or a null name for none (after_clip) */
  TACTUS_SET_SECTION, /* (begin, end) */
  TACTUS_START_NOW,
  TACTUS_HALT
};

/* Start with tactus_command_init(), which sets each number to TACTUS_DEFAULT. */
typedef struct tactus_command {
  int64_t kind;
  const char* name;
  int64_t loop;
  tactus_fixed rate, offset, blend, fade_in, fade_out;
  tactus_fixed speed, position, weight, transition, blend_out;
  int64_t order, mixing, events;
} tactus_command;

TACTUS_API void tactus_command_init(tactus_command* command, int64_t kind, const char* name);

/* The value that a capture track starts from. */
typedef struct tactus_capture {
  const char* property;
  tactus_value value;
} tactus_capture;

/* What few commands need. Its init function sets each number to TACTUS_DEFAULT. */
typedef struct tactus_command_details {
  size_t struct_size, init_mark;

  /* The state that a machine starts in, or null for its first. */
  const char* state;

  /* The clip that the cue is to follow. */
  const char* after_clip;
  const tactus_capture* captures;
  size_t capture_count;

  /* The section of the clip to play. */
  tactus_fixed begin, end;

  /* From an earlier tick, a play joins in where it would be by now. Until a later one, it waits. */
  tactus_tick start;

  /* Whether the old clip stands still while it fades. */
  int64_t freeze_outgoing;

  /* Whether a stop forgets the property values that clips have left behind. */
  int64_t reset;

  /* How long what the new clip leaves alone takes to return. */
  tactus_fixed bone_reset;

  /* The shape of every fade: a TACTUS_EASING and a TACTUS_EASE. */
  int64_t curve, curve_end;

  /* Whether a clip's properties keep their last values. They do by default. */
  int64_t keeps_properties;
} tactus_command_details;

TACTUS_API void tactus_command_details_init(tactus_command_details* details, size_t struct_size);

/* ---- Events ---- */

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

  /* The same on every machine, and in a replay. */
  uint64_t id;

  /* From a World. */
  tactus_entity entity;

  /* From a client. The address also says which slot it is of. */
  uint64_t net_id;
  tactus_address address;

  /* For a key of a nested clip, "track/clip" for each level. */
  tactus_text path;

  /* The name that takes this one back, if it has one. */
  tactus_text undo;

  /* The play that it belongs to: the tick in which that was applied, and its place in that tick. */
  tactus_tick played_at;
  int64_t ordinal;

  /* It grows on each wrap, turn, reversal and seek of that play. */
  int64_t pass;
  int64_t key;
} tactus_event;

typedef void (*tactus_event_handler)(void* user, const tactus_event* event);

#endif
