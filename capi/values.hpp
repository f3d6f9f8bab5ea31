#pragma once

#include <optional>
#include <vector>

#include "guard.hpp"
#include "tactus/playback/character.hpp"
#include "tactus/playback/command.hpp"
#include "tactus/playback/event.hpp"
#include "tactus/playback/parameter.hpp"
#include "tactus/tactus.h"

// Between the C structs and the C++ ones.
namespace tactus::capi {

inline tactus_text to_c(std::string_view text) {
  return {text.data(), text.size()};
}

inline tactus_vec3 to_c(const Vec3& vector) {
  return {vector.x.raw(), vector.y.raw(), vector.z.raw()};
}

inline tactus_quat to_c(const Quat& turn) {
  return {turn.x.raw(), turn.y.raw(), turn.z.raw(), turn.w.raw()};
}

inline Vec3 from_c(const tactus_vec3& vector) {
  return {Fixed::from_raw(vector.x), Fixed::from_raw(vector.y), Fixed::from_raw(vector.z)};
}

inline Entity from_c(tactus_entity entity) {
  return {entity.index, entity.generation};
}

Quat from_c(const tactus_quat& turn);
tactus_value value_to_c(const Value& value);
Command from_c(const tactus_command& command);
Parameter from_c(const tactus_parameter& parameter);
Placement from_c(const tactus_placement& placement);
Shape from_c(const tactus_shape& shape);
std::vector<HitShape> hit_shapes_from_c(const tactus_hit_shape* list, std::size_t count);

/// Calls set() with a Fixed, a Vec2, a Vec3 or a Quat.
template <typename Set>
Result<void> with_parameter_value(const tactus_fixed* values, std::size_t count, Set set) {
  if (count < 1 || count > 4) {
    throw Failure{TACTUS_BAD_ARGUMENT, "a parameter has from one to four values"};
  }
  const std::span given = require_list(values, count, "the list of values");
  const auto at = [&](std::size_t axis) { return Fixed::from_raw(given[axis]); };
  if (count == 1) {
    return set(at(0));
  }
  if (count == 4) {
    return set(Quat{at(0), at(1), at(2), at(3)});
  }
  return count == 2 ? set(Vec2{at(0), at(1)}) : set(Vec3{at(0), at(1), at(2)});
}

/// `name` holds its text. Nothing if C has no such command.
std::optional<tactus_command> command_to_c(const Command& command, std::string& name);

/// Passes events to a C handler.
class EventRelay {
 public:
  EventRelay(tactus_event_handler handler, void* user) : handler_(handler), user_(user) {}

  void operator()(const Event& event, std::uint32_t net_id = 0);

 private:
  tactus_event_handler handler_;
  void* user_;
  std::vector<tactus_value> spare_arguments_;
};

}  // namespace tactus::capi
