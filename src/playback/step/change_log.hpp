#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "playback/state/state.hpp"

// What is done to a state from outside, as opposed to what it does by itself. Replication sends
// these, and the other end does them again.
namespace tactus::detail {

/// The end of a tick in which a play's start keys were pending.
struct StartKeys {};

struct TakenTransition {
  /// Its place among those of the machine's state.
  std::uint32_t index = 0;

  /// Only the server knows this.
  std::uint32_t machine = none;
};

struct ChangeRecord {
  Tick tick = 0;

  /// `none` for a parameter, a variable or start keys.
  std::uint32_t controller = none;
  std::variant<ResolvedCommand, StartKeys, TakenTransition> what;
};

/// For a peer that lacks some of the parameters. The machines that read those take only the
/// transitions that they are told to.
struct ForcedTransitions {
  /// By machine.
  const std::vector<bool>& is_forced;

  /// Those of the current tick, perhaps among other changes.
  std::span<const ChangeRecord> transitions;
};

struct WorldData;

/// All that has happened in a World since its reader last cleared this.
struct ChangeLog {
  /// Null once it has gone.
  WorldData* world = nullptr;

  /// Each with its entity's index.
  std::vector<std::pair<std::uint32_t, ChangeRecord>> changes;

  /// The indices whose state has changed, some more than once.
  std::vector<std::uint32_t> written;
};

}  // namespace tactus::detail
