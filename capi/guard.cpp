#include "guard.hpp"

#include <array>
#include <cstdio>
#include <new>

namespace tactus::capi {
namespace {

/// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 1024> last_error{};

tactus_status note(tactus_status status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

}  // namespace

tactus_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return note(failure.status, failure.message.c_str());
  } catch (const std::bad_alloc&) {
    return note(TACTUS_NO_MEMORY, "there is not enough memory");
  } catch (...) {
    return note(TACTUS_CALLBACK_THREW, "a callback threw an exception");
  }
}

std::size_t require_index(std::size_t index, std::size_t count, const char* name) {
  if (index >= count) {
    throw Failure{TACTUS_BAD_ARGUMENT, "there is no " + std::string(name) + ' ' +
                                           std::to_string(index) + ", only " +
                                           std::to_string(count)};
  }
  return index;
}

}  // namespace tactus::capi

const char* tactus_last_error() {
  return tactus::capi::last_error.data();
}
