#pragma once

#include <optional>

#include "common/structs.hpp"
#include "tactus/flipbook/flipbook.hpp"
#include "tactus/flipbook/look.hpp"
#include "tactus/pack/material.hpp"
#include "tactus/pack/value.hpp"

// Between the C values and the C++ ones, for both of the libraries.
namespace tactus::capi {

inline tactus_text text_to_c(std::string_view text) {
  return {text.data(), text.size()};
}

inline std::string_view from_c(tactus_text text) {
  return {require_list(text.data, text.size, "a text").data(), text.size};
}

/// C has these as numbers.
template <typename Choice>
requires std::is_enum_v<Choice> || std::same_as<Choice, bool> std::int32_t to_c(Choice choice) {
  return static_cast<std::int32_t>(choice);
}

template <typename Index>
std::int64_t index_to_c(std::optional<Index> index) {
  return index ? static_cast<std::int64_t>(*index) : -1;
}

inline int require_tick_rate(std::int64_t tick_rate) {
  return require_choice(tick_rate, INT32_MAX, "a tick rate");
}

inline Fixed from_c(tactus_fixed raw) {
  return Fixed::from_raw(raw);
}

inline std::optional<Fixed> unless_default(tactus_fixed raw) {
  return raw != TACTUS_DEFAULT ? std::optional(from_c(raw)) : std::nullopt;
}

template <typename Choice>
std::optional<Choice> given_choice(std::int64_t value, Choice last, const char* name) {
  return value != TACTUS_DEFAULT ? std::optional(require_choice(value, last, name)) : std::nullopt;
}

inline tactus_fixed raw_or_default(std::optional<Fixed> number) {
  return number ? number->raw() : TACTUS_DEFAULT;
}

inline tactus_vec3 to_c(const Vec3& vector) {
  return {vector.x.raw(), vector.y.raw(), vector.z.raw()};
}

inline Vec3 from_c(const tactus_vec3& vector) {
  return {from_c(vector.x), from_c(vector.y), from_c(vector.z)};
}

inline tactus_quat to_c(const Quat& turn) {
  return {turn.x.raw(), turn.y.raw(), turn.z.raw(), turn.w.raw()};
}

inline Quat from_c(const tactus_quat& turn) {
  return {from_c(turn.x), from_c(turn.y), from_c(turn.z), from_c(turn.w)};
}

/// All zeros is no turn, so that a struct can leave it out.
inline Quat rotation_from_c(const tactus_quat& turn) {
  return from_c(turn) == Quat{0, 0, 0, 0} ? Quat() : from_c(turn);
}

tactus_value value_to_c(const Value& value);
Value value_from_c(const tactus_value& value);

tactus_material to_c(const Material& material);
Material from_c(const tactus_material& material);

tactus_tile_look to_c(const TileLook& look);
TileLook from_c(const tactus_tile_look& look);

/// Null gives the defaults.
FlipbookOptions flipbook_options_from_c(const tactus_flipbook_options* options);

}  // namespace tactus::capi
