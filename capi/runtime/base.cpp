#include <array>
#include <cstdio>

#include "tactus/pack/pack.hpp"
#include "tactus/tactus.h"

namespace {

/// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 1024> last_error{};

}  // namespace

uint32_t tactus_interface_version() {
  return TACTUS_INTERFACE_VERSION;
}

const char* tactus_version() {
  return TACTUS_VERSION;
}

uint32_t tactus_rules_version() {
  return tactus::rules_version;
}

const char* tactus_last_error() {
  return last_error.data();
}

void tactus_set_last_error(const char* message) {
  // By way of a copy, since the message may be the last one.
  decltype(last_error) copy{};
  std::snprintf(copy.data(), copy.size(), "%s", message != nullptr ? message : "");
  last_error = copy;
}
