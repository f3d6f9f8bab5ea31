#pragma once

#include <optional>
#include <vector>

#include "net/server/entity_log.hpp"
#include "net/wire/field_list.hpp"
#include "net/wire/numbering.hpp"

namespace tactus::detail {

class ReplicatedEntity;

/// A record that has been made, and is going out in fragments.
struct WaitingRecord {
  Tick tick = 0;

  /// Until it has all gone, the client must not run the entity past this tick.
  std::optional<Tick> since;
  bool is_join = false;
  std::uint64_t events_lost = 0;
  BitWriter bits;
  std::size_t sent_bits = 0;
};

/// One entity as one client has been sent it.
struct View {
  /// Null once it has left the client's range.
  ReplicatedEntity* source = nullptr;

  /// Nothing while the client has been sent all of the source's log.
  std::optional<LogCursor> cursor;
  std::vector<WaitingRecord> records;

  /// The tick that it keeps the connection's confirmation back to, if any.
  std::optional<Tick> holds_back;

  /// The arrival of its turn in the queue, or zero. Any earlier turn of it is stale.
  std::uint64_t turn = 0;

  Handle handle{none};
  int priority = 1;
  bool is_owned = false;

  /// Whether the client has been sent a snapshot of the source, and its UpdateCoder with that.
  bool has_joined = false;
  bool has_context = false;

  Key key = 0;

  /// The last snapshot but for a join, which the client keeps too.
  std::optional<FieldList> base;

  /// About what a delta snapshot of it takes.
  std::size_t delta_bits = 128;
};

/// Writes what the view's cursor lacks, as updates or as a snapshot. `is_short` is whether the link
/// has long been unable to carry everything. It returns how many events are lost.
std::uint64_t write_record(BitWriter& out, View& view, bool is_short, Tick now);

/// Makes the record that takes the source out of range, if the client needs one. `now` is the tick
/// of the next update.
void add_removal(View& view, Tick now);

}  // namespace tactus::detail
