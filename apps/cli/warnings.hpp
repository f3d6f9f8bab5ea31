#pragma once

#include <span>
#include <string>

namespace tactus::apps {

/// On standard error.
void print_warnings(std::span<const std::string> warnings);

/// Prints them. With --strict, it throws if there are any.
void report_warnings(std::span<const std::string> warnings, bool is_strict);

}  // namespace tactus::apps
