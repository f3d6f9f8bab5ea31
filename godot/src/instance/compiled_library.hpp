#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "modifiers/baked_modifier.hpp"
#include "player/shared_settings.hpp"
#include "resources/library_set.hpp"
#include "resources/machine_definition.hpp"
#include "resources/shape_definition.hpp"
#include "scene/pose_writer.hpp"
#include "tactus/bake/retarget.hpp"
#include "tree/advance_expressions.hpp"
#include "tree/tree_properties.hpp"
#include "values/constants.hpp"

namespace tactus::godot {

/// All that a player can play, as its properties have it.
struct Definitions {
  // Each by name.
  gd::Dictionary libraries;
  gd::Dictionary masks;
  gd::Dictionary state_machines;
  gd::Dictionary parameters;
  gd::Dictionary loop_modes;
  gd::Dictionary modifiers;

  /// It throws if one is not a library. An empty slot in the inspector is skipped.
  [[nodiscard]] LibrarySet library_set() const;
};

/// Definitions, compiled. Players with the same ones share it.
class CompiledLibrary {
 public:
  /// What a placement of hit shapes says the place of.
  enum class Space : std::uint8_t { model, skeleton };

  /// Null if there is no library. `fits` are for a skeleton other than the baked one.
  static std::shared_ptr<const CompiledLibrary> of(const Definitions& definitions,
                                                   std::span<const JointFit> fits = {});

  CompiledLibrary(const Definitions& definitions, const LibrarySet& libraries,
                  std::span<const JointFit> fits);

  [[nodiscard]] const Library& library() const { return library_; }
  [[nodiscard]] const AnimatedRig& animated() const { return animated_; }
  [[nodiscard]] const ConstantReader& constants() const { return constants_; }
  [[nodiscard]] std::span<const SharedSetting> shared_settings() const { return shared_settings_; }

  /// Those of the baked skeletons, as far as they are known.
  [[nodiscard]] const gd::Dictionary& motion_scales() const { return motion_scales_; }

  [[nodiscard]] const TreeProperties& tree_properties() const { return tree_properties_; }
  [[nodiscard]] const AdvanceExpressions& expressions() const { return expressions_; }

  [[nodiscard]] std::span<const BakedModifier> baked_modifiers() const { return baked_modifiers_; }

  /// Those that are not among its tree properties or its modifiers' inputs.
  [[nodiscard]] std::span<const Parameter> other_parameters() const { return other_parameters_; }

  /// Those in its packs' characters.
  [[nodiscard]] std::span<const HitShape> pack_shapes() const { return pack_shapes_; }

  /// The one that a player starts with. Empty if it has none.
  [[nodiscard]] std::string_view first_graph() const {
    return graphs_.empty() ? std::string_view() : graphs_.front().name;
  }
  [[nodiscard]] bool is_graph(std::string_view name) const { return find_graph(name) != nullptr; }

  /// Null if there is no such graph.
  [[nodiscard]] const Graph* find_graph(std::string_view name) const {
    const auto found = std::ranges::find(graphs_, name, &Graph::name);
    return found != graphs_.end() ? &*found : nullptr;
  }

  /// Given an event's name for a state machine. Empty unless that is in a graph.
  [[nodiscard]] std::string_view node_of_machine(std::string_view machine) const;

  /// Null if there is no such animation.
  [[nodiscard]] const Clip* find(std::string_view animation) const;
  [[nodiscard]] const Clip& require(std::string_view animation) const;

  /// Whether it is one of the player's own parameters or a component of one, and not a machine's.
  [[nodiscard]] bool is_declared(std::string_view parameter) const {
    return declared_.contains(parameter);
  }

  /// How many numbers a parameter has, if there is one of that name.
  [[nodiscard]] std::size_t size_of_parameter(std::string_view name) const;

  [[nodiscard]] std::span<const molang::Name> molang_names() const;

  /// Whether a clip of the library is a Bedrock model's. Its events never name methods.
  [[nodiscard]] bool is_from_bedrock(std::string_view clip) const;

  /// With its loop mode. Its text lives as long as this does.
  [[nodiscard]] Cue cue_of(std::string_view animation) const;

  /// A bone is looked for among the `targets` of the joints first, if there are any. It gives the
  /// bone's own name back if no joint stands for it.
  [[nodiscard]] std::string joint_name_for(const std::string& bone,
                                           std::span<const JointTarget> targets) const;

  /// A copy for one player. The copies share their clips.
  [[nodiscard]] HitShapes hit_shapes(const std::vector<gd::Instance<ShapeDefinition>>& shapes,
                                     Space space, std::span<const JointTarget> targets = {}) const;

 private:
  struct Animation {
    const Clip* clip = nullptr;
    LoopMode loop = LoopMode::hold;
  };

  Library compile(const Definitions& definitions, const LibrarySet& libraries,
                  std::span<const JointFit> fits);
  void add_library(const std::string& name, const BakedLibrary& library,
                   std::span<const JointFit> fits, LibraryDefinition& definition);
  void add_character(const Pack& pack, const std::string& prefix);
  void note_declared(const Parameter& parameter);
  void add_parameters(const gd::Dictionary& records, LibraryDefinition& definition);
  void add_modifiers(const gd::Dictionary& records, const Rig& rig, LibraryDefinition& definition);
  void set_loop_mode(const std::string& animation, LoopMode mode);
  void share(SharedSetting::Group group, std::string_view noun, std::string_view name,
             std::uint64_t hash);

  std::vector<Pack> packs_;
  std::map<std::string, Animation, std::less<>> animations_;

  /// With how many numbers each has.
  std::map<std::string, std::size_t, std::less<>> declared_;
  std::vector<Parameter> other_parameters_;

  /// Each name has its library's prefix.
  std::vector<Graph> graphs_;
  std::vector<BakedModifier> baked_modifiers_;
  std::vector<HitShape> pack_shapes_;
  TreeProperties tree_properties_;
  AdvanceExpressions expressions_;
  ConstantReader constants_;
  std::vector<SharedSetting> shared_settings_;
  gd::Dictionary motion_scales_;
  Library library_;
  AnimatedRig animated_;

  mutable std::mutex mutex_;
  mutable std::string hit_shapes_key_;
  mutable std::optional<HitShapes> hit_shapes_;
};

}  // namespace tactus::godot
