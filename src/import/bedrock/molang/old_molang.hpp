#pragma once

#include <string>

#include "molang/lexer.hpp"

// The game groups operators as it did at a pack's `min_engine_version`.
namespace tactus::detail::bedrock {

/// By the manifest.json above a file of a resource pack. Without one, they are the present rules.
molang::Rules rules_of_pack(const std::string& file);

/// Adds the brackets that make the present rules read an expression as the given ones do.
std::string regrouped(const std::string& expression, molang::Rules rules);

}  // namespace tactus::detail::bedrock
