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
  std::string controller;
  Command command;

  /// A line that has these has no controller or command.
  std::vector<Assignment> assignments;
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
