#pragma once

#include <string_view>
#include <vector>

#include "playback/library/library_data.hpp"

// From what users give to what a state holds: names become indices, and numbers are checked.
namespace tactus::detail {

Result<void> first_fault(std::initializer_list<Result<void>> checks);

template <typename Choice>
Result<void> check_choice(std::string_view what, Choice choice, Choice last) {
  if (choice > last) {
    return fail(std::string(what) + " is not one that exists");
  }
  return {};
}

/// For the length of a fade. `what` names it in the error.
Result<void> check_ticks(std::string_view what, Fixed ticks);

Result<StoredCue> store_cue(const Cue& cue, const LibraryData& library);

/// Appends one resolved command, or more for a play with captures.
Result<void> store_command(const Command& command, const LibraryData& library,
                           std::vector<ResolvedCommand>& resolved_commands);

}  // namespace tactus::detail
