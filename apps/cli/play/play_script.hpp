#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "cli/assignments.hpp"
#include "tactus/playback/command.hpp"
#include "tactus/playback/library.hpp"

namespace tactus::apps {

struct ScriptLine {
  std::size_t number = 0;
  std::string text;
  Tick tick = 0;

  /// Empty for a line that sets an input of the entity.
  std::string controller;
  Command command;

  std::vector<Assignment> assignments;

  /// A parameter, with its numbers or a choice to request.
  std::string parameter;
  std::vector<Fixed> numbers;
  std::string choice;

  [[nodiscard]] bool is_command() const { return assignments.empty() && parameter.empty(); }
};

/// Its commands point into `names`, so move it and do not copy it.
struct Script {
  /// In order of tick, and then as written.
  std::vector<ScriptLine> lines;

  /// The pack, with a mask for each joint that the script names as one.
  LibraryDefinition library;
  std::set<std::string> names;
};

/// An error names the line.
Result<Script> parse_script(std::span<const std::byte> file, const Pack& pack);

}  // namespace tactus::apps
