#pragma once

#include "bind/class_binder.hpp"
#include "tactus/import/import.hpp"

namespace tactus::godot {

/// The path may begin with res://.
Imported import_project_model(const gd::String& path, const gd::String& geometry);

/// TactusModelReader: gives a Bedrock or Blockbench model as plain data. addon/model.gd makes the
/// nodes.
class ModelReader : public gd::Extends<gd::RefCounted> {
 public:
  static constexpr const char* class_name = "TactusModelReader";
  static void bind();
};

}  // namespace tactus::godot
