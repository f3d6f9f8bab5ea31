#pragma once

#include <memory>
#include <ostream>

#include <gtest/gtest.h>

#include "support/stored.hpp"
#include "tactus/playback/library.hpp"

namespace tactus::test {

/// Read afresh, so that nothing else keeps it alive.
inline Library fresh_puppet() {
  return must(
      Library::create({"puppet", {{stored_pack(TESTS_FOLDER "/determinism/puppet-v1.tactus")}}}));
}

/// What a callback can do to the object that is calling it.
enum class Fate : std::uint8_t { destroyed, moved, assigned };

inline std::ostream& operator<<(std::ostream& out, Fate fate) {
  return out << (fate == Fate::destroyed ? "Destroyed"
                 : fate == Fate::moved   ? "Moved"
                                         : "Assigned");
}

inline const auto every_fate = testing::Values(Fate::destroyed, Fate::moved, Fate::assigned);

/// The object is on the heap so that ASan sees any use of its old place.
template <typename T>
void meet(Fate fate, std::unique_ptr<T>& object, T another) {
  if (fate == Fate::destroyed) {
    object.reset();
  } else if (fate == Fate::moved) {
    object = std::make_unique<T>(std::move(*object));
  } else {
    *object = std::move(another);
  }
}

}  // namespace tactus::test
