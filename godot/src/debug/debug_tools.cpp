#include "debug/debug_tools.hpp"

#include "debug/report.hpp"
#include "debug/shape_drawing.hpp"
#include "debug/state_comparison.hpp"
#include "errors.hpp"
#include "instance/compiled_library.hpp"
#include "project_settings.hpp"
#include "scene/paths.hpp"

namespace tactus::godot {
namespace {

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
  tools.call_deferred("_add_nodes");
}

void DebugTools::stop() {
  running_tools().reset();
}

void DebugTools::add_nodes() {
  const gd::Variant debugger = gd::Engine::singleton().call("get_singleton", "EngineDebugger");
  if (debugger.as<gd::Object>().call("is_active").is_truthy()) {
    add_node("reporter.gd");
  }
  follow_settings();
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
  add_hidden_child(root, node);
  return node.id();
}

void DebugTools::set_recording(bool is_recording) {
  if (!is_recording) {
    recorder_.reset();
  } else if (!recorder_) {
    recorder_.emplace();
  }
}

gd::Dictionary DebugTools::report(std::int64_t selected) {
  if (!recorder_) {
    refuse("it is not recording");
  }
  return take_report(*recorder_, static_cast<gd::ObjectId>(selected));
}

const PlayerRecord* DebugTools::find_record(std::int64_t player) const {
  if (!recorder_) {
    return nullptr;
  }
  const auto found = recorder_->players.find(static_cast<gd::ObjectId>(player));
  return found != recorder_->players.end() ? &found->second : nullptr;
}

gd::PackedByteArray DebugTools::get_state(std::int64_t player, Tick tick) const {
  const PlayerRecord* record = find_record(player);
  return record != nullptr ? gd::PackedByteArray(record->states.find(tick)) : gd::PackedByteArray();
}

gd::Dictionary DebugTools::compare_state(std::int64_t player, Tick tick,
                                         const gd::PackedByteArray& peers) const {
  const PlayerRecord* record = find_record(player);
  if (record == nullptr || record->states.find(tick).empty() || peers.items().empty()) {
    return {{"error", "a game no longer has that tick"}};
  }
  std::optional<Difference> found;
  const std::optional<std::string> fault = fault_of([&] {
    found = compare_saved_entities(record->library->library(), tick, record->states.find(tick),
                                   peers.items());
  });
  if (!found) {
    return {{"error", fault.value_or("the states load alike, so their bakes differ")}};
  }
  return {{"controller", found->controller},
          {"field", found->field},
          {"own", found->present},
          {"peers", found->saved}};
}

void DebugTools::bind() {
  auto binder = gd::ClassBinder::add<DebugTools>(
      "Serves the Tactus debugger and the drawing of hit shapes.",
      "A game makes one for itself. Scripts have no use for it. To see the hit shapes, turn on the "
      "project setting [code]tactus/debug/draw_hit_shapes[/code].");
  binder.method<&DebugTools::add_nodes>("_add_nodes", {}, "");
  binder.method<&DebugTools::follow_settings>("_follow_settings", {}, "");
  binder.method<&get_hit_shapes>("_get_hit_shapes", {}, "");
  binder.method<&DebugTools::set_recording>("_set_recording", {"recording"}, "");
  binder.method<&DebugTools::report>("_take_report", {"selected"}, "");
  binder.method<&DebugTools::get_state>("_get_state", {"player", "tick"}, "");
  binder.method<&DebugTools::compare_state>("_compare_state", {"player", "tick", "state"}, "");
}

}  // namespace tactus::godot
