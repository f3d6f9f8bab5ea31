#pragma once

#include <cerrno>
#include <new>
#include <system_error>

// C libraries report a lack of memory like any other fault, which must not be blamed on a file.
namespace tactus::detail {

/// Does what a failed operator new does.
[[noreturn]] inline void run_out_of_memory() {
  if (const std::new_handler handler = std::get_new_handler()) {
    handler();
  }
  throw std::bad_alloc();
}

inline void check_memory(std::error_code error) {
  if (error == std::errc::not_enough_memory) {
    run_out_of_memory();
  }
}

/// For after a failure in a library that may not say why. Set errno to 0 before calling that.
inline void check_errno_for_memory() {
  check_memory({errno, std::generic_category()});
}

}  // namespace tactus::detail
