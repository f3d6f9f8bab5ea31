#pragma once

#include <map>
#include <string>

#include "scene/scene.hpp"
#include "tactus/playback/event.hpp"
#include "values/constants.hpp"

namespace tactus::godot {

/// Calls the methods that events name, as "path:method".
class MethodCaller {
 public:
  MethodCaller(Scene& scene, const ConstantReader& constants)
      : scene_(scene), constants_(constants) {}

  static bool names_method(const Event& event) {
    return event.name.find(':') != std::string_view::npos;
  }

  void call(const Event& event);
  void unbind() { callees_.clear(); }

 private:
  struct Callee {
    gd::ObjectId object{};
    gd::StringName method;
  };

  Scene& scene_;
  const ConstantReader& constants_;
  std::map<std::string, Callee, std::less<>> callees_;
};

}  // namespace tactus::godot
