/* Clients: they follow a server's clock and entities, and predict their own. */
#ifndef TACTUS_C_CLIENT_H
#define TACTUS_C_CLIENT_H

#include "tactus/c/sample.h"
#include "tactus/c/terms.h"

typedef struct tactus_client tactus_client;

/* `delay` is how many ticks it runs behind the server. Give TACTUS_DEFAULT to have it measured. */
TACTUS_TRY tactus_status tactus_client_create(const tactus_terms* terms, tactus_fixed delay,
                                              tactus_client** client);

/* A client's own fades for a controller, in place of the server's. A null name stands for any
 * other controller. Either number may be TACTUS_DEFAULT. */
typedef struct tactus_presentation {
  const char* controller;
  tactus_fixed transition, blend_out;
} tactus_presentation;

typedef struct tactus_client_options {
  size_t struct_size, init_mark;
  const tactus_presentation* presentations;
  size_t presentation_count;

  /* It takes no more than this from a server, which could otherwise use up the memory. */
  size_t max_entities;

  /* It starts as TACTUS_DEFAULT, which follows the measured latency and jitter. */
  tactus_fixed delay;

  /* The fade from a prediction that the server did not follow. */
  tactus_fixed correction;

  /* A cosmetic event that is more ticks late than this is dropped. */
  tactus_tick late_window;

  /* How long to wait with nothing from the server. */
  tactus_tick timeout;
} tactus_client_options;

TACTUS_API void tactus_client_options_init(tactus_client_options* options, size_t struct_size);

/* The policy and the options may be null. */
TACTUS_TRY tactus_status tactus_client_create_with(const tactus_terms* terms,
                                                   const tactus_policy* policy,
                                                   const tactus_client_options* options,
                                                   tactus_client** client);
TACTUS_API void tactus_client_free(tactus_client* client);

/* For one that is not compared on connecting. Add it before an entity with it comes into range. */
TACTUS_TRY tactus_status tactus_client_add_library(tactus_client* client,
                                                   const tactus_library* library);

/* ---- Callbacks. Null removes one. ---- */

TACTUS_TRY tactus_status tactus_client_on_event(tactus_client* client, tactus_event_handler handler,
                                                void* user);

/* The server has not followed a prediction. It lasts for the callback. */
typedef struct tactus_correction {
  tactus_address address;

  /* What was predicted. Both are empty if only the root motion has come out differently. */
  tactus_text controller, parameter;

  /* Whether the server said no. Otherwise it limited the value, or did something else. */
  int64_t is_refusal;

  /* Takes back the root motion that the server did not make. Apply it as you do a tick's. */
  tactus_motion motion;
} tactus_correction;

typedef void (*tactus_correction_handler)(void* user, const tactus_correction* correction);
TACTUS_TRY tactus_status tactus_client_on_correction(tactus_client* client,
                                                     tactus_correction_handler handler, void* user);

/* That many of an entity's game events will never come. */
typedef void (*tactus_loss_handler)(void* user, tactus_address address, uint64_t count);

/* Without one, an update in which events are lost fails, though the link goes on. */
TACTUS_TRY tactus_status tactus_client_on_events_lost(tactus_client* client,
                                                      tactus_loss_handler handler, void* user);

/* Given the server's part of an entity, it may give one of the client's own controllers a command,
 * with tactus_client_direct(). The sample lasts for the call, and is not freed. */
typedef void (*tactus_director)(void* user, tactus_address address, tactus_text controller,
                                tactus_sample* exact);

/* It is called each tick, for each entity and each of the client's own controllers. */
TACTUS_TRY tactus_status tactus_client_on_cosmetic(tactus_client* client, tactus_director director,
                                                   void* user);

/* Gives a director's answer, which it copies. The details may be null. */
TACTUS_TRY tactus_status tactus_client_direct(tactus_client* client, const tactus_command* command,
                                              const tactus_command_details* details);

/* ---- The link ---- */

/* Any bytes are safe. They take effect in the next update. */
TACTUS_TRY tactus_status tactus_client_receive(tactus_client* client, const void* packet,
                                               size_t size);

/* Call at least once a tick. `local_time` is in ticks, by any steady clock. It fails if the link
 * has. */
TACTUS_TRY tactus_status tactus_client_update(tactus_client* client, tactus_fixed local_time,
                                              tactus_sender send, void* user);

/* The same, with a time to show in place of its own estimate, such as another client's. */
TACTUS_TRY tactus_status tactus_client_update_to(tactus_client* client, tactus_fixed local_time,
                                                 tactus_fixed shown_time, tactus_sender send,
                                                 void* user);

/* Gives a TACTUS_LINK. */
TACTUS_TRY tactus_status tactus_client_status(const tactus_client* client, int64_t* link);

/* Its estimate of the server's clock, less the delay. */
TACTUS_TRY tactus_status tactus_client_time(const tactus_client* client, tactus_fixed* time);
TACTUS_TRY tactus_status tactus_client_delay(const tactus_client* client, tactus_fixed* delay);
TACTUS_TRY tactus_status tactus_client_traffic(const tactus_client* client,
                                               tactus_traffic* traffic);

/* Asks for the whole state of everything in range. */
TACTUS_TRY tactus_status tactus_client_request_resync(tactus_client* client);

/* Ends the link. Every entity leaves range, so the handler gets the resets that are outstanding. */
TACTUS_TRY tactus_status tactus_client_disconnect(tactus_client* client);

/* ---- What it shows ---- */

/* The ids that are in range. */
TACTUS_TRY tactus_status tactus_client_entities(const tactus_client* client, uint32_t* net_ids,
                                                size_t* count);

/* The same with their replacements. */
TACTUS_TRY tactus_status tactus_client_addresses(const tactus_client* client,
                                                 tactus_address* addresses, size_t* count);
TACTUS_TRY tactus_status tactus_client_contains(const tactus_client* client, tactus_address address,
                                                int32_t* is_there);

/* Those that came, went or may have changed in the last update, some perhaps twice. */
TACTUS_TRY tactus_status tactus_client_changed(const tactus_client* client,
                                               tactus_address* addresses, size_t* count);

/* What to draw, with the client's own controllers, predictions and fades. The client's tick is the
 * floor of its time. `ahead` is the fraction of a tick to add to that, such as time % TACTUS_ONE.
 */
TACTUS_TRY tactus_status tactus_client_sample(const tactus_client* client, uint32_t net_id,
                                              tactus_fixed ahead, tactus_sample* sample);

/* The same for either slot of an id. */
TACTUS_TRY tactus_status tactus_client_sample_address(const tactus_client* client,
                                                      tactus_address address, tactus_fixed ahead,
                                                      tactus_sample* sample);
TACTUS_TRY tactus_status tactus_client_view(const tactus_client* client, tactus_fixed ahead,
                                            tactus_view* view);

/* It has a parent if it is attached, and that is in range. */
TACTUS_TRY tactus_status tactus_client_parent(const tactus_client* client, tactus_address address,
                                              int32_t* has_parent, tactus_address* parent);

/* ---- The server's exact state ---- */

/* What the server has, bit for bit, once its changes up to the client's tick have come. */
TACTUS_TRY tactus_status tactus_client_sample_exact(const tactus_client* client,
                                                    tactus_address address, tactus_sample* sample);

/* The last tick for which that is known to be so. */
TACTUS_TRY tactus_status tactus_client_confirmed_tick(const tactus_client* client,
                                                      tactus_address address, tactus_tick* tick);

/* Compare it with what tactus_server_checksum() gave in the same tick. */
TACTUS_TRY tactus_status tactus_client_checksum(const tactus_client* client, tactus_address address,
                                                uint64_t* checksum);

/* ---- Predicting ---- */

/* For one of its own controllers, or a predicted one. */
TACTUS_TRY tactus_status tactus_client_apply(tactus_client* client, uint32_t net_id,
                                             const char* controller, const tactus_command* command);

/* The same for either slot of an id. The details may be null. */
TACTUS_TRY tactus_status tactus_client_apply_with(tactus_client* client, tactus_address address,
                                                  const char* controller,
                                                  const tactus_command* command,
                                                  const tactus_command_details* details);

/* These three are for the policy's predicted inputs. The values are as for a World. */
TACTUS_TRY tactus_status tactus_client_set_parameter(tactus_client* client, tactus_address address,
                                                     const char* name, const tactus_fixed* values,
                                                     size_t count);
TACTUS_TRY tactus_status tactus_client_request(tactus_client* client, tactus_address address,
                                               const char* name, const char* choice);
TACTUS_TRY tactus_status tactus_client_set_variable(tactus_client* client, tactus_address address,
                                                    const char* name, tactus_fixed value);

/* Whether the policy lets an owner set a parameter or a variable of this entity. */
TACTUS_TRY tactus_status tactus_client_is_predicted_input(const tactus_client* client,
                                                          tactus_address address, const char* name,
                                                          int32_t* is_predicted);

#endif
