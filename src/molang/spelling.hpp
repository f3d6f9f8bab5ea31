#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tactus/molang/number.hpp"

// What Molang's names mean.
namespace tactus::molang {

/// Expands "q.", "v.", "t." and "c." in a word that is in lower case. As in GeckoLib, a bare word
/// is a function of `math` if it is called, and otherwise a variable.
std::string full_name(std::string_view word, bool is_called);

// These take full names.

std::optional<Number> constant_named(std::string_view name);
bool is_temporary(std::string_view name);
bool is_assignable(std::string_view name);

}  // namespace tactus::molang
