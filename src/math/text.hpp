#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Text helpers, mostly for error messages.
namespace tactus::detail {

bool is_utf8(std::string_view text);

/// Changes only A to Z, whatever the locale.
std::string lower_case(std::string_view text);

/// The text with control characters and invalid UTF-8 written as \xNN, safe for a terminal.
std::string printable(std::string_view text);

/// Printable, in double quotes, and shortened if it is long.
std::string quote(std::string_view text);

/// "it has 20000 joints; the limit is 16384"
std::string over_limit(std::uint64_t count, std::string_view what, std::uint64_t limit);

}  // namespace tactus::detail
