#pragma once

#include <map>
#include <set>

#include "net/client/replica.hpp"

namespace tactus::detail {

/// All the entities on a client. It takes their updates from the inbox as their ticks come, and
/// visits only those that have something due.
class ReplicaSet {
 public:
  using Fired = std::vector<std::pair<Key, EventRecord>>;

  ReplicaSet(const NameRegistry& names, const ClientOptions& options, Inbox& inbox)
      : names_(names), options_(options), inbox_(inbox) {}

  [[nodiscard]] const std::map<Key, Replica>& replicas() const { return replicas_; }
  [[nodiscard]] Result<Replica*> find(Address address);

  /// It is checked when its tick comes.
  void expect(const Digest& digest, Tick tick) { digest_ = {digest, tick}; }

  /// Returns the buckets that need a resync.
  Buckets advance(Tick now, Fired& fired);

  /// Those that advance() has brought, taken away or worked on.
  [[nodiscard]] std::span<const Address> changed() const { return changed_; }
  void forget_changes() { changed_.clear(); }

  /// Has the next advance() visit it.
  void wake(Key key) { woken_.insert(key); }

 private:
  void visit(Key key, Replica& replica, Tick now, Fired& fired);
  Buckets take_updates(Tick through, Tick now);
  bool take(Key key, WireUpdate& update, Tick now);
  Buckets check(const Digest& digest, Tick tick, Tick now);

  const NameRegistry& names_;
  const ClientOptions& options_;
  Inbox& inbox_;
  std::map<Key, Replica> replicas_;
  std::optional<std::pair<Digest, Tick>> digest_;
  std::vector<Address> changed_;

  /// Of the last advance().
  Tick now_ = 0;
  std::set<std::pair<Tick, Key>> schedule_;
  std::set<Key> woken_;

  /// By bucket, the last tick in which an entity came or went.
  std::array<std::optional<Tick>, bucket_count> changed_at_;
};

}  // namespace tactus::detail
