#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "net/shadow_simulator.hpp"
#include "net/wire/field_list.hpp"
#include "net/wire/records.hpp"
#include "net/wire/server_packet.hpp"
#include "net/wire/snapshot.hpp"
#include "net/wire/update_coder.hpp"

namespace tactus::detail {

/// A client's libraries and controller names, which its states refer to by index.
struct NameRegistry {
  Registry registry;

  /// One for each library. They never move.
  std::deque<ShadowSimulator> simulators;
};

struct Snapshot {
  SnapshotHead head;
  Handle handle;

  /// Empty if the entity has gone.
  EntityState state;
  std::vector<EventRecord> events;
};

/// What the server says of one entity as of a tick. With no changes and no snapshot, it says that
/// there is nothing more.
struct WireUpdate {
  Key key = 0;
  std::uint32_t library = 0;
  Tick tick = 0;

  /// The entity can be run through this tick without it.
  Tick since = 0;
  std::vector<ChangeRecord> changes;
  std::unique_ptr<Snapshot> snapshot;

  /// About what it takes in memory, in changes.
  std::size_t weight = 1;

  /// What its record took. Of a record with several updates, the last has it all.
  std::size_t bits = 0;
};

/// Decodes a server's segments, which must be given in order.
class Inbox {
 public:
  struct Contents {
    /// The server has begun again, so all that came before is void.
    bool restarts = false;
    std::vector<WireUpdate> updates;
    std::vector<Notice> notices;
  };

  /// `blocked` is a segment that has an entity which cannot be taken yet. Give it again.
  enum class Verdict : std::uint8_t { read, blocked, malformed };

  Inbox(NameRegistry& names, std::size_t max_entities)
      : names_(names), max_entities_(max_entities) {}

  /// Whatever the verdict, `out` has the records before the one that it is about.
  Verdict read(const Segment& segment, Contents& out);

  /// Why the last segment was blocked.
  [[nodiscard]] const std::string& obstacle() const { return obstacle_; }

  /// After a malformed segment, it passes over the rest until the server restarts.
  [[nodiscard]] bool needs_restart() const { return needs_restart_; }
  void ask_for_restart() { needs_restart_ = true; }

  /// Whether one is on its way that takes more than two segments.
  [[nodiscard]] bool has_large_record() const { return large_records_ != 0; }

 private:
  /// What a handle stands for.
  struct HandleState {
    Key key = 0;
    std::uint32_t generation = 0;

    /// `none` while it stands for nothing.
    std::uint32_t library = none;
    std::optional<UpdateCoder> coder;
    std::optional<FieldList> base;
    BitWriter fragments;
    std::size_t fragment_count = 0;
  };

  struct ReadContext {
    BitReader& in;
    std::uint32_t index = 0;
    Tick tick = 0;
    Contents& out;
  };

  void restart();

  // Each returns false, having changed nothing, if it is blocked.
  bool read_record(const ReadContext& reading, RecordKind kind);
  bool read_fragment(const ReadContext& reading);
  bool read_snapshot(const ReadContext& reading);
  bool join(HandleState& handle, const SnapshotHead& head);

  void read_updates(const ReadContext& reading);
  void read_update(const ReadContext& reading, Tick tick);
  void read_state_of(const ReadContext& reading, Snapshot& snapshot);

  NameRegistry& names_;
  std::size_t max_entities_;
  SubjectCoder subjects_;
  std::vector<HandleState> handles_;
  std::size_t entity_count_ = 0;
  std::size_t fragment_bits_ = 0;
  std::size_t large_records_ = 0;

  /// Where a blocked segment goes on from. Zero for a new one.
  std::size_t resume_at_ = 0;
  std::string obstacle_;
  bool needs_restart_ = false;
};

}  // namespace tactus::detail
