/* Servers: they tell clients what entities are doing, over any transport. */
#ifndef TACTUS_C_SERVER_H
#define TACTUS_C_SERVER_H

#include "tactus/c/terms.h"
#include "tactus/c/world.h"

typedef struct tactus_server tactus_server;

TACTUS_TRY tactus_status tactus_server_create(const tactus_terms* terms, tactus_server** server);

typedef struct tactus_server_options {
  size_t struct_size, init_mark;

  /* The most for each client. It sends less if the client's link cannot carry that. */
  size_t max_packets_per_tick;

  /* From 256 up. Lower it to leave room for a header of the transport's own. */
  size_t packet_bytes;

  /* How many game events of one entity may wait for a client that has fallen behind. */
  size_t max_event_backlog;

  /* Ticks between digests, from which a client can tell that it needs a resync. Zero for none. */
  tactus_tick resync_interval;

  /* The least time between two resyncs of one client. */
  tactus_tick resync_cooldown;

  /* A client that acknowledges nothing for this long is dropped. */
  tactus_tick timeout;

  /* How far back a predicted play may start, so that it stays where its owner has it. */
  tactus_tick max_backdating;
} tactus_server_options;

TACTUS_API void tactus_server_options_init(tactus_server_options* options, size_t struct_size);

/* The policy and the options may be null. */
TACTUS_TRY tactus_status tactus_server_create_with(const tactus_terms* terms,
                                                   const tactus_policy* policy,
                                                   const tactus_server_options* options,
                                                   tactus_server** server);
TACTUS_API void tactus_server_free(tactus_server* server);

/* ---- Entities ---- */

/* Replicates an entity until it is destroyed or untracked. */
TACTUS_TRY tactus_status tactus_server_track(tactus_server* server, uint32_t net_id,
                                             tactus_world* world, tactus_entity entity);
TACTUS_TRY tactus_status tactus_server_untrack(tactus_server* server, uint32_t net_id);

/* The same two for either slot of an id. */
TACTUS_TRY tactus_status tactus_server_track_address(tactus_server* server, tactus_address address,
                                                     tactus_world* world, tactus_entity entity);
TACTUS_TRY tactus_status tactus_server_untrack_address(tactus_server* server,
                                                       tactus_address address);

/* An id starts out of every client's range. */
TACTUS_TRY tactus_status tactus_server_set_visible(tactus_server* server, uint32_t client,
                                                   uint32_t net_id, int32_t is_visible);

/* The client that may predict it. An id starts with none, which is -1. */
TACTUS_TRY tactus_status tactus_server_set_owner(tactus_server* server, uint32_t net_id,
                                                 int64_t client);

/* From 1 to 1,000. It is for every client if `client` is -1. */
TACTUS_TRY tactus_status tactus_server_set_priority(tactus_server* server, uint32_t net_id,
                                                    int32_t priority, int64_t client);

/* A hash of what clients are told of it, as it is now. */
TACTUS_TRY tactus_status tactus_server_checksum(const tactus_server* server, tactus_address address,
                                                uint64_t* checksum);

/* For the handler of the server's World: whether the policy gives an event to a TACTUS_SIDE. */
TACTUS_TRY tactus_status tactus_server_is_event_for(const tactus_server* server, int64_t side,
                                                    const tactus_event* event, int32_t* is_for);

/* ---- Handing over between servers that share a clock ---- */

/* Both slots of an id. The bytes last until it exports again or is freed. */
TACTUS_TRY tactus_status tactus_server_export_entity(tactus_server* server, uint32_t net_id,
                                                     const void** bytes, size_t* size);

/* Spawns and tracks it. The World must have its libraries, and have reached the tick of the export.
 * A slot that was empty gives no entity. `replacement` may be null. */
TACTUS_TRY tactus_status tactus_server_import_entity(tactus_server* server, uint32_t net_id,
                                                     tactus_world* world, const void* bytes,
                                                     size_t size, tactus_entity* entity,
                                                     tactus_entity* replacement);

/* ---- Clients and packets ---- */

TACTUS_TRY tactus_status tactus_server_connect(tactus_server* server, uint32_t client);
TACTUS_TRY tactus_status tactus_server_disconnect(tactus_server* server, uint32_t client);

/* Gives a TACTUS_LINK. It is refused if the client is not connected. */
TACTUS_TRY tactus_status tactus_server_status(const tactus_server* server, uint32_t client,
                                              int64_t* link);

/* Any bytes are safe. They take effect in the next update. */
TACTUS_TRY tactus_status tactus_server_receive(tactus_server* server, uint32_t client,
                                               const void* packet, size_t size);

/* Call once a tick, after its commands. */
TACTUS_TRY tactus_status tactus_server_update(tactus_server* server, tactus_tick now,
                                              tactus_sender send, void* user);

/* Of all clients, past and present. */
TACTUS_TRY tactus_status tactus_server_traffic(const tactus_server* server,
                                               tactus_traffic* traffic);

/* ---- What owners ask for ---- */

/* Returns nonzero to grant an owner's command, rate, speed or seek. A cue's `rate`, `fade_in` and
 * `begin` always arrive as numbers. Its other fields are TACTUS_DEFAULT unless the owner set them.
 */
typedef int32_t (*tactus_judge)(void* user, uint32_t client, uint32_t net_id,
                                const char* controller, const tactus_command* command);

/* Without one, every request is refused. So are chains and sections, which it could not see. */
TACTUS_TRY tactus_status tactus_server_on_request(tactus_server* server, tactus_judge judge,
                                                  void* user);

/* An owner's command, whole. It lasts for the callback. */
typedef struct tactus_request {
  int64_t client;
  tactus_address address;
  tactus_text controller;
  const tactus_command* command;
  const tactus_command_details* details;

  /* The tick that the owner was showing. */
  tactus_tick tick;

  /* For a play: how many ticks into it the server will start, to catch up with the owner. */
  tactus_tick backdating;
} tactus_request;

/* Returns nonzero to grant it. */
typedef int32_t (*tactus_detailed_judge)(void* user, const tactus_request* request);

/* Sets a judge that sees everything, in place of any other. */
TACTUS_TRY tactus_status tactus_server_on_detailed_request(tactus_server* server,
                                                           tactus_detailed_judge judge, void* user);

enum {
  TACTUS_INPUT_WEIGHT,
  TACTUS_INPUT_RATE,
  TACTUS_INPUT_SPEED,
  TACTUS_INPUT_POSITION,
  TACTUS_INPUT_PARAMETER,
  TACTUS_INPUT_VARIABLE
};

/* A value that an owner has set, already in its declared range. It lasts for the callback. */
typedef struct tactus_input {
  int64_t client;
  tactus_address address;
  int64_t kind;

  /* Of the controller, the parameter or the variable. */
  tactus_text name;
  tactus_tick tick;
  tactus_fixed values[4];
  size_t count;
} tactus_input;

/* It may change the values, and returns zero to refuse them. */
typedef int32_t (*tactus_limiter)(void* user, tactus_input* input);

/* It is asked before the judge. Without one, inputs pass. */
TACTUS_TRY tactus_status tactus_server_on_input(tactus_server* server, tactus_limiter limiter,
                                                void* user);

#endif
