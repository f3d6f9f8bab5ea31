#pragma once

#include <string>

#include "player/player.hpp"

namespace tactus::godot {

/// TactusController: a name for one of a player's controllers. The player has all its state.
class Controller : public gd::Extends<gd::RefCounted> {
 public:
  static constexpr const char* class_name = "TactusController";
  static void bind();

  gd::ObjectId player{};
  std::string name;

  [[nodiscard]] std::string describe() const override;
};

}  // namespace tactus::godot
