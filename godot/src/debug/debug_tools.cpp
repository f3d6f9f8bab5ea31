#include "debug/debug_tools.hpp"

#include "debug/shape_drawing.hpp"
#include "errors.hpp"
#include "project_settings.hpp"

namespace tactus::godot {
namespace {

/// The engine's INTERNAL_MODE_BACK, which hides a child from get_children().
constexpr int hidden_child = 2;

std::optional<gd::Instance<DebugTools>>& running_tools() {
  static std::optional<gd::Instance<DebugTools>> tools;
  return tools;
}

gd::Array get_hit_shapes(DebugTools& /*tools*/) {
  return ShapeDrawing::present_shapes();
}

}  // namespace

void DebugTools::start() {
  if (running_tools()) {
    return;
  }
  const auto tools = running_tools().emplace(gd::construct<gd::Instance<DebugTools>>());
  gd::ProjectSettings::singleton().connect("settings_changed",
                                           gd::Callable(tools.pointer(), "_follow_settings"));
  // The root may be busy adding its children.
  tools.call_deferred("_follow_settings");
}

void DebugTools::stop() {
  running_tools().reset();
}

void DebugTools::follow_settings() {
  const gd::Node drawer(ShapeDrawing::drawer);
  if (draws_hit_shapes() == static_cast<bool>(drawer)) {
    return;
  }
  if (drawer) {
    drawer.queue_free();
  }
  ShapeDrawing::drawer = drawer ? gd::ObjectId() : add_node("shape_drawer.gd");
}

gd::ObjectId DebugTools::add_node(const std::string& script_name) {
  const auto tree = gd::Engine::singleton().call("get_main_loop").as<gd::SceneTree>();
  const gd::Node root = tree ? tree.get("root").as<gd::Node>() : gd::Node();
  if (!root) {
    return {};
  }
  const std::string path = "res://addons/tactus/debug/" + script_name;
  const auto script = gd::ResourceLoader::singleton().call("load", path).as<gd::Object>();
  if (!script) {
    refuse("the project lacks ", path);
  }
  const auto node = script.call("new", self()).as<gd::Node>();
  root.call("add_child", node, false, hidden_child);
  return node.id();
}

void DebugTools::bind() {
  auto binder = gd::ClassBinder::add<DebugTools>(
      "Serves the Tactus debugger and the drawing of hit shapes.",
      "A game makes one for itself. Scripts have no use for it. To see the hit shapes, turn on the "
      "project setting [code]tactus/debug/draw_hit_shapes[/code].");
  binder.method<&DebugTools::follow_settings>("_follow_settings", {}, "");
  binder.method<&get_hit_shapes>("_get_hit_shapes", {}, "");
}

}  // namespace tactus::godot
