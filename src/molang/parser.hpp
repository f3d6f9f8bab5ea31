#pragma once

#include <string_view>

#include "molang/syntax.hpp"

namespace tactus::molang {

/// An error gives the column and the cause, and quotes the expression.
Result<Tree> parse(std::string_view source);

}  // namespace tactus::molang
