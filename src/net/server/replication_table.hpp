#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "net/wire/connection.hpp"

namespace tactus::detail {

/// The entities that a server replicates, and who sees each.
class ReplicationTable {
 public:
  struct Viewer {
    Connection* connection = nullptr;

    /// By slot. Null for one that is not tracked.
    std::array<View*, 2> views{};
  };

  struct Entry {
    std::array<std::optional<ReplicatedEntity>, 2> slots;
    std::vector<Viewer> viewers;
    std::optional<ClientId> owner;
  };

  explicit ReplicationTable(const NetPolicy& policy) : policy_(policy) {}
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

  void set_visible(Connection& connection, NetId id, Entry& entry, bool is_visible) const;
  void forget(const Connection& connection);

  /// Fails unless every World is at this tick.
  [[nodiscard]] Result<void> check_clocks(Tick now) const;

  /// Gives what has changed in the Worlds to the clients that see it.
  void publish(Tick now);

  /// The first tick that the next publish() can be for.
  [[nodiscard]] Tick next_tick() const { return published_at_ + 1; }

 private:
  struct Source {
    std::shared_ptr<ChangeLog> change_log;

    /// By entity index.
    std::map<std::uint32_t, Address> addresses;
  };

  void publish(Source& source, Tick now);
  void publish(Address address, std::span<const ChangeRecord> changes, Tick now);

  const NetPolicy& policy_;
  std::map<NetId, Entry> entries_;

  /// In the order that they were first tracked. One with no entities is dropped by publish().
  std::vector<Source> sources_;
  Tick published_at_ = -limits::tick - 1;
};

}  // namespace tactus::detail
