#include "net/server/view.hpp"

#include "net/server/replicated_entity.hpp"
#include "net/wire/records.hpp"
#include "net/wire/snapshot.hpp"

namespace tactus::detail {
namespace {

/// For an entity that keeps entering and leaving the range of a client that is being sent nothing.
constexpr std::size_t max_waiting_records = 32;

/// Begins a snapshot, and returns the events that go in it.
std::span<const EventRecord> describe(SnapshotHead& head, const View& view, const LogCursor& cursor,
                                      Tick now) {
  const ReplicatedEntity& source = *view.source;
  const std::span<const EventRecord> events =
      source.log().events_from(cursor, source.max_event_backlog());
  head.since = view.has_joined ? cursor.since : now;
  head.events_lost = source.log().end(now).event - cursor.event - events.size();
  if (!view.has_joined) {
    head.join = {view.key,
                 view.handle.generation,
                 static_cast<std::uint32_t>(source.library().simulation_hash),
                 {source.change_log()->number, source.entity().index, source.entity().generation}};
  }
  return events;
}

bool prefers_updates(const View& view, bool is_short) {
  const EntityLog& log = view.source->log();
  if (!view.has_joined || !view.has_context || !log.has_updates_from(*view.cursor)) {
    return false;
  }
  const bool has_several = log.end(0).update - view.cursor->update > 1;
  return !is_short || !has_several || log.bits_from(*view.cursor) <= view.delta_bits;
}

/// Whether the updates that a snapshot replaces were so few that the next had better be sent too.
bool can_return_to_updates(const View& view, bool is_short) {
  const EntityLog& log = view.source->log();
  return !is_short || !view.has_joined ||
         (log.has_updates_from(*view.cursor) &&
          log.bits_from(*view.cursor) < view.delta_bits - view.delta_bits / 4);
}

std::uint64_t write_snapshot(BitWriter& out, View& view, bool is_short, Tick now) {
  const ReplicatedEntity& source = *view.source;
  const LibraryData& library = source.library();
  const EntityState& state = source.project();
  std::optional<FieldList> fields;
  if (view.has_joined) {
    fields.emplace(state, library);
  }
  const bool is_delta = fields && view.base && fields->has_shape_of(*view.base);
  SnapshotHead head{.form = is_delta ? SnapshotHead::Form::delta : SnapshotHead::Form::whole,
                    .is_frozen = source.is_frozen(),
                    .has_context = can_return_to_updates(view, is_short)};
  const std::span<const EventRecord> events = describe(head, view, *view.cursor, now);

  write_kind(out, RecordKind::snapshot);
  write_head(out, head, now);
  if (is_delta) {
    fields->write_delta_from(out, *view.base);
    view.delta_bits = out.bit_count();
  } else {
    write_state(out, state, library, source.names(), now);
  }
  if (head.has_context) {
    source.coder().write_context(out, state, library);
  }
  write_events(out, events, state, library, source.names(), now);

  view.base = std::move(fields);
  view.has_joined = true;
  view.has_context = head.has_context;
  return head.events_lost;
}

}  // namespace

std::uint64_t write_record(BitWriter& out, View& view, bool is_short, Tick now) {
  if (!prefers_updates(view, is_short)) {
    return write_snapshot(out, view, is_short, now);
  }
  view.source->log().write_updates(out, *view.cursor, now);
  return 0;
}

void add_removal(View& view, Tick now) {
  ReplicatedEntity& source = *view.source;
  source.collect_events();
  SnapshotHead head{.form = SnapshotHead::Form::gone};
  std::span<const EventRecord> events =
      describe(head, view, view.cursor.value_or(source.published(now - 1)), now);
  if (!view.has_joined && events.empty() && head.events_lost == 0) {
    return;
  }
  if (!view.has_joined && view.records.size() >= max_waiting_records) {
    // From here on, one last record only counts them.
    if (view.records.size() > max_waiting_records) {
      head.events_lost += view.records.back().events_lost;
      view.records.pop_back();
    }
    head.events_lost += std::exchange(events, {}).size();
  }
  WaitingRecord& record = view.records.emplace_back(WaitingRecord{now});
  record.events_lost = head.events_lost;
  record.since = view.has_joined ? std::optional(head.since) : std::nullopt;
  write_kind(record.bits, RecordKind::snapshot);
  write_head(record.bits, head, now);
  write_events(record.bits, events, {}, source.library(), source.names(), now);
}

}  // namespace tactus::detail
