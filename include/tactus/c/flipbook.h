/* Flipbooks: which frame of a tile shows at a time, and the clock that says the time. */
#ifndef TACTUS_C_FLIPBOOK_H
#define TACTUS_C_FLIPBOOK_H

#include "tactus/c/base.h"

/* A reading of a clock. */
typedef struct tactus_tile_time {
  uint64_t ms;

  /* Whether phase offsets apply. They do not on Luanti's clock, or with animation off. */
  int64_t has_phases;
} tactus_tile_time;

/* The one clock of all tiles. */
typedef struct tactus_tile_clock tactus_tile_clock;

/* The game's tick, or the sum of frame times that Luanti keeps, which wraps at 60 s. */
enum { TACTUS_CLOCK_SHARED, TACTUS_CLOCK_LUANTI };

TACTUS_TRY tactus_status tactus_tile_clock_create(int64_t kind, tactus_tile_clock** clock);
TACTUS_API void tactus_tile_clock_free(tactus_tile_clock* clock);
TACTUS_TRY tactus_status tactus_tile_clock_set_kind(tactus_tile_clock* clock, int64_t kind);

/* Sets the shared clock, in either direction. */
TACTUS_TRY tactus_status tactus_tile_clock_set_tick(tactus_tile_clock* clock, tactus_tick tick,
                                                    int32_t tick_rate);

/* Adds a rendered frame's time to Luanti's clock. */
TACTUS_TRY tactus_status tactus_tile_clock_step(tactus_tile_clock* clock, float seconds);

/* Holds the reading at a time until it is released, while the clock runs on underneath. */
TACTUS_TRY tactus_status tactus_tile_clock_pin(tactus_tile_clock* clock, double ms);
TACTUS_TRY tactus_status tactus_tile_clock_release(tactus_tile_clock* clock);

/* While it is off, every tile is on its first frame. */
TACTUS_TRY tactus_status tactus_tile_clock_set_enabled(tactus_tile_clock* clock,
                                                       int32_t is_enabled);
TACTUS_TRY tactus_status tactus_tile_clock_now(const tactus_tile_clock* clock,
                                               tactus_tile_time* time);

/* ---- The frame rule ---- */

typedef struct tactus_flipbook tactus_flipbook;

/* Whether a frame fades into the next. */
enum { TACTUS_FRAMES_CUT, TACTUS_FRAMES_MIX_COLOR, TACTUS_FRAMES_MIX_COLOR_AND_ALPHA };

typedef struct tactus_flipbook_options {
  size_t struct_size;
  int64_t mixing;

  /* Whether it stops on its last frame, and does not loop. */
  int64_t plays_once;

  /* How far it runs ahead of the clock. */
  int64_t phase_ms;
} tactus_flipbook_options;

/* The options may be null. */
TACTUS_TRY tactus_status tactus_flipbook_create(const uint32_t* frame_ms, size_t frame_count,
                                                const tactus_flipbook_options* options,
                                                tactus_flipbook** flipbook);
TACTUS_API void tactus_flipbook_free(tactus_flipbook* flipbook);

/* The length of each frame. */
TACTUS_TRY tactus_status tactus_flipbook_frames(const tactus_flipbook* flipbook, uint32_t* frame_ms,
                                                size_t* count);
TACTUS_TRY tactus_status tactus_flipbook_describe(const tactus_flipbook* flipbook,
                                                  tactus_flipbook_options* options);

/* What a tile shows: `frame`, mixed towards `next` by mixed_ms / frame_ms. */
typedef struct tactus_shown_frame {
  uint32_t frame, next, mixed_ms, frame_ms;

  /* Since the frame began. */
  uint32_t elapsed_ms;
} tactus_shown_frame;

/* `shift_ms` is a further phase, for one use of the tile. */
TACTUS_TRY tactus_status tactus_flipbook_at(const tactus_flipbook* flipbook, tactus_tile_time time,
                                            int64_t shift_ms, tactus_shown_frame* shown);

/* ---- Which frames have changed, for what is drawn from one image at a time ---- */

typedef struct tactus_frame_watch tactus_frame_watch;

TACTUS_TRY tactus_status tactus_frame_watch_create(tactus_frame_watch** watch);
TACTUS_API void tactus_frame_watch_free(tactus_frame_watch* watch);

/* It copies the flipbook. Ids count from 0, and those that were removed are used again.
 * `reports_mixing` also reports each step of a mix. */
TACTUS_TRY tactus_status tactus_frame_watch_add(tactus_frame_watch* watch,
                                                const tactus_flipbook* flipbook, int64_t shift_ms,
                                                int32_t reports_mixing, size_t* id);
TACTUS_TRY tactus_status tactus_frame_watch_remove(tactus_frame_watch* watch, size_t id);

typedef struct tactus_frame_change {
  uint32_t id;
  tactus_shown_frame shown;
} tactus_frame_change;

/* Those that are new, or show something else than was last reported. The list lasts until the next
 * update. */
TACTUS_TRY tactus_status tactus_frame_watch_update(tactus_frame_watch* watch, tactus_tile_time now,
                                                   const tactus_frame_change** changes,
                                                   size_t* change_count);

#endif
