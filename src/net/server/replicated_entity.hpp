#pragma once

#include <memory>
#include <span>

#include "net/server/entity_log.hpp"
#include "net/shadow_simulator.hpp"
#include "net/wire/update_coder.hpp"
#include "playback/world/world_data.hpp"
#include "tactus/net/server.hpp"

namespace tactus::detail {

class Outbox;
struct View;

/// The ticks from one update of a Server to the next.
struct PublishedTicks {
  Tick since = 0;
  Tick now = 0;

  /// Whether the World was shifted over them, and did not run them.
  bool is_frozen = false;

  /// Whether it was shifted in any other way.
  bool is_shifted = false;
};

/// An entity as the server's clients know it. It turns what the World has logged into updates, and
/// wakes its views.
class ReplicatedEntity {
 public:
  struct Viewer {
    Outbox* outbox = nullptr;
    View* view = nullptr;
  };

  /// The World must have a ChangeLog.
  ReplicatedEntity(Address address, WorldData& world, Entity entity, const ServerOptions& options,
                   std::shared_ptr<const ShadowSimulator> simulator);

  /// If it is not, nothing may be called that reads its state.
  [[nodiscard]] bool is_alive() const {
    return change_log_->world != nullptr && entity_.index < world_.history.slot_count() &&
           world_.history.present(entity_.index).holds(entity_);
  }

  /// As after a load. It must then be tracked afresh.
  [[nodiscard]] bool has_new_library() const {
    return library_of(world_.history.present(entity_.index).packed()) != library_index_;
  }

  [[nodiscard]] Address address() const { return address_; }
  [[nodiscard]] const std::shared_ptr<ChangeLog>& change_log() const { return change_log_; }
  [[nodiscard]] WorldData& world() const { return world_; }
  [[nodiscard]] Entity entity() const { return entity_; }
  [[nodiscard]] const ShadowSimulator& simulator() const { return *simulator_; }
  [[nodiscard]] const LibraryData& library() const { return simulator_->library(); }
  [[nodiscard]] const ControllerNames& names() const {
    return change_log_->world != nullptr ? world_.registry.controllers : change_log_->last_names;
  }

  [[nodiscard]] const EntityLog& log() const { return log_; }
  [[nodiscard]] const UpdateCoder& coder() const { return coder_; }
  [[nodiscard]] bool is_frozen() const { return is_frozen_; }
  [[nodiscard]] std::size_t max_event_backlog() const { return options_.max_event_backlog; }

  /// That of a client that was sent everything by the last publish(), which was in that tick.
  [[nodiscard]] LogCursor published(Tick since) const {
    return {since, published_.update, published_.event};
  }

  /// Moves the events that it has fired so far to its log.
  void collect_events();
  void publish(const PublishedTicks& ticks);

  /// Its state now, less what stays on the server. It lasts until the World is next used.
  [[nodiscard]] const EntityState& project() const;

  /// Of that. The second is as of the last publish(), and is quick if it has not changed.
  [[nodiscard]] std::uint64_t present_hash() const;
  [[nodiscard]] std::uint64_t published_hash();

  /// What project() gives, as a saved entity.
  Result<void> save(Bytes& out) const;

  std::vector<Viewer> viewers;

  /// Of its records, to all its viewers.
  std::uint64_t bits_sent = 0;

 private:
  [[nodiscard]] bool is_sent(const ChangeRecord& change) const;
  [[nodiscard]] bool is_servers(std::uint32_t controller) const;
  [[nodiscard]] bool has_client_controllers() const;

  /// Whether a client that applies the changes gets the entity's state.
  bool is_explained_by(std::span<const ChangeRecord> changes, const PublishedTicks& ticks);
  void start_again(Tick now);
  void trim_log();
  void announce_events(const LogCursor& cursor) const;

  Address address_;
  std::shared_ptr<ChangeLog> change_log_;
  WorldData& world_;
  Entity entity_;
  std::uint32_t library_index_;
  const ServerOptions& options_;
  std::shared_ptr<const ShadowSimulator> simulator_;

  UpdateCoder coder_;
  EntityLog log_;
  LogCursor published_;
  bool is_frozen_ = false;
  std::optional<std::uint64_t> hash_;

  /// What clients have. Only an entity on which the server uses a client's controller needs one,
  /// since that controller can leave its mark on the rest.
  std::unique_ptr<Timeline> shadow_;
};

}  // namespace tactus::detail
