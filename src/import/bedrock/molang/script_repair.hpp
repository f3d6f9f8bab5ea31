#pragma once

#include <span>
#include <string>

#include "import/warnings.hpp"

namespace tactus::detail::bedrock {

/// Joins a script's lines, supplies the semicolons that their ends lack, and takes out each
/// statement that does not parse, with a warning. It gives up on a script that is too long, or that
/// has more than 100 faults.
std::string repair_script(std::span<const std::string> lines, Warnings& warnings);

}  // namespace tactus::detail::bedrock
