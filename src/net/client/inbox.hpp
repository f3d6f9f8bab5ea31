#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "net/shadow_simulator.hpp"
#include "net/wire/packets.hpp"
#include "net/wire/state_codec.hpp"

namespace tactus::detail {

/// A client's libraries and controller names, which its states refer to by index.
struct NameRegistry {
  Registry registry;

  /// One for each library. They never move.
  std::deque<ShadowSimulator> simulators;
};

struct WireUpdate {
  Tick tick = 0;
  UpdateKind kind = UpdateKind::changes;
  std::vector<WireChange> changes;

  // For a snapshot.
  std::uint64_t generation = 0;
  std::unique_ptr<EntityState> state;
};

/// Decodes a server's packets, and sorts their updates by entity. Each update comes out once and in
/// order, however the packets came.
class Inbox {
 public:
  struct Channel {
    std::deque<WireUpdate> updates;

    /// Of the newest update. A removal leaves a tombstone, so that an older packet cannot undo it.
    Tick tick = 0;
    bool is_removed = true;
    std::uint64_t generation = 0;
    std::uint32_t library = 0;

    /// The newest packet that it was in, and the first with this generation or the removal.
    std::int64_t newest_packet = 0;
    std::int64_t first_packet = 0;
  };

  /// `passed_over` is a packet that is valid but cannot be used, and so counts as lost.
  enum class Verdict : std::uint8_t { accepted, passed_over, malformed };

  Inbox(NameRegistry& names, std::size_t max_entities)
      : names_(names), max_entities_(max_entities) {}

  /// Unless it is accepted, nothing changes. The header's tick is made whole.
  Verdict receive(ByteSpan bytes, ServerHeader& header);

  /// Nothing until a packet has been accepted.
  [[nodiscard]] std::optional<Acknowledgement> acknowledgement() const;

  /// Whether a packet with records has come since this was last called.
  bool take_has_records() { return std::exchange(has_records_, false); }

  /// The buckets of entities that it has had changes for, but no snapshot of.
  Buckets take_missing_snapshots() { return std::exchange(missing_snapshots_, 0); }

  /// Hands over the updates through a tick, by key and then in order.
  void take_updates(Tick through, const std::function<void(Key key, WireUpdate& update)>& take);

 private:
  struct Record {
    Key key = 0;
    std::vector<WireUpdate> updates;
  };

  [[nodiscard]] Verdict check_header(ServerHeader& header, std::int64_t sequence) const;
  Verdict read_records(BitReader& in, std::int64_t sequence, Tick tick,
                       std::vector<Record>& records);
  Verdict read_record(BitReader& in, std::int64_t sequence, Tick tick, Record& record);
  void read_whole_state(BitReader& in, WireUpdate& update);
  void file(Record& record, std::int64_t sequence);
  void note_packet(std::int64_t sequence, Tick tick);

  NameRegistry& names_;
  std::size_t max_entities_;
  std::map<Key, Channel> channels_;

  /// Those with updates or a tombstone.
  std::set<Key> busy_;

  /// Zero for none. Bit n of `seen_` is for the packet n before it.
  std::int64_t newest_packet_ = 0;
  std::uint64_t seen_ = 0;
  Tick newest_tick_ = 0;

  bool has_records_ = false;
  Buckets missing_snapshots_ = 0;
};

}  // namespace tactus::detail
