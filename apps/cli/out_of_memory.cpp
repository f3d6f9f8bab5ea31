#include "cli/out_of_memory.hpp"

#include <cstdio>
#include <cstdlib>
#include <new>

#include <sys/resource.h>
#include <unistd.h>

namespace tactus::apps {
namespace {

/// More than the deepest input that the limits allow needs.
constexpr std::size_t stack_bytes = std::size_t{1} << 20;

/// Before other static constructors, since CLI11's allocate.
[[gnu::constructor(101)]] void set_memory_handler() {
  std::set_new_handler(exit_for_lack_of_memory);
}

[[gnu::noinline]] void touch_stack() {
  [[maybe_unused]] volatile char frame[stack_bytes];
  frame[0] = 0;
}

}  // namespace

void exit_for_lack_of_memory() {
  if (isatty(STDERR_FILENO) != 0) {
    // There may be a line of progress to erase.
    std::fputs("\r\x1b[K", stderr);
  }
  std::fputs("tactus: there is not enough memory\n", stderr);
  std::_Exit(EXIT_FAILURE);
}

void require_free_memory(std::size_t bytes) {
  ::operator delete(::operator new(bytes));
}

void reserve_stack() {
  if (rlimit limit{}; getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur < 2 * stack_bytes) {
    return;
  }
  // The heap is asked first, since it can say no. A block this large goes back to the system.
  require_free_memory(stack_bytes);
  touch_stack();
}

}  // namespace tactus::apps
