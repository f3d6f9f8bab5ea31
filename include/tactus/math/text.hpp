#pragma once

#include <string>
#include <string_view>

// For names that come from files or peers, and end up in messages.
namespace tactus {

bool is_utf8(std::string_view text);

/// Changes only A to Z, whatever the locale.
std::string lower_case(std::string_view text);

/// Without spaces, tabs and line breaks at its ends.
std::string_view trimmed(std::string_view text);

/// The text with control characters and invalid UTF-8 written as \xNN, safe for a terminal.
std::string printable(std::string_view text);

/// Printable, in double quotes, and shortened if it is long.
std::string quote(std::string_view text);

}  // namespace tactus
