#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "tactus/math/fixed.hpp"

namespace tactus::godot {

/// One player's latest states, by tick. A state is final once no replay can change it, and only
/// those are compared with a peer's.
class StateLog {
 public:
  using Bytes = std::span<const std::byte>;

  /// For a server or a client.
  void add_final(Tick tick, Bytes state);

  // For a game that rolls back. A tick's state is the first that it saves after running that tick.

  /// `history` is how far back the game may load. Returns whether this is the first state of a
  /// replay that has come out differently.
  bool note_save(Tick tick, Bytes state, Tick history);
  void note_load(Tick tick, Bytes state);

  /// The game will replay none of the ticks through that one.
  void confirm(Tick tick);

  /// In ticks. Nothing until there has been a replay.
  [[nodiscard]] std::optional<Tick> last_replay_length() const { return last_replay_length_; }

  struct Hashes {
    std::vector<std::int64_t> ticks;
    std::vector<std::int64_t> hashes;
  };

  /// Of the states that have become final since the last call.
  Hashes take_hashes();

  /// Empty if it has none for that tick.
  [[nodiscard]] Bytes find(Tick tick) const;

  /// It grows when the ticks begin again, as for a new match.
  [[nodiscard]] std::int64_t restarts() const { return restarts_; }
  void restart();

 private:
  struct State {
    std::vector<std::byte> bytes;
    std::uint64_t hash = 0;

    /// The game may save again in the same tick, after more commands.
    std::uint64_t last_hash = 0;
  };

  void put(Tick tick, Bytes state);

  /// Those after the first tick and before the second.
  void erase_between(Tick after, Tick before);

  std::map<Tick, State> states_;
  Tick last_final_ = -1;
  Tick last_taken_ = -1;
  std::int64_t restarts_ = 0;

  /// The tick of the last save or load.
  std::optional<Tick> position_;

  /// Since the last load.
  bool has_saved_ = false;
  bool has_differed_ = false;
  std::optional<Tick> last_replay_length_;
};

}  // namespace tactus::godot
