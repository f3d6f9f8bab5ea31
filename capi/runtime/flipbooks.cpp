#include "runtime/handles.hpp"
#include "tactus/flipbook/frame_watch.hpp"

using namespace tactus;
using namespace tactus::capi;

static_assert(TACTUS_CLOCK_LUANTI == static_cast<int>(TileClock::Kind::luanti));

struct tactus_tile_clock {
  TileClock clock;
};

struct tactus_frame_watch {
  FrameWatch watch;
  std::vector<tactus_frame_change> changes;
};

namespace {

template <typename Handle>
auto& clock_of(Handle* handle) {
  return require(handle, "the clock").clock;
}

TileClock::Kind clock_kind_from_c(std::int64_t kind) {
  return require_choice(kind, TileClock::Kind::luanti, "a kind of clock");
}

/// A tile set lends out its own, so the handle is the object's address.
const Flipbook& flipbook_of(const tactus_flipbook* handle) {
  return require(reinterpret_cast<const Flipbook*>(handle), "the flipbook");
}

TileTime tile_time_from_c(tactus_tile_time time) {
  return {time.ms, time.has_phases != 0};
}

tactus_shown_frame shown_frame_to_c(const ShownFrame& shown) {
  return {shown.frame, shown.next, shown.mixed_ms, shown.frame_ms, shown.elapsed_ms};
}

}  // namespace

tactus_status tactus_tile_clock_create(int64_t kind, tactus_tile_clock** clock) {
  return create(clock, [&] { return tactus_tile_clock{TileClock(clock_kind_from_c(kind))}; });
}

void tactus_tile_clock_free(tactus_tile_clock* clock) {
  delete clock;
}

tactus_status tactus_tile_clock_set_kind(tactus_tile_clock* clock, int64_t kind) {
  return guard([&] { clock_of(clock).set_kind(clock_kind_from_c(kind)); });
}

tactus_status tactus_tile_clock_set_tick(tactus_tile_clock* clock, tactus_tick tick,
                                         int32_t tick_rate) {
  return guard([&] { clock_of(clock).set_tick(tick, tick_rate); });
}

tactus_status tactus_tile_clock_step(tactus_tile_clock* clock, float seconds) {
  return guard([&] { clock_of(clock).step(seconds); });
}

tactus_status tactus_tile_clock_pin(tactus_tile_clock* clock, double ms) {
  return guard([&] { clock_of(clock).pin(ms); });
}

tactus_status tactus_tile_clock_release(tactus_tile_clock* clock) {
  return guard([&] { clock_of(clock).release(); });
}

tactus_status tactus_tile_clock_set_enabled(tactus_tile_clock* clock, int32_t is_enabled) {
  return guard([&] { clock_of(clock).set_enabled(is_enabled != 0); });
}

tactus_status tactus_tile_clock_now(const tactus_tile_clock* clock, tactus_tile_time* time) {
  return guard([&] {
    const auto [ms, has_phases] = clock_of(clock).now();
    result(time) = {ms, to_c(has_phases)};
  });
}

tactus_status tactus_flipbook_create(const uint32_t* frame_ms, size_t frame_count,
                                     const tactus_flipbook_options* options,
                                     tactus_flipbook** flipbook) {
  return create_object(flipbook, [&] {
    return take(Flipbook::create(require_list(frame_ms, frame_count, "the list of frames"),
                                 flipbook_options_from_c(options)));
  });
}

void tactus_flipbook_free(tactus_flipbook* flipbook) {
  delete reinterpret_cast<Flipbook*>(flipbook);
}

tactus_status tactus_flipbook_frames(const tactus_flipbook* flipbook, uint32_t* frame_ms,
                                     size_t* count) {
  return guard([&] {
    const Flipbook& own = flipbook_of(flipbook);
    const std::span room = require_room(frame_ms, count, own.frame_count());
    for (std::uint32_t frame = 0; frame < room.size(); ++frame) {
      room[frame] = own.frame_ms(frame);
    }
  });
}

tactus_status tactus_flipbook_describe(const tactus_flipbook* flipbook,
                                       tactus_flipbook_options* options) {
  return guard([&] {
    const auto [mixing, loops, phase_ms] = flipbook_of(flipbook).options();
    write(options, {.mixing = to_c(mixing), .plays_once = to_c(!loops), .phase_ms = phase_ms});
  });
}

tactus_status tactus_flipbook_at(const tactus_flipbook* flipbook, tactus_tile_time time,
                                 int64_t shift_ms, tactus_shown_frame* shown) {
  return guard([&] {
    result(shown) = shown_frame_to_c(flipbook_of(flipbook).at(tile_time_from_c(time), shift_ms));
  });
}

tactus_status tactus_frame_watch_create(tactus_frame_watch** watch) {
  return create(watch, [] { return tactus_frame_watch(); });
}

void tactus_frame_watch_free(tactus_frame_watch* watch) {
  delete watch;
}

tactus_status tactus_frame_watch_add(tactus_frame_watch* watch, const tactus_flipbook* flipbook,
                                     int64_t shift_ms, int32_t reports_mixing, size_t* id) {
  return guard([&] {
    std::size_t& place = result(id);
    place = require(watch, "the watch")
                .watch.add(flipbook_of(flipbook), {shift_ms, reports_mixing != 0});
  });
}

tactus_status tactus_frame_watch_remove(tactus_frame_watch* watch, size_t id) {
  return guard([&] { require(watch, "the watch").watch.remove(id); });
}

tactus_status tactus_frame_watch_update(tactus_frame_watch* watch, tactus_tile_time now,
                                        const tactus_frame_change** changes, size_t* change_count) {
  return guard([&] {
    tactus_frame_watch& own = require(watch, "the watch");
    const tactus_frame_change*& list = result(changes);
    std::size_t& count = result(change_count);
    own.changes.clear();
    for (const auto& [id, shown] : own.watch.update(tile_time_from_c(now))) {
      own.changes.push_back({static_cast<std::uint32_t>(id), shown_frame_to_c(shown)});
    }
    list = own.changes.data();
    count = own.changes.size();
  });
}
