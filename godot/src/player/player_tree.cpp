// How a player stands in for an AnimationTree.

#include "bake/source_reader.hpp"
#include "player/player.hpp"
#include "player/while_set.hpp"
#include "tree/tree_names.hpp"
#include "tree/tree_reader.hpp"
#include "tree/tree_values.hpp"

namespace tactus::godot {

const TreeProperty* Player::find_tree_property(const gd::StringName& path) {
  // Every property comes here first, and a scene that is loading must not make an instance.
  const bool is_compiled = instance_ && compiled_revision_ == Definition::latest_revision();
  if (!is_compiled && (!path.text().starts_with(words(tree_root, '/')) || !find_instance())) {
    return nullptr;
  }
  return instance_->compiled()->tree_properties().find(path);
}

bool Player::set_dynamic(const gd::StringName& path, const gd::Variant& value) {
  const TreeProperty* property = find_tree_property(path);
  if (property == nullptr || !property->can_be_set()) {
    return false;
  }
  // Setting it may replace the instance, and the property with it.
  const std::shared_ptr<PlayerInstance> owner = instance_;
  try {
    with_inputs([&](PlayerInstance& instance) { set_tree_value(instance, *property, value); });
  } catch (const InputError& refusal) {
    gd::print_error(words(describe(), ": ", path.text(), ": ", refusal.what()));
  }
  return true;
}

std::optional<gd::Variant> Player::get_dynamic(const gd::StringName& path) {
  const TreeProperty* property = find_tree_property(path);
  if (property == nullptr) {
    return std::nullopt;
  }
  if (property->shown.type != GDEXTENSION_VARIANT_TYPE_OBJECT) {
    return get_tree_value(*instance_, *property);
  }
  gd::Instance<Playback>& playback = playbacks_[property->name];
  if (!playback) {
    playback = gd::construct<gd::Instance<Playback>>();
    playback->player = self().id();
    playback->node = property->name;
  }
  playback->is_group = property->role == TreeProperty::Role::group_playback;
  return playback;
}

std::vector<gd::DynamicProperty> Player::list_dynamic() {
  std::vector<gd::DynamicProperty> listed;
  try {
    if (const auto compiled =
            instance_ ? instance()->compiled() : CompiledLibrary::of(definitions)) {
      for (const TreeProperty& property : compiled->tree_properties().all()) {
        listed.push_back(property.shown);
      }
    }
  } catch (const InputError&) {
    // The node's warning says why it has none.
    return {};
  }
  return listed;
}

gd::Dictionary Player::get_parameter_values() {
  gd::Dictionary changed = waiting_values_.duplicate();
  for (const TreeProperty& property : instance_ ? instance_->compiled()->tree_properties().all()
                                                : std::span<const TreeProperty>()) {
    const gd::Variant value =
        property.can_be_set() ? get_tree_value(*instance_, property) : property.initial;
    if (value != property.initial) {
      changed.set(property.shown.name, value);
    }
  }
  return changed;
}

void Player::set_parameter_values(const gd::Dictionary& values) {
  waiting_values_ = values.duplicate();
  if (instance_ && find_instance()) {
    const std::shared_ptr<PlayerInstance> held = instance_;
    for (const TreeProperty& property : held->compiled()->tree_properties().all()) {
      if (property.can_be_set()) {
        set_tree_value(*held, property, property.initial);
      }
    }
    waiting_values_ = values.duplicate();
    use_waiting_values();
  }
}

void Player::use_waiting_values() {
  for (const auto& [path, value] : std::exchange(waiting_values_, {}).entries()) {
    set_dynamic(path.as<gd::StringName>(), value);
  }
}

void Player::stand_in_for(const gd::AnimationTree& tree) {
  replaced_tree_ = tree.id();
  if (!is_in_editor()) {
    turn_off_tree(tree);
  }
}

void Player::turn_off_tree(const gd::AnimationTree& tree) const {
  if (tree && tree.get("callback_mode_process").as<Stepping>() != Stepping::manual &&
      root_of(animations_of(tree)).id() == scene.root().id()) {
    tree.set_active(false);
  }
}

void Player::start_graph() {
  if (const std::string_view graph = instance_->compiled()->first_graph();
      !graph.empty() && settings.autoplay.empty()) {
    instance_->apply(base_controller, Play{{graph}, instance_->now() + 1});
  }
}

void Player::set_active(bool is_active) {
  // As in the engine, a tree starts again when it is turned on.
  const bool restarts = is_active && !settings.active && instance_ &&
                        instance_->remote() == nullptr &&
                        instance_->compiled()->is_graph(instance_->status(base_controller).clip);
  settings.active = is_active;
  if (restarts) {
    command(base_controller, [&](PlaybackControls& /*controls*/) { start_graph(); });
  }
  on_settings_changed();
}

void Player::evaluate_expressions(PlayerInstance& instance) {
  const AdvanceExpressions& expressions = instance.compiled()->expressions();
  if (!expressions.is_empty() && instance.remote() == nullptr && !settings.is_preview) {
    const WhileSet occasion(occasion_, std::optional(Occasion::first));
    expressions.evaluate(instance, self().get_node_or_null(settings.expression_base).id());
  }
}

void Player::emit_on_playback(std::string_view machine, std::string state, const char* signal) {
  std::string node(instance_ ? instance_->compiled()->node_of_machine(machine) : "");
  while (!node.empty() && !is_freed()) {
    const TreeProperty* property = find_tree_property(TreeProperties::path_of(node) + "/playback");
    const bool is_group =
        property != nullptr && property->role == TreeProperty::Role::group_playback;
    if (const auto found = playbacks_.find(node); found != playbacks_.end()) {
      gd::Instance<Playback>(found->second).emit_signal(signal, gd::StringName(state));
    }
    // A group's parent has it too, as "Group/State".
    const std::size_t slash = is_group ? node.rfind('/') : std::string::npos;
    state = words(node.substr(slash + 1), '/', state);
    node.resize(slash != std::string::npos ? slash : 0);
  }
}

}  // namespace tactus::godot
