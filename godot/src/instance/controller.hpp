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

/// TactusController.MIXING_DEFAULT
inline constexpr std::int64_t usual_mixing = -1;

/// From the arguments of TactusController.configure().
Configure configuration_of(const Player& player, std::string_view mask, std::int64_t mixing,
                           std::int64_t order);

}  // namespace tactus::godot
