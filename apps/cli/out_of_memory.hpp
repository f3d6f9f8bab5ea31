#pragma once

#include <cstddef>

// The program ends at its first failed allocation. An exception would not do: importers and their
// libraries take one for a bad file and go on, and some destructors allocate.
namespace tactus::apps {

/// Says so and exits, with whatever HeldOutput has unprinted. It is the handler for operator new.
[[noreturn]] void exit_for_lack_of_memory();

/// Exits unless there is this much to spare. It is for just before what cannot report a lack.
void require_free_memory(std::size_t bytes);

/// Grows the stack now, since a failure to grow it later would be a crash.
void reserve_stack();

}  // namespace tactus::apps
