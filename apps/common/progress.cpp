#include "common/progress.hpp"

#include <iostream>
#include <utility>

#include <unistd.h>

#include "tactus/math/text.hpp"

namespace tactus::apps {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

ProgressLine::ProgressLine()
    : is_on_terminal_(isatty(STDERR_FILENO) != 0),
      due_(steady_clock::now() + (is_on_terminal_ ? 300ms : 1s)) {}

void ProgressLine::show(std::string_view activity, double done, std::string_view item) {
  if (steady_clock::now() < due_) {
    return;
  }
  due_ = steady_clock::now() + (is_on_terminal_ ? 100ms : 2s);
  clear();
  constexpr std::size_t longest_name = 48;
  std::cerr << activity << ": " << static_cast<int>(done * 100) << "% ("
            << printable(item.substr(0, longest_name)) << (is_on_terminal_ ? ")" : ")\n");
  is_shown_ = is_on_terminal_;
}

void ProgressLine::clear() {
  constexpr std::string_view erase_line = "\r\x1b[K";
  if (std::exchange(is_shown_, false)) {
    std::cerr << erase_line;
  }
}

}  // namespace tactus::apps
