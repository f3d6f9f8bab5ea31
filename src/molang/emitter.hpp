#pragma once

#include "molang/name_table.hpp"

namespace tactus::molang {

/// Appends an expression to the program. It fails if that is too large for the instructions.
Result<void> emit(const Tree& tree, const NameTable& names, ProgramData& program);

}  // namespace tactus::molang
