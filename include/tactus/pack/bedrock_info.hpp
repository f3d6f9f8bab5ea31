#pragma once

#include <map>
#include <string>
#include <vector>

#include "tactus/pack/pack.hpp"

namespace tactus {

/// What a game can set in a Bedrock pack, and the state machines that it runs.
struct BedrockInfo {
  struct Machine {
    std::string name;
    std::vector<std::string> states;
  };

  /// It is empty for any other pack.
  explicit BedrockInfo(const Pack& pack);

  // Each is sorted, and spelled as molang::Name is.
  std::vector<std::string> queries;
  std::vector<std::string> variables;

  /// Those of the variables that the pack's own expressions set.
  std::vector<std::string> assigned;

  /// By name: the expressions of those that do not read 0 until they are set.
  std::map<std::string, std::string> defaults;
  std::vector<Machine> machines;
};

}  // namespace tactus
