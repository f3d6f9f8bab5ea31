#pragma once

#include <optional>

#include "playback/step.hpp"

// The undos that a controller's present clip owes for the keys that it has fired.
namespace tactus::detail {

/// Beyond these, a key that fires adds nothing to the debt.
inline constexpr std::uint32_t max_resets_per_key = 1024;
inline constexpr std::size_t max_owed_resets = 1024;

/// Takes account of the step's firings from `first` on, which must be the present clip's.
void count_resets(Step& step, Controller& controller, std::size_t first);

/// Fires them, newest first.
void pay_resets(Step& step, Controller& controller);

/// Adds a firing to the audience's for each call that a state owes a reset for, oldest first.
void list_outstanding_calls(const Audience& audience, const EntityState& state);

/// The first key that owes this reset, if a new bake has not removed it.
std::optional<std::uint32_t> find_debtor(const LibraryClip& clip, const OwedReset& owed);

}  // namespace tactus::detail
