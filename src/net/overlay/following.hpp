#pragma once

#include "playback/library/library_data.hpp"

// The server does all that an owner does, but some of it later. These compare the two's copies of
// a controller, once the server has answered everything about it.
namespace tactus::detail {

/// A chain of clips or a graph may never come to rest, and the owner must not lead for ever.
inline constexpr Tick longest_lead = 600;

/// To meet the server's copy, a loop goes faster or slower by one part in this many.
inline constexpr int parts_of_speed = 8;

/// How long a controller has been as it is, in ticks.
struct WaitTimes {
  Tick since_answered = 0;
  Tick since_same_clip = 0;
};

/// Whether the owner should keep its own copy, since the two are on their way to the same place.
/// `lead` is how much later the server has lately done things.
bool is_following(const LibraryData& library, const Controller& servers, const Controller& own,
                  WaitTimes waited, Tick lead, Tick now);

/// Two copies of a loop never meet by themselves. This brings the owner's closer, by less than the
/// eye notices.
std::optional<Seek> step_towards(const Controller& servers, const Controller& own, Tick now);

}  // namespace tactus::detail
