#pragma once

#include <map>
#include <string>

#include "bind/engine.hpp"
#include "tactus/playback/character.hpp"

namespace tactus::godot {

class PlayerInstance;

/// An Expression, or null if the text is not valid.
gd::RefCounted parse_expression(const std::string& text);

/// The advance expressions of a tree's transitions. Each one's result is a parameter of the graph.
class AdvanceExpressions {
 public:
  void add(const CharacterDefinition& character);
  [[nodiscard]] bool is_empty() const { return by_parameter_.empty(); }

  /// Runs those that the next tick will test, and no others, as the engine does. With no base node
  /// they are all true.
  void evaluate(PlayerInstance& instance, gd::ObjectId base) const;

 private:
  std::map<std::string, gd::RefCounted, std::less<>> by_parameter_;
};

}  // namespace tactus::godot
