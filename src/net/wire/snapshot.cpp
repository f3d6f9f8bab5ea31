#include "net/wire/snapshot.hpp"

#include "net/wire/wire_archive.hpp"

namespace tactus::detail {
namespace {

template <typename Bits, typename Field>
void transfer_head(Bits& bits, Field& head, Tick now) {
  bits.optional(head.join, [&](auto& join) {
    bits.number(join.key, highest_key);
    bits.number(join.generation);
    bits.bits(join.library, 32);
    bits.number(join.on_server.world);
    bits.number(join.on_server.index);
    bits.number(join.on_server.generation);
  });
  bits.bits(head.form, 2);
  bits.require(head.form <= SnapshotHead::Form::gone);
  transfer_age(bits, head.since, now);
  bits.number(head.events_lost, highest_count);
  bits.flag(head.is_frozen);
  bits.flag(head.has_context);
}

/// Its place in the state, or else its name.
template <typename Bits>
std::uint32_t transfer_controller(Bits& bits, WireArchive<Bits>& archive, std::uint32_t name,
                                  const ControllerList& controllers) {
  auto place = static_cast<std::size_t>(std::ranges::find(controllers, name, &Controller::name) -
                                        controllers.begin());
  bits.bits(place, width_for(controllers.size() + 1));
  return place < controllers.size()
             ? controllers.begin()[place].name
             : archive.controller({.kind = StateField::Kind::own_name}, name);
}

template <typename Bits>
void transfer_index(Bits& bits, std::uint32_t& index, std::size_t count) {
  bits.bits(index, width_for(count));
  bits.require(index < count);
}

/// The clip and its key, or the machine and its state.
template <typename Bits>
void transfer_subject(Bits& bits, EventRecord& event, const LibraryData& library) {
  if (event.kind == EventKind::enter || event.kind == EventKind::exit) {
    transfer_index(bits, event.subject, library.machines.size());
    transfer_index(bits, event.key, bits.ok() ? library.machines[event.subject].states.size() : 0);
    return;
  }
  transfer_index(bits, event.subject, library.clips.size());
  if (event.kind > EventKind::reset || !bits.ok()) {
    return;
  }
  const std::size_t keys = library.clips[event.subject].events.size();
  transfer_index(bits, event.key, keys);
  bool is_paired = event.paired_key != none;
  bits.flag(is_paired);
  if (is_paired) {
    transfer_index(bits, event.paired_key, keys);
    bits.flag(event.makes_call);
  }
}

template <typename Bits>
void transfer_event(Bits& bits, WireArchive<Bits>& archive, EventRecord& event,
                    const EntityState& state, const LibraryData& library) {
  constexpr StateField tick{.kind = StateField::Kind::tick};
  bits.bits(event.kind, 3);
  bits.require(event.kind <= EventKind::start);
  transfer_subject(bits, event, library);
  event.controller = transfer_controller(bits, archive, event.controller, state.controllers);
  event.tick = archive.number(tick, event.tick, 0);
  bits.require(event.tick >= -limits::tick && event.tick <= limits::tick);

  // Most are of the play that the state still has, and not many passes ago.
  const Controller* controller =
      std::ranges::find(state.controllers, event.controller, &Controller::name);
  const PlayInstance play =
      controller != state.controllers.end() ? controller->play : PlayInstance();
  bool is_present = event.played_at == play.played_at && event.ordinal == play.ordinal;
  bits.flag(is_present);
  if (is_present) {
    std::uint32_t passes_since = play.pass - event.pass;
    bits.number(passes_since);
    event.played_at = play.played_at;
    event.ordinal = play.ordinal;
    event.pass = play.pass - passes_since;
  } else {
    event.played_at = archive.number(tick, event.played_at, 0);
    bits.number(event.ordinal);
    bits.number(event.pass);
  }
}

}  // namespace

void write_head(BitWriter& out, const SnapshotHead& head, Tick now) {
  transfer_head(out, head, now);
}

SnapshotHead read_head(BitReader& in, Tick now) {
  SnapshotHead head;
  transfer_head(in, head, now);
  return head;
}

void write_state(BitWriter& out, const EntityState& state, const LibraryData& library,
                 const ControllerNames& names, Tick now) {
  WireArchive archive(out, names, now);
  write_fields(archive, state, library);
}

void read_state(BitReader& in, EntityState& state, const LibraryData& library,
                ControllerNames& names, Tick now) {
  WireArchive archive(in, names, now);
  read_fields(archive, state, library, now);
}

std::uint64_t hash_of(const EntityState& state, const LibraryData& library,
                      const ControllerNames& names) {
  BitWriter bits;
  write_state(bits, state, library, names, 0);
  return hash_bytes(bits.bytes(), library.simulation_hash);
}

void write_events(BitWriter& out, std::span<const EventRecord> events, const EntityState& state,
                  const LibraryData& library, const ControllerNames& names, Tick now) {
  WireArchive archive(out, names, now);
  out.list(events, max_events_in_snapshot,
           [&](EventRecord event) { transfer_event(out, archive, event, state, library); });
}

std::vector<EventRecord> read_events(BitReader& in, const EntityState& state,
                                     const LibraryData& library, ControllerNames& names, Tick now) {
  WireArchive archive(in, names, now);
  std::vector<EventRecord> events;
  in.list(events, max_events_in_snapshot, [&](EventRecord& event) {
    event.library = state.library;
    transfer_event(in, archive, event, state, library);
  });
  return events;
}

}  // namespace tactus::detail
