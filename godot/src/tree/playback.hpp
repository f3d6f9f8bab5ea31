#pragma once

#include <string>

#include "bind/class_binder.hpp"

namespace tactus::godot {

/// TactusPlayback: a name for one of a graph's state machines. The player has all its state.
class Playback : public gd::Extends<gd::RefCounted> {
 public:
  static constexpr const char* class_name = "TactusPlayback";
  static void bind();

  gd::ObjectId player{};
  std::string node;
  bool is_group = false;

  [[nodiscard]] std::string describe() const override;
};

}  // namespace tactus::godot
