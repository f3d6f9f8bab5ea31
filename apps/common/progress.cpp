#include "common/progress.hpp"

#include <chrono>
#include <iostream>

#include <unistd.h>

#include "math/text.hpp"

namespace tactus::apps {

Result<Baked> bake_with_progress(const source::Model& model, BakeOptions options) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  constexpr std::string_view erase_line = "\r\x1b[K";
  constexpr std::size_t longest_name = 48;

  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  Clock::time_point due = Clock::now() + (on_terminal ? 300ms : 1s);
  options.on_progress = [&](std::string_view clip, double done) {
    if (Clock::now() < due) {
      return;
    }
    due = Clock::now() + (on_terminal ? 100ms : 2s);
    std::cerr << (on_terminal ? erase_line : "") << "Baking: " << static_cast<int>(done * 100)
              << "% (" << detail::printable(clip.substr(0, longest_name))
              << (on_terminal ? ")" : ")\n");
  };
  Result<Baked> baked = bake(model, options);
  std::cerr << (on_terminal ? erase_line : "");
  return baked;
}

}  // namespace tactus::apps
