#pragma once

#include <array>

#include "tactus/playback/character.hpp"

// What fields.hpp says of a field, and the names that files have for choices.
namespace tactus::detail {

// The traits of a field.
inline constexpr unsigned is_required = 1;

/// In ticks, and in a file in seconds.
inline constexpr unsigned is_time = 2;
inline constexpr unsigned is_only_in_packs = 4;

/// In radians, and in a file in degrees.
inline constexpr unsigned is_angle = 8;

/// A section of version 1 does not have it.
inline constexpr unsigned is_from_version_2 = 16;

struct CharacterField {
  const char* name = "";
  unsigned traits = 0;
};

/// The names of an enum's values, or of a variant's alternatives.
template <typename Choice>
inline constexpr auto choice_names = nullptr;

template <>
inline constexpr auto choice_names<LoopMode> = std::array{"once", "hold", "loop", "pingpong"};
template <>
inline constexpr auto choice_names<Easing> =
    std::array{"linear",      "sine",     "quadratic", "cubic",   "quartic", "quintic",
               "exponential", "circular", "back",      "elastic", "bounce"};
template <>
inline constexpr auto choice_names<EaseEnd> = std::array{"in", "out", "in_out"};
template <>
inline constexpr auto choice_names<ParameterType> =
    std::array{"number", "vector2", "vector3", "angle", "rotation"};
template <>
inline constexpr auto choice_names<Condition::Test> = std::array{"!=", "==", "<", "<=", ">", ">="};
template <>
inline constexpr auto choice_names<Transition::Entry> =
    std::array{"restart", "resume", "keep_phase"};
template <>
inline constexpr auto choice_names<StateMachine::Nesting> =
    std::array{"restart", "keep_state", "group"};
template <>
inline constexpr auto choice_names<graph::Sync> = std::array{"none", "clock", "phase"};
template <>
inline constexpr auto choice_names<graph::SpaceMode> =
    std::array{"blend", "nearest", "nearest_with_carry"};
template <>
inline constexpr auto choice_names<Graph::Rules> =
    std::array{"tactus", "godot", "godot_normalized"};
template <>
inline constexpr auto choice_names<graph::GodotMachine::Type> =
    std::array{"root", "nested", "grouped"};
template <>
inline constexpr auto choice_names<graph::GodotMachine::Advance> =
    std::array{"disabled", "by_travel", "automatic"};
template <>
inline constexpr auto choice_names<graph::GodotMachine::SwitchMode> =
    std::array{"immediate", "sync", "at_end"};
template <>
inline constexpr auto choice_names<graph::GodotMachine::Use> =
    std::array{"always", "while_entered", "after_leaving"};
template <>
inline constexpr auto choice_names<Shape> = std::array{"sphere", "capsule", "box"};

/// Godot's kinds come after these, and no file can have them.
template <>
inline constexpr auto choice_names<Graph::Kind> = std::array{
    "clip",           "blend",      "blend3",    "add",      "subtract", "blend_space_1d",
    "blend_space_2d", "time_scale", "time_seek", "one_shot", "switch",   "state_machine"};

template <>
inline constexpr auto choice_names<modifier::Override::Channel> =
    std::array{"position", "rotation", "scale"};

template <>
inline constexpr auto choice_names<modifier::ChainIk::Method> = std::array{"fabrik", "ccd"};

/// Here too, Godot's kinds come after these.
template <>
inline constexpr auto choice_names<Modifier::Kind> =
    std::array{"override", "hide", "look_at", "two_bone_ik", "feet", "chain_ik"};

/// The numbers of a vector or a rotation.
template <typename Vector>
requires requires(Vector vector) {
  vector.x + vector.y;
} &&(!std::same_as<Vector, FadeCurve::Point>)auto components_of(Vector& vector) {
  if constexpr (requires { vector.w; }) {
    return std::array{&vector.x, &vector.y, &vector.z, &vector.w};
  } else if constexpr (requires { vector.z; }) {
    return std::array{&vector.x, &vector.y, &vector.z};
  } else {
    return std::array{&vector.x, &vector.y};
  }
}

/// Makes a variant hold a default of one of its alternatives.
template <typename Variant, std::size_t Index = 0>
void emplace_alternative(Variant& variant, std::size_t index) {
  if constexpr (Index < std::variant_size_v<Variant>) {
    index == Index ? static_cast<void>(variant.template emplace<Index>())
                   : emplace_alternative<Variant, Index + 1>(variant, index);
  }
}

}  // namespace tactus::detail
