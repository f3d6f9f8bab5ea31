#pragma once

#include <map>
#include <string>

namespace tactus::test {

/// Evaluates Molang in doubles, straight from its text. It knows only what the sample models use:
/// arithmetic, comparisons, conditionals and the common functions. It throws at anything else.
/// Names are in full and in lower case, and those that are not given read 0.
double evaluate_real(const std::string& text, const std::map<std::string, double>& names);

}  // namespace tactus::test
