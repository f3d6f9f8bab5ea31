/* What a server and its clients share. Packets may be lost, repeated or reordered. */
#ifndef TACTUS_C_TERMS_H
#define TACTUS_C_TERMS_H

#include "tactus/c/library.h"

#define TACTUS_MAX_PACKET_BYTES 1200

/* Every peer must have the same. Other controllers are the server's. */
typedef struct tactus_terms {
  int64_t tick_rate;
  const tactus_library* const* libraries;
  size_t library_count;

  /* Those that an entity's owner plays at once. */
  const char* const* predicted_controllers;
  size_t predicted_count;

  /* Those that each client plays for itself. */
  const char* const* client_controllers;
  size_t client_count;
} tactus_terms;

/* Whom an event is for, or what a peer is. A host that is also a player is both. */
enum { TACTUS_SIDE_SERVER = 1, TACTUS_SIDE_CLIENTS = 2, TACTUS_SIDE_BOTH = 3 };

typedef struct tactus_event_route {
  const char* event;
  int64_t side;
} tactus_event_route;

/* What is sent, and who may set it. Every peer must have the same of this too. */
typedef struct tactus_policy {
  size_t struct_size;

  /* The parameters that are sent, besides all that graphs and modifiers read. */
  const char* const* parameters;
  size_t parameter_count;

  /* The parameters, requests and Molang variables that an entity's owner may set. They are sent
   * too. A modifier's name stands for all its inputs. */
  const char* const* predicted_inputs;
  size_t predicted_count;

  /* An event that is not listed goes where its undo does. Any other is for both sides, or for
   * clients if it is cosmetic. */
  const tactus_event_route* events;
  size_t event_count;

  /* For a game that sends where its entities are by itself. */
  int64_t omits_placements;
} tactus_policy;

enum { TACTUS_LINK_CONNECTING, TACTUS_LINK_CONNECTED, TACTUS_LINK_REFUSED, TACTUS_LINK_TIMED_OUT };

/* The packet lasts for the call. A client gives 0 for `client`. */
typedef void (*tactus_sender)(void* user, uint32_t client, const void* packet, size_t size);

/* Counted without the transport's own headers. */
typedef struct tactus_traffic {
  size_t struct_size;
  uint64_t packets_sent, bytes_sent;

  /* The part of `bytes_sent` that gave clients the whole state of what came into range. */
  uint64_t join_bytes_sent;
  uint64_t packets_received, malformed_packets, resyncs;

  /* Game events that a client fell too far behind to be given. */
  uint64_t events_lost;
} tactus_traffic;

#endif
