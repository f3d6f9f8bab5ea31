#pragma once

#include <string>

#include "bind/engine.hpp"
#include "modifiers/modifier_record.hpp"
#include "tactus/playback/sample.hpp"

namespace tactus::godot {

class PlayerInstance;

/// Gives a baked modifier its inputs, from the node that it was baked from.
class BakedModifier {
 public:
  BakedModifier(std::string name, const ModifierRecord& record);

  /// Null if it has gone.
  [[nodiscard]] gd::Node3D find_node(const gd::Node& root) const;

  /// Sets the inputs that have changed, if this peer has the say over them. `before` has their
  /// present values.
  void read_inputs(const gd::Node3D& node, const Sample& before, PlayerInstance& instance) const;

 private:
  struct Inputs {
    Fixed weight;
    std::optional<Vec3> target;
    std::optional<Vec3> pole;
  };

  /// As in the engine, it is off while it lacks a target or a pole.
  [[nodiscard]] Inputs inputs_of(const gd::Node3D& node) const;

  std::string name_;
  gd::NodePath path_;
  ModifierRecord::Kind kind_;
  std::int64_t setting_;
  bool has_origin_node_;

  // The names of its parameters.
  std::string weight_ = name_ + ".weight";
  std::string target_ = name_ + ".target";
  std::string pole_ = name_ + ".pole";
};

}  // namespace tactus::godot
