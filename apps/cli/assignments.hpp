#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tactus/molang/program.hpp"

// Values that the user gives to Molang's queries and variables. Faults are thrown.
namespace tactus::apps {

struct Assignment {
  std::string name;
  molang::Number value;
};

/// The value is a number, true, false, a 'string', or a [list, of, those]. A list gives its length
/// and then each item.
std::vector<Assignment> parse_assignment(const std::string& name, std::string_view value);

/// Takes NAME=VALUE.
std::vector<Assignment> parse_assignment(std::string_view text);

/// Fails if it is not a name, and warns if the program, which may be null, does not have it.
void check_assignment(const molang::Program* program, const Assignment& assignment);

molang::Memory memory_with(const molang::Program& program, std::span<const Assignment> assignments);

}  // namespace tactus::apps
