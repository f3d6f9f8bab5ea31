#pragma once

#include <memory>
#include <span>

#include "net/shadow_simulator.hpp"
#include "net/wire/packets.hpp"
#include "playback/world/world_data.hpp"

namespace tactus::detail {

/// One update of an entity, coded once for all the clients that see it.
struct EncodedUpdate {
  Tick tick = 0;
  UpdateKind kind = UpdateKind::changes;
  BitWriter bits;
};

using SharedUpdate = std::shared_ptr<const EncodedUpdate>;

/// What an entity's updates may come to. The rest of a packet is for the headers.
inline constexpr std::size_t max_record_bits = (max_packet_bytes - 100) * 8;

/// An entity as the server's clients know it.
///
/// It keeps a shadow, which is the state of a client that has had every update. An update is the
/// changes that take the shadow to the entity's own state. That is checked by applying them, so
/// whatever they do not explain, such as a load or a rewind, becomes a snapshot.
class ReplicatedEntity {
 public:
  /// The World must have a ChangeLog.
  ReplicatedEntity(WorldData& world, Entity entity, const NetPolicy& policy);

  /// If it is not, only change_log() and entity() may be called.
  [[nodiscard]] bool is_alive() const {
    return change_log_->world != nullptr && world_.find(entity_);
  }

  [[nodiscard]] const std::shared_ptr<ChangeLog>& change_log() const { return change_log_; }
  [[nodiscard]] WorldData& world() const { return world_; }
  [[nodiscard]] Entity entity() const { return entity_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  /// The tick of its last update.
  [[nodiscard]] Tick updated_at() const { return updated_at_; }

  /// Catches up with the entity, which must be alive. It returns null if clients will do so by
  /// themselves, and an empty snapshot if they each need a real one. `since` is the tick of the
  /// last update.
  SharedUpdate encode_update(std::span<const ChangeRecord> changes, Tick since, Tick now);

  /// Null if it is too large for a packet.
  SharedUpdate snapshot(Tick now);

  /// Of the entity as it is now, even if it has changed since the last update.
  [[nodiscard]] std::uint64_t present_hash() const;

 private:
  /// The entity's state, less what stays on the server.
  void project(EntityState& out) const;
  [[nodiscard]] bool is_sent(const ChangeRecord& change) const;
  [[nodiscard]] bool is_servers(std::uint32_t controller) const;
  [[nodiscard]] const ControllerNames& names() const { return world_.registry.controllers; }

  /// Returns whether the changes explain the hash.
  bool follow(std::span<const ChangeRecord> changes, Tick since, Tick now, BitWriter& out);
  void start_again(Tick now);

  std::shared_ptr<ChangeLog> change_log_;
  WorldData& world_;
  Entity entity_;
  const NetPolicy& policy_;
  ShadowSimulator simulator_;
  Timeline shadow_;
  std::uint64_t hash_ = 0;
  Tick updated_at_ = 0;
  std::weak_ptr<const EncodedUpdate> last_snapshot_;
};

}  // namespace tactus::detail
