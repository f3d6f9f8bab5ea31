#pragma once

#include <stdexcept>

#include "tactus/tactus.h"

namespace tactus::test {

inline void ok(tactus_status status) {
  if (status != TACTUS_OK) {
    throw std::runtime_error(tactus_last_error());
  }
}

}  // namespace tactus::test
