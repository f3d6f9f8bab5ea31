#include "api/api.hpp"

namespace tactus::godot {

void bind_tree(gd::ClassBinder& binder) {
  binder.group("Animation Tree");
  bind_setting<&Player::Settings::expression_base>(
      binder, "advance_expression_base_node",
      "The node that a baked [AnimationTree]'s advance expressions run on. A bake copies the "
      "tree's. They run just before each step, and not on a client that follows a server.",
      {gd::PropertyStyle::Hint::node_types, "Node"});
  binder.property<&Player::get_parameter_values, &Player::set_parameter_values>(
      "parameter_values",
      "The [code]parameters/...[/code] properties that differ from the values that were baked.",
      hidden);
}

}  // namespace tactus::godot
