#pragma once

#include "bind/extension.hpp"

namespace tactus::godot {

/// TactusPackLoader: loads .tactus files as TactusLibrary resources.
class PackLoader : public gd::Extends<gd::ResourceFormatLoader> {
 public:
  static constexpr const char* class_name = "TactusPackLoader";
  static void bind();
};

}  // namespace tactus::godot
