#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "net/server/connection.hpp"
#include "net/server/replicated_entity.hpp"

namespace tactus::detail {

/// The entities that a server replicates, and who sees each.
class ReplicationTable {
 public:
  struct Viewer {
    Connection* connection = nullptr;

    /// In place of the id's own.
    std::optional<int> priority;
  };

  struct Entry {
    std::array<std::optional<ReplicatedEntity>, 2> slots;
    std::vector<Viewer> viewers;
    std::optional<ClientId> owner;
    int priority = 1;
  };

  explicit ReplicationTable(const ServerOptions& options) : options_(options) {}
  ReplicationTable(const ReplicationTable&) = delete;
  ReplicationTable& operator=(const ReplicationTable&) = delete;
  ~ReplicationTable() { release_worlds(); }

  /// Frees each World for another Server. From then on, they count as gone.
  void release_worlds();

  Result<void> track(Address address, WorldData& world, Entity entity);
  void untrack(Address address);

  [[nodiscard]] Result<Entry*> find(NetId id);

  /// It fails too if the entity or its World has gone.
  [[nodiscard]] Result<ReplicatedEntity*> find(Address address);

  /// Nothing unless that entity is tracked.
  [[nodiscard]] std::optional<Address> address_of(const WorldData& world, Entity entity);

  void set_visible(Connection& connection, Entry& entry, bool is_visible) const;

  /// Call after changing an entry's owner or its priorities.
  static void update_rank(Entry& entry, const Viewer& viewer);

  /// Its outbox must not be used again.
  void forget(Connection& connection);

  /// Fails unless every World is at this tick.
  [[nodiscard]] Result<void> check_clocks(Tick now) const;

  /// Gives what has changed in the Worlds to the clients that see it.
  void publish(Tick now);

  /// Adds each of a bucket's entities to the digest of each client that sees it.
  void add_to_digests(std::size_t bucket);

  /// The first tick that the next publish() can be for.
  [[nodiscard]] Tick next_tick() const { return published_at_ + 1; }

 private:
  struct Source {
    std::shared_ptr<ChangeLog> change_log;

    /// By entity index. Null for one that is not tracked.
    std::vector<ReplicatedEntity*> entities;
    std::size_t count = 0;
    bool was_frozen = false;
  };

  void open(Entry& entry, Address address, WorldData& world, Entity entity);
  void close(Entry& entry, Slot slot);
  [[nodiscard]] Source& source_of(const std::shared_ptr<ChangeLog>& change_log);
  [[nodiscard]] std::shared_ptr<const ShadowSimulator> simulator_for(const Library& library);

  void publish(Source& source, Tick now);
  void publish(Source& source, std::uint32_t index, const PublishedTicks& ticks);

  const ServerOptions& options_;
  std::map<NetId, Entry> entries_;

  /// In the order that they were first tracked. One with no entities is dropped by publish().
  std::vector<Source> sources_;
  std::vector<std::weak_ptr<const ShadowSimulator>> simulators_;
  Tick published_at_ = -limits::tick - 1;
  std::uint32_t worlds_met_ = 0;
};

}  // namespace tactus::detail
