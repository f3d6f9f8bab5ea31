#pragma once

#include <deque>
#include <map>
#include <set>

#include "net/client/replica.hpp"
#include "playback/modifiers/pose_inputs.hpp"

namespace tactus::detail {

/// All the entities on a client. It keeps their updates until their ticks come, and visits only
/// those that have something due.
class ReplicaSet {
 public:
  ReplicaSet(const NameRegistry& names, const ClientOptions& options, Notifications& notifications)
      : names_(names), options_(options), notifications_(notifications) {}

  /// In order.
  [[nodiscard]] std::vector<Key> keys() const;

  /// Null unless it is in range.
  [[nodiscard]] Replica* find(Key key);

  /// It must be in range.
  [[nodiscard]] Tick confirmed_tick(Key key) const;

  /// The server has sent all that has happened through this tick.
  [[nodiscard]] Tick confirmed() const { return confirmed_; }

  /// Nothing unless that entity of the server's is in range.
  [[nodiscard]] std::optional<Key> key_for(const ServerHandle& handle) const;

  /// Those of the tick after the one that it shows, if they have come. It must be in range.
  void read_next_inputs(Key key, NextInputs& out) const;

  // What has come from the server, in the order that it came.
  void add(WireUpdate update);
  void add_digest(const Notice& digest, Tick tick) { digests_.emplace_back(tick, digest); }

  /// The server has sent all that has happened through that tick. Later updates wait for the rest
  /// of their own, unless a large record is holding that up.
  void confirm(Tick tick, bool is_held_up) {
    confirmed_ = tick;
    is_held_up_ = is_held_up;
  }

  /// Takes every entity out of range, and drops what was waiting.
  void clear();

  /// In changes.
  [[nodiscard]] std::size_t waiting_weight() const { return waiting_weight_ + digests_.size(); }

  struct Faults {
    /// The buckets that need a resync.
    Buckets wrong = 0;

    /// Whether one has gone wrong again and again, as it would with an entity too many or too few.
    bool persists = false;

    /// The first tick with a game event that is waiting for the server's word.
    Tick first_unconfirmed_event = never;
  };

  Faults advance(Tick now);

  /// Brings one that is in range to the tick of the last advance(), for a command. The next
  /// advance() visits it.
  void prepare(Key key);

  /// Those that advance() has brought, taken away or worked on.
  [[nodiscard]] std::span<const Address> changed() const { return changed_; }
  void forget_changes() { changed_.clear(); }

 private:
  struct Entry {
    std::optional<Replica> replica;

    /// Oldest first.
    std::vector<WireUpdate> waiting;
    Tick scheduled_for = never;
  };

  [[nodiscard]] Tick confirmed_tick(const Entry& entry, Tick now) const;

  /// The last tick whose updates it shows now.
  [[nodiscard]] Tick horizon() const;

  /// Takes it through a tick, with its updates up to another. Returns false if its state has gone
  /// wrong.
  bool settle(Entry& entry, Tick through, Tick last_update);
  bool take(Entry& entry, WireUpdate& update);

  /// If they are wanted, notifies its states through a tick, as far as they do not need `next`,
  /// which may be null.
  void report_states(Entry& entry, Tick through, const WireUpdate* next) const;

  /// The same for those that need none of its waiting updates.
  void report_confirmed_states(Entry& entry, Tick through) const;

  void remove(Entry& entry, Key key, Tick tick);
  void schedule(Entry& entry, Key key, Tick tick);
  void visit(Key key, Faults& faults);
  void check(const Notice& digest, Tick tick, Faults& faults);

  const NameRegistry& names_;
  const ClientOptions& options_;
  Notifications& notifications_;
  std::map<Key, Entry> entries_;
  std::map<ServerHandle, Key> keys_on_server_;
  std::size_t waiting_weight_ = 0;
  std::deque<std::pair<Tick, Notice>> digests_;

  /// By bucket, how many of its last digests have differed.
  std::array<int, bucket_count> misses_{};
  Tick confirmed_ = -limits::tick;
  Tick newest_update_ = -limits::tick;
  bool is_held_up_ = false;

  /// Of the last advance().
  Tick now_ = -limits::tick;
  std::set<std::pair<Tick, Key>> schedule_;
  std::vector<Key> due_;
  std::vector<Address> changed_;
};

}  // namespace tactus::detail
