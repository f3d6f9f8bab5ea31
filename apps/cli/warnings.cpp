#include "cli/warnings.hpp"

#include <iostream>

#include "common/format.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::apps {

void print_warnings(std::span<const std::string> warnings) {
  for (const std::string& warning : warnings) {
    std::cerr << "tactus: warning: " << warning << '\n';
  }
}

void report_warnings(std::span<const std::string> warnings, bool is_strict) {
  print_warnings(warnings);
  if (is_strict && !warnings.empty()) {
    refuse("--strict allows no warnings, and found ", counted(warnings.size(), "warning"));
  }
}

}  // namespace tactus::apps
