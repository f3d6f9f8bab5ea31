#pragma once

#include <span>
#include <string>

#include "import/json.hpp"
#include "import/warnings.hpp"
#include "tactus/source/bedrock.hpp"

// Molang as files have it. What these return always compiles.
namespace tactus::detail::bedrock {

/// It is empty for null. A typo gives "0", with a warning.
std::string read_molang(const Json& value, Warnings& warnings);

source::Term read_term(const Json& value, Warnings& warnings);

/// An expression that can stand inside another. It is refused if it can return early.
std::string read_operand(const Json& value, Warnings& warnings);

/// Joins a list of lines. A statement with a typo is left out, with a warning.
std::string read_script(std::span<const std::string> lines, Warnings& warnings);

}  // namespace tactus::detail::bedrock
