#pragma once

#include "bind/class_binder.hpp"
#include "tactus/import/import.hpp"

namespace tactus::godot {

/// `origin` is as model.gd notes it: the path, the geometry, and then any texture and animation
/// files. Paths may begin with res://.
Imported import_project_model(const gd::Array& origin);

/// TactusModelReader: gives a Bedrock or Blockbench model as plain data. addon/model.gd makes the
/// nodes.
class ModelReader : public gd::Extends<gd::RefCounted> {
 public:
  static constexpr const char* class_name = "TactusModelReader";
  static void bind();

  BedrockImporter importer;
};

}  // namespace tactus::godot
