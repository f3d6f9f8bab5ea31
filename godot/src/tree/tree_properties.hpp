#pragma once

#include <map>
#include <string>
#include <vector>

#include "bind/extension.hpp"
#include "tactus/playback/character.hpp"

namespace tactus::godot {

/// One of a player's `parameters/...` properties.
struct TreeProperty {
  enum class Role : std::uint8_t {
    // Those that can be set.
    number,
    flag,
    vector,
    shot_request,
    seek_request,
    transition_request,

    playback,
    group_playback,

    // What a node is doing.
    active,
    internal_active,
    fade_in_remaining,
    fade_out_remaining,
    time_to_restart,
    current_state,
    current_index,
    previous_index,
    previous_fading,
    backward,
    length,
    position,
    delta,
  };

  [[nodiscard]] bool can_be_set() const { return role <= Role::transition_request; }
  [[nodiscard]] bool is_request() const { return can_be_set() && role >= Role::shot_request; }

  Role role = Role::number;
  gd::DynamicProperty shown;

  /// Of the graph's parameter, or else of its node.
  std::string name;

  /// The inputs that its node chooses between.
  std::vector<std::string> choices;

  /// What it is until it is set, or while its node is not playing.
  gd::Variant initial;
};

/// The properties that an AnimationTree would have for a library's graphs.
class TreeProperties {
 public:
  void add(const CharacterDefinition& character);

  /// Null if there is none.
  [[nodiscard]] const TreeProperty* find(const gd::StringName& path) const;
  [[nodiscard]] std::span<const TreeProperty> all() const { return properties_; }

  /// "parameters/speed" for "speed". A baked tree's names are paths already.
  static std::string path_of(const std::string& name);

  /// The parameters that a property may stand for.
  static std::vector<std::string> parameters_behind(std::string path);

  /// For the inspector's slider. Empty if the parameter has no range.
  static std::string range_hint(const Parameter& parameter);

 private:
  TreeProperty& add(TreeProperty::Role role, const std::string& name, const std::string& path,
                    const gd::Variant& initial, gd::PropertyStyle style);
  void add_parameter(const Parameter& parameter);
  void add_node(const Graph::Node& node);
  void add_slider(const std::string& parameter, std::span<const Fixed> positions);
  void add_times(const std::string& node, const std::string& path);

  std::vector<TreeProperty> properties_;
  std::map<const void*, std::size_t> by_path_;
};

}  // namespace tactus::godot
