#include "scene/method_caller.hpp"

namespace tactus::godot {

void MethodCaller::call(const Event& event) {
  try {
    auto found = callees_.find(event.name);
    if (found == callees_.end() || !gd::Object(found->second.object)) {
      const std::size_t colon = event.name.rfind(':');
      const Callee callee{scene_.require(event.name.substr(0, colon)).object.id(),
                          event.name.substr(colon + 1)};
      found = callees_.insert_or_assign(std::string(event.name), callee).first;
    }
    // A copy, since the method may unbind this.
    const Callee callee = found->second;
    const std::vector<gd::Variant> arguments = constants_.read_arguments(event.arguments);
    gd::Object(callee.object).call_with(callee.method, arguments);
  } catch (const std::runtime_error& error) {
    scene_.report(std::string(event.name), error.what());
  }
}

}  // namespace tactus::godot
