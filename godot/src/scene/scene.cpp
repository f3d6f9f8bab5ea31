#include "scene/scene.hpp"

#include "errors.hpp"

namespace tactus::godot {

gd::Node Scene::root() const {
  return player_.is_freed() ? gd::Node() : player_.self().get_node_or_null(root_path);
}

Target Scene::require(std::string_view path, Target::Last last) const {
  const gd::Node node = root();
  if (!node) {
    refuse("root_node is ", quote(root_path.text()), ", and there is no such node");
  }
  Target target = Target::find(node, path, last);
  if (!target.object) {
    refuse("there is no such node under ", describe_node(node), ", or it has been freed");
  }
  return target;
}

void Scene::report(const std::string& path, const std::string& cause) {
  if (!player_.is_freed() && reported_.insert(path).second) {
    gd::print_error(words(player_.describe(), ": track ", quote(path), ": ", cause));
  }
}

void Scene::report_once(const std::string& message) {
  if (!player_.is_freed() && reported_.insert(message).second) {
    gd::print_error(words(player_.describe(), ": ", message));
  }
}

void connect_once(const gd::Node& node, const char* tree_signal, const char* method) {
  const gd::SceneTree tree = node.get_tree();
  const gd::Callable callback(node.pointer(), method);
  if (!tree.is_connected(tree_signal, callback)) {
    tree.connect(tree_signal, callback);
  }
}

bool is_interpolated_by_engine(const gd::Object& object) {
  // It came with Godot 4.3.
  static const gd::ConstantName method("is_physics_interpolated_and_enabled");
  return object && object.has_method(method) && object.call(method).as<bool>();
}

}  // namespace tactus::godot
