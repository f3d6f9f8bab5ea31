#pragma once

#include <functional>
#include <string>

#include "resources/definition.hpp"
#include "tactus/playback/library.hpp"

namespace tactus::godot {

/// TactusStateMachine. It keeps plain dictionaries, so that it can be saved and inspected.
class MachineDefinition : public Definition {
 public:
  static constexpr const char* class_name = "TactusStateMachine";
  static void bind();

  /// Gives the cue for an animation. The text must outlive the definition that it goes into.
  using CueMaker = std::function<Cue(const std::string& animation)>;

  /// Adds itself, and its parameters unless another machine has.
  void add_to(LibraryDefinition& definition, const std::string& name,
              const CueMaker& make_cue) const;

  /// Equal for machines with the same parameters, states and transitions.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  void add_parameter(const std::string& name, Fixed initial, bool is_trigger);
  void add_state(const std::string& name, const std::string& animation, Fixed speed);
  void add_transition(const std::string& from, const std::string& to,
                      const gd::PackedStringArray& conditions, Tick blend, Tick after,
                      bool when_played);

  template <gd::Array MachineDefinition::*List>
  void set_list(const gd::Array& list) {
    this->*List = list;
    mark_changed();
  }

  void append(gd::Array& list, const gd::Dictionary& record);

  gd::Array parameters_;
  gd::Array states_;
  gd::Array transitions_;
};

}  // namespace tactus::godot
