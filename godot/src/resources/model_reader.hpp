#pragma once

#include "bind/class_binder.hpp"

namespace tactus::godot {

/// TactusModelReader: gives a Bedrock or Blockbench model as plain data. addon/model.gd makes the
/// nodes.
class ModelReader : public gd::Extends<gd::RefCounted> {
 public:
  static constexpr const char* class_name = "TactusModelReader";
  static void bind();
};

}  // namespace tactus::godot
