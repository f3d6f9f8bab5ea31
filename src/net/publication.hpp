#pragma once

#include <memory>
#include <span>
#include <vector>

#include "net/packets.hpp"
#include "net/replay.hpp"
#include "playback/world_data.hpp"

namespace tactus::detail {

/// One update of an entity, coded once for all the clients that see it.
struct Revision {
  Tick tick = 0;
  UpdateKind kind = UpdateKind::deeds;
  BitWriter bits;
};

using SharedRevision = std::shared_ptr<const Revision>;

/// What an entity's updates may come to. The rest of a packet is for the headers.
inline constexpr std::size_t max_record_bits = (max_packet_bytes - 100) * 8;

/// An entity as the server's clients know it.
///
/// It keeps a shadow, which is the state of a client that has had every revision. A revision is the
/// deeds that take the shadow to the entity's own state. That is checked by doing them, so whatever
/// they do not explain, such as a load or a rewind, becomes a snapshot.
class Publication {
 public:
  /// The World must have a trace.
  Publication(WorldData& world, Entity entity, const NetPolicy& policy);

  /// If it is not, only trace() and entity() may be called.
  [[nodiscard]] bool is_alive() const { return trace_->world != nullptr && world_.find(entity_); }

  [[nodiscard]] const std::shared_ptr<Trace>& trace() const { return trace_; }
  [[nodiscard]] WorldData& world() const { return world_; }
  [[nodiscard]] Entity entity() const { return entity_; }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  /// The tick of its last revision.
  [[nodiscard]] Tick revised_at() const { return revised_at_; }

  /// Catches up with the entity, which must be alive. It returns null if clients will do so by
  /// themselves, and an empty snapshot if they each need a real one. `since` is the tick of the
  /// last update.
  SharedRevision revise(std::span<const Deed> deeds, Tick since, Tick now);

  /// Null if it is too large for a packet.
  SharedRevision snapshot(Tick now);

  /// Of the entity as it is now, revised or not.
  [[nodiscard]] std::uint64_t present_hash() const;

 private:
  /// The entity's state, less what stays on the server.
  void project(EntityState& out) const;
  [[nodiscard]] bool is_sent(const Deed& deed) const;
  [[nodiscard]] bool is_servers(std::uint32_t controller) const;
  [[nodiscard]] const ControllerNames& names() const { return world_.registry.controllers; }

  /// Returns whether the deeds explain the hash.
  bool follow(std::span<const Deed> deeds, Tick since, Tick now, BitWriter& out);
  void start_again(Tick now);

  std::shared_ptr<Trace> trace_;
  WorldData& world_;
  Entity entity_;
  const NetPolicy& policy_;
  Replay replay_;
  Timeline shadow_;
  std::uint64_t hash_ = 0;
  Tick revised_at_ = 0;
  std::weak_ptr<const Revision> last_snapshot_;
};

}  // namespace tactus::detail
