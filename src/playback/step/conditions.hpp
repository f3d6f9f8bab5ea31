#pragma once

#include "playback/library/library_data.hpp"

// When a transition can be taken. Every kind of state machine asks here.
namespace tactus::detail {

inline bool passes(Fixed value, const StoredCondition& condition) {
  switch (condition.test) {
    case Condition::Test::equal:
      return value == condition.value;
    case Condition::Test::less:
      return value < condition.value;
    case Condition::Test::less_or_equal:
      return value <= condition.value;
    case Condition::Test::greater:
      return value > condition.value;
    case Condition::Test::greater_or_equal:
      return value >= condition.value;
    case Condition::Test::not_equal:
      break;
  }
  return value != condition.value;
}

/// read(parameter) gives its value. It is not asked for those after a condition that fails.
template <typename Read>
bool conditions_hold(const StoredTransition& transition, Read read) {
  return std::ranges::all_of(transition.conditions, [&](const StoredCondition& condition) {
    return passes(read(condition.parameter), condition);
  });
}

/// Calls reset(parameter) for each trigger that a transition uses up.
template <typename Reset>
void use_triggers(const StoredTransition& transition, const LibraryData& library, Reset reset) {
  for (const StoredCondition& condition : transition.conditions) {
    if (library.parameters[condition.parameter].is_trigger) {
      reset(condition.parameter);
    }
  }
}

}  // namespace tactus::detail
