#pragma once

#include "bind/class_binder.hpp"

namespace tactus::godot {

/// TactusDebugTools. A game has one. It adds the nodes of addon/debug/ while they are needed, and
/// is what their scripts call.
class DebugTools : public gd::Extends<gd::RefCounted> {
 public:
  static constexpr const char* class_name = "TactusDebugTools";
  static void bind();

  /// For a player that has come into a game. Only the first call does anything.
  static void start();

  /// It must go before the engine does.
  static void stop();

 private:
  void follow_settings();

  /// Runs a script of addon/debug/ in a hidden child of the root.
  gd::ObjectId add_node(const std::string& script_name);
};

}  // namespace tactus::godot
