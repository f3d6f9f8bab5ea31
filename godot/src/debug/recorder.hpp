#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "bind/engine.hpp"
#include "debug/state_log.hpp"
#include "tactus/net/client.hpp"
#include "tactus/net/server.hpp"

namespace tactus::godot {

class CompiledLibrary;
class Player;
class PlayerInstance;

/// What one player has done while the debugger was looking.
struct PlayerRecord {
  /// Whose states it is compared with: a server's with its clients', and a rollback peer's with the
  /// other peers'.
  enum class Source : std::uint8_t { none, rollback, server, client };

  struct Entry {
    Tick tick = 0;
    const char* kind = "";
    std::string text;
    Occasion occasion = Occasion::first;
  };

  void add_entry(Entry entry);
  void add_correction(Tick tick, std::string text);

  /// Call before adding a state. The key is the same for this player on every peer.
  StateLog& states_from(Source new_source, std::uint64_t new_key, const PlayerInstance& instance);

  // Since the last report. Only the latest entries are kept.
  std::deque<Entry> entries;
  std::int64_t corrections = 0;

  Source source = Source::none;
  std::uint64_t key = 0;
  StateLog states;

  /// For reading those, even after the player has gone.
  std::shared_ptr<const CompiledLibrary> library;

  /// Its TactusSyncHub, and the bytes that it has taken there.
  gd::ObjectId link{};
  std::uint64_t bytes = 0;

  /// How many reports in a row have not found the player in the tree.
  int absences = 0;
};

/// Takes note of what players and links do. There is one only while the debugger is looking.
class Recorder {
 public:
  /// Null while there is none.
  static Recorder* active() { return current; }

  Recorder() { current = this; }
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder() { current = current == this ? nullptr : current; }

  void note_event(const Player& player, const PlayerInstance& instance, const Event& event);

  // For rollback.
  void note_save(const Player& player, PlayerInstance& instance);
  void note_load(const Player& player, PlayerInstance& instance);

  // For replication.
  void note_sent(gd::ObjectId player, const PlayerInstance& instance, const Server& server,
                 NetId id);
  void note_received(gd::ObjectId player, const Client& client, NetId id,
                     std::span<const Correction> corrections);

  std::map<gd::ObjectId, PlayerRecord> players;

  /// For each TactusSyncHub.
  std::map<gd::ObjectId, std::uint64_t> bytes_received;

 private:
  /// It saves the player's state in `state_`. Null for one that is not a rollback peer's.
  StateLog* rollback_log_of(const Player& player, PlayerInstance& instance);

  static inline Recorder* current = nullptr;

  std::vector<std::byte> state_;
};

}  // namespace tactus::godot
