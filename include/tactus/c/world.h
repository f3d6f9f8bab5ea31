/* Worlds: entities, their clock and their history. Each tick: advance, commands, end_tick. */
#ifndef TACTUS_C_WORLD_H
#define TACTUS_C_WORLD_H

#include "tactus/c/command.h"
#include "tactus/c/library.h"
#include "tactus/c/sample.h"

typedef struct tactus_world tactus_world;

/* `history` is how many ticks back it can rewind and sample. */
TACTUS_TRY tactus_status tactus_world_create(int32_t tick_rate, tactus_tick history,
                                             tactus_world** world);

typedef struct tactus_world_options {
  size_t struct_size, init_mark;
  int64_t tick_rate;
  tactus_tick start, history;

  /* How many ticks a replay may move a cosmetic event, and still count it as played. */
  tactus_tick cosmetic_window;

  /* With an entity's handle, it seeds the entity's graphs and its Molang. */
  uint64_t seed;
} tactus_world_options;

TACTUS_API void tactus_world_options_init(tactus_world_options* options, size_t struct_size);
TACTUS_TRY tactus_status tactus_world_create_with(const tactus_world_options* options,
                                                  tactus_world** world);
TACTUS_API void tactus_world_free(tactus_world* world);

/* Null for none. It is refused from within the World's handler. */
TACTUS_TRY tactus_status tactus_world_on_event(tactus_world* world, tactus_event_handler handler,
                                               void* user);

/* ---- Entities ---- */

/* Needed only before loading state that uses it. */
TACTUS_TRY tactus_status tactus_world_add_library(tactus_world* world,
                                                  const tactus_library* library);
TACTUS_TRY tactus_status tactus_world_spawn(tactus_world* world, const tactus_library* library,
                                            tactus_entity* entity);
TACTUS_TRY tactus_status tactus_world_destroy(tactus_world* world, tactus_entity entity);
TACTUS_TRY tactus_status tactus_world_contains(const tactus_world* world, tactus_entity entity,
                                               int32_t* is_there);

/* In order of index. */
TACTUS_TRY tactus_status tactus_world_entities(const tactus_world* world, tactus_entity* entities,
                                               size_t* count);

/* ---- Commands and inputs ---- */

/* The controller is created on first use. */
TACTUS_TRY tactus_status tactus_world_apply(tactus_world* world, tactus_entity entity,
                                            const char* controller, const tactus_command* command);

/* The details may be null. */
TACTUS_TRY tactus_status tactus_world_apply_with(tactus_world* world, tactus_entity entity,
                                                 const char* controller,
                                                 const tactus_command* command,
                                                 const tactus_command_details* details);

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

/* Keeps it in the history, for a hit scene. Nothing lies between the two ends of a teleport. */
TACTUS_TRY tactus_status tactus_world_place(tactus_world* world, tactus_entity entity,
                                            const tactus_placement* placement, int32_t is_teleport);

/* Has it ride on a joint or a locator. The offset may be null, and must not have axes. */
TACTUS_TRY tactus_status tactus_world_attach(tactus_world* world, tactus_entity entity,
                                             tactus_entity parent, const char* joint,
                                             const tactus_placement* offset);
TACTUS_TRY tactus_status tactus_world_detach(tactus_world* world, tactus_entity entity,
                                             const tactus_placement* placement);

/* ---- The clock ---- */

TACTUS_TRY tactus_status tactus_world_now(const tactus_world* world, tactus_tick* now);

/* The earliest tick in the history. */
TACTUS_TRY tactus_status tactus_world_oldest(const tactus_world* world, tactus_tick* oldest);

/* No tick before this one fires anything, unless something is changed or loaded first. */
TACTUS_TRY tactus_status tactus_world_next_busy_tick(const tactus_world* world, tactus_tick* tick);

/* Runs the ticks after the present one, through `tick`. */
TACTUS_TRY tactus_status tactus_world_advance(tactus_world* world, tactus_tick tick);

/* Says that the tick's commands are all in, and fires the keys at the start of what they played. */
TACTUS_TRY tactus_status tactus_world_end_tick(tactus_world* world);

/* Goes back to a tick in the history, as it was after its commands. */
TACTUS_TRY tactus_status tactus_world_rewind(tactus_world* world, tactus_tick tick);

/* Sets the clock, and moves every entity in time with it. It forgets the history. */
TACTUS_TRY tactus_status tactus_world_shift_clock(tactus_world* world, tactus_tick tick);

/* Makes a new World go on from where another is. To change a library in play, first add its new
 * form to the new World, under the same name. */
TACTUS_TRY tactus_status tactus_world_take_over_from(tactus_world* world, tactus_world* other);

/* ---- Sampling ---- */

/* At the present tick. */
TACTUS_TRY tactus_status tactus_world_sample(const tactus_world* world, tactus_entity entity,
                                             tactus_sample* sample);

/* The time is in ticks, from the oldest in the history to just before the next. */
TACTUS_TRY tactus_status tactus_world_sample_at(const tactus_world* world, tactus_entity entity,
                                                tactus_fixed time, tactus_sample* sample);

/* As a client showed it, which may not have had the latest changes. */
TACTUS_TRY tactus_status tactus_world_sample_view(const tactus_world* world, tactus_entity entity,
                                                  const tactus_view* view, tactus_sample* sample);

/* ---- Saving. Saved bytes last until the World saves again or is freed. ---- */

TACTUS_TRY tactus_status tactus_world_save(tactus_world* world, const void** bytes, size_t* size);

/* Keeps bytes of the host's own with the state. */
TACTUS_TRY tactus_status tactus_world_save_with(tactus_world* world, const void* host_data,
                                                size_t host_size, const void** bytes, size_t* size);

/* Finds them among saved bytes. The size is zero if there are none. */
TACTUS_TRY tactus_status tactus_world_host_data(const tactus_world* world, const void* bytes,
                                                size_t size, const void** host_data,
                                                size_t* host_size);

/* Any bytes are safe. */
TACTUS_TRY tactus_status tactus_world_load(tactus_world* world, const void* bytes, size_t size);
TACTUS_TRY tactus_status tactus_world_checksum(tactus_world* world, uint64_t* checksum);

TACTUS_TRY tactus_status tactus_world_save_entity(tactus_world* world, tactus_entity entity,
                                                  const void** bytes, size_t* size);

/* Gives an entity the state that any entity saved, and silently brings it up to now. */
TACTUS_TRY tactus_status tactus_world_load_entity(tactus_world* world, tactus_entity entity,
                                                  const void* bytes, size_t size);
TACTUS_TRY tactus_status tactus_world_entity_checksum(tactus_world* world, tactus_entity entity,
                                                      uint64_t* checksum);

/* What its past states take up. */
TACTUS_TRY tactus_status tactus_world_history_bytes(const tactus_world* world, size_t* size);

/* ---- Finding a desync ---- */

/* The first thing that differs. Its text lasts until the World is compared again. */
typedef struct tactus_difference {
  size_t struct_size;
  tactus_text controller, field, saved, present;

  /* All of it in one line. It is empty if the states are equal. */
  tactus_text summary;

  /* None if the clocks differ. */
  tactus_entity entity;
} tactus_difference;

TACTUS_TRY tactus_status tactus_world_compare(tactus_world* world, const void* bytes, size_t size,
                                              tactus_difference* difference);

/* Runs a game with a rollback on every tick, to find what a replay does not repeat. */
typedef struct tactus_sync_test tactus_sync_test;

/* Gives the commands of a tick that the World has just advanced to. Returns zero if that fails. */
typedef int32_t (*tactus_simulator)(void* user, tactus_tick tick);

/* Takes the game's own state back to the end of a tick. */
typedef void (*tactus_rewinder)(void* user, tactus_tick tick);

/* The World must keep at least `depth` ticks of history. `rewind` may be null. */
TACTUS_TRY tactus_status tactus_sync_test_create(tactus_world* world, tactus_tick depth,
                                                 tactus_simulator simulate, tactus_rewinder rewind,
                                                 void* user, tactus_sync_test** test);
TACTUS_API void tactus_sync_test_free(tactus_sync_test* test);

/* Runs one tick, then rewinds and replays. The error names what came out differently. */
TACTUS_TRY tactus_status tactus_sync_test_step(tactus_sync_test* test);

#endif
