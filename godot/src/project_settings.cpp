#include "project_settings.hpp"

#include <algorithm>

#include "bind/engine.hpp"
#include "errors.hpp"
#include "tactus/bake/bake.hpp"
#include "tree/tree_properties.hpp"

namespace tactus::godot {
namespace {

constexpr const char* reset_setting = "tactus/rollback/reset_function_pattern";
constexpr const char* default_reset_pattern = "*_reset";
constexpr const char* tolerance_setting = "tactus/baking/bone_tolerance_mm";
constexpr const char* predicted_setting = "tactus/network/predicted_controllers";
constexpr const char* client_setting = "tactus/network/client_controllers";
constexpr const char* parameters_setting = "tactus/network/replicated_parameters";
constexpr const char* inputs_setting = "tactus/network/predicted_inputs";
constexpr const char* delay_setting = "tactus/network/client_delay_ticks";
constexpr const char* shapes_setting = "tactus/debug/draw_hit_shapes";

std::vector<std::string> names_in(const char* setting) {
  const gd::Variant value = gd::ProjectSettings::singleton().get_setting(setting, {});
  return value.as<gd::PackedStringArray>().items();
}

void add_setting(const char* name, const gd::Variant& initial) {
  const auto settings = gd::ProjectSettings::singleton();
  if (!settings.has_setting(name)) {
    settings.set_setting(name, initial);
  }
  settings.set_initial_value(name, initial);
  settings.set_as_basic(name, true);
}

}  // namespace

void register_project_settings() {
  add_setting(reset_setting, default_reset_pattern);
  add_setting(tolerance_setting, BakeOptions().tolerance_mm);
  add_setting("tactus/baking/max_embedded_kib", 4);
  for (const char* setting :
       {predicted_setting, client_setting, parameters_setting, inputs_setting}) {
    add_setting(setting, gd::PackedStringArray());
  }
  add_setting(delay_setting, -1);
  add_setting(shapes_setting, false);
}

NetPolicy net_policy() {
  NetPolicy policy;
  for (const std::string& name : names_in(predicted_setting)) {
    policy.controllers[name] = Authority::predicted;
  }
  for (const std::string& name : names_in(client_setting)) {
    policy.controllers[name] = Authority::client;
  }
  for (const std::string& name : names_in(parameters_setting)) {
    policy.parameters.insert(name);
  }
  for (const std::string& name : names_in(inputs_setting)) {
    policy.predicted_inputs.insert(name);
    for (const std::string& parameter : TreeProperties::parameters_behind(name)) {
      policy.predicted_inputs.insert(parameter);
    }
  }
  return policy;
}

std::optional<Fixed> client_delay() {
  const Tick ticks =
      gd::ProjectSettings::singleton().get_setting(delay_setting, -1).as<std::int64_t>();
  return ticks >= 0 ? std::optional<Fixed>(ticks) : std::nullopt;
}

bool draws_hit_shapes() {
  const auto settings = gd::ProjectSettings::singleton();
  return settings.has_setting(shapes_setting) &&
         settings.call("get_setting_with_override", shapes_setting).is_truthy();
}

double bone_tolerance_mm() {
  return gd::ProjectSettings::singleton()
      .get_setting(tolerance_setting, BakeOptions().tolerance_mm)
      .as<double>();
}

int tick_rate() {
  // The editor's own rate stays as it was when the editor opened.
  const std::int64_t rate = is_in_editor()
                                ? gd::ProjectSettings::singleton()
                                      .get_setting("physics/common/physics_ticks_per_second", 60)
                                      .as<std::int64_t>()
                                : gd::Engine::singleton().get_physics_ticks_per_second();
  return static_cast<int>(rate);
}

bool is_in_editor() {
  static const bool is_editor = gd::Engine::singleton().is_editor_hint();
  return is_editor;
}

ResetPattern ResetPattern::from_project() {
  const std::string pattern =
      gd::ProjectSettings::singleton().get_setting(reset_setting, default_reset_pattern).text();
  if (pattern.empty()) {
    return {};
  }
  if (std::ranges::count(pattern, '*') != 1 || pattern == "*") {
    refuse("the project setting ", reset_setting, " is ", quote(pattern),
           ", but must be one * with a prefix or a suffix, or else empty");
  }
  const std::size_t star = pattern.find('*');
  return {pattern.substr(0, star), pattern.substr(star + 1)};
}

std::string ResetPattern::reset_of(const std::string& method) const {
  return prefix.empty() && suffix.empty() ? "" : prefix + method + suffix;
}

std::string ResetPattern::undone_by(const std::string& reset) const {
  const std::size_t added = prefix.size() + suffix.size();
  const bool fits =
      added != 0 && reset.size() > added && reset.starts_with(prefix) && reset.ends_with(suffix);
  return fits ? reset.substr(prefix.size(), reset.size() - added) : "";
}

}  // namespace tactus::godot
